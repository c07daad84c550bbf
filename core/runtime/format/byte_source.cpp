#include "core/runtime/format/byte_source.h"

#include <mutex>

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/base/os/input_file.h"

namespace earshot {
namespace {

class FileSource final : public ByteSource {
 public:
  FileSource(const std::filesystem::path& file, InputFile input, uint64_t size)
      : ByteSource(file, size), input_(std::move(input)) {}

 private:
  void read_into(uint64_t offset, std::span<char> bytes) const override {
    const std::scoped_lock lock(mutex_);
    if (input_.read_at(offset, bytes) != bytes.size()) throw Error(name(), "cannot be read any more");
  }

  mutable std::mutex mutex_;
  mutable InputFile input_;
};

class MemorySource final : public ByteSource {
 public:
  MemorySource(std::string bytes, std::filesystem::path name)
      : ByteSource(std::move(name), bytes.size()), bytes_(std::move(bytes)) {}

 private:
  void read_into(uint64_t offset, std::span<char> bytes) const override {
    bytes_.copy(bytes.data(), bytes.size(), offset);
  }

  std::string bytes_;
};

}  // namespace

std::shared_ptr<const ByteSource> ByteSource::open(const std::filesystem::path& file) {
  InputFile input(file);
  const std::optional<uint64_t> size = input.size();
  if (!size) throw Error(file, "is not an ordinary file");
  return std::make_shared<FileSource>(file, std::move(input), *size);
}

std::shared_ptr<const ByteSource> ByteSource::hold(std::string bytes, std::filesystem::path name) {
  return std::make_shared<MemorySource>(std::move(bytes), std::move(name));
}

std::string ByteSource::read(uint64_t offset, uint64_t count) const {
  if (offset > size_ || count > size_ - offset) fail_damaged(name_, "it is cut short");
  std::string bytes(count, '\0');
  read_into(offset, bytes);
  return bytes;
}

}  // namespace earshot
