#include "core/base/os/file_access.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace earshot {

std::FILE* open_to_read(const std::filesystem::path& file, std::error_code& problem) {
  std::FILE* stream = std::fopen(file.c_str(), "rbe");
  problem = {stream == nullptr ? errno : 0, std::generic_category()};
  return stream;
}

int64_t seek_in(std::FILE* stream, int64_t offset, int origin) {
  return fseeko(stream, offset, origin) == 0 ? ftello(stream) : -1;
}

bool may_write(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && (status.st_mode & S_IWUSR) != 0 && access(path.c_str(), W_OK) == 0;
}

std::error_code flush_to_disk(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {errno, std::generic_category()};
  const int problem = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  return {problem, std::generic_category()};
}

std::error_code replace_file(const std::filesystem::path& replacement, const std::filesystem::path& target) {
  std::error_code problem;
  std::filesystem::rename(replacement, target, problem);
  return problem;
}

}  // namespace earshot
