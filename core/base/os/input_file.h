#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace earshot {

/// A file that is open for reading. Others may replace or delete it meanwhile, and this object still reads what it
/// opened.
class InputFile {
 public:
  /// Throws an Error that names the file if it is missing, empty, a folder or unreadable.
  explicit InputFile(std::filesystem::path file);

  /// Returns nothing for a pipe, which has no size until it ends.
  [[nodiscard]] std::optional<uint64_t> size() const { return size_; }

  /// Reads the next bytes, and returns their number. That is less than was asked for only at the end of the file.
  size_t read(std::span<char> bytes);
  size_t read_at(uint64_t offset, std::span<char> bytes);

 private:
  struct Closer {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
  };

  void check_stream() const;

  std::filesystem::path file_;
  std::unique_ptr<std::FILE, Closer> stream_;
  std::optional<uint64_t> size_;
};

/// Throws what InputFile would. This gives a clear error before a library opens the file itself.
inline void check_is_readable(const std::filesystem::path& file) {
  const InputFile opened(file);
}

/// Says why a file could not be opened or replaced, in words for an Error.
std::string cause_of(std::error_code problem, const std::filesystem::path& file);

}  // namespace earshot
