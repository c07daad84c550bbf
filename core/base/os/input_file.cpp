#include "core/base/os/input_file.h"

#include <cerrno>

#include "core/base/error.h"
#include "core/base/os/file_access.h"
#include "core/base/os/paths.h"

namespace earshot {

InputFile::InputFile(std::filesystem::path file) : file_(std::move(file)) {
  std::error_code problem;
  if (std::filesystem::is_directory(file_, problem)) throw Error(file_, "is a folder, not a file");
  stream_.reset(open_to_read(file_, problem));
  const bool is_missing = problem == std::errc::no_such_file_or_directory || problem == std::errc::not_a_directory;
  if (is_missing && !is_too_long(file_)) throw Error(file_, "no such file");
  if (!stream_) throw Error(file_, "cannot be read: " + cause_of(problem, file_));
  // A buffer would hide that another program has overwritten the file in place.
  std::setvbuf(stream_.get(), nullptr, _IONBF, 0);
  if (const int64_t end = seek_in(stream_.get(), 0, SEEK_END); end >= 0) {
    size_ = end;
    seek_in(stream_.get(), 0, SEEK_SET);
  }
  const int first = std::fgetc(stream_.get());
  check_stream();
  if (first == EOF) throw Error(file_, "the file is empty");
  std::ungetc(first, stream_.get());
}

size_t InputFile::read(std::span<char> bytes) {
  const size_t count = std::fread(bytes.data(), 1, bytes.size(), stream_.get());
  check_stream();
  return count;
}

size_t InputFile::read_at(uint64_t offset, std::span<char> bytes) {
  std::clearerr(stream_.get());
  return seek_in(stream_.get(), static_cast<int64_t>(offset), SEEK_SET) >= 0 ? read(bytes) : 0;
}

void InputFile::check_stream() const {
  if (std::ferror(stream_.get()) != 0) throw Error(file_, "cannot be read: " + std::generic_category().message(errno));
}

std::string cause_of(std::error_code problem, const std::filesystem::path& file) {
  if (problem == std::errc::text_file_busy) return "another program has it open; close it there";
  if (problem == std::errc::no_such_file_or_directory && is_too_long(file))
    return "its path needs more than 259 characters, and long paths are turned off in Windows (LongPathsEnabled)";
  return problem.message();
}

}  // namespace earshot
