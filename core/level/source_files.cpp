#include "core/level/source_files.h"

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/base/os/input_file.h"

namespace earshot {
namespace {

/// A file is hashed in pieces of this size, so that checking it needs no memory for the whole.
constexpr size_t hashed_piece_bytes = size_t{1} << 18;

uint64_t hash_of_content(std::string_view bytes, uint64_t hash = 0) {
  for (size_t start = 0; start < bytes.size(); start += hashed_piece_bytes)
    hash = hash_bytes(bytes.substr(start, hashed_piece_bytes), hash);
  return hash;
}

uint64_t hash_of_file(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!is_regular_file(file, ignored)) return 0;
  try {
    InputFile input(file);
    std::string piece(hashed_piece_bytes, '\0');
    uint64_t hash = 0;
    while (const size_t count = input.read(piece)) hash = hash_of_content({piece.data(), count}, hash);
    return hash;
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace

std::string SourceFiles::read(const std::filesystem::path& file, uint64_t most_bytes) {
  uint64_t& hash = hashes_[absolute_file(file)];
  std::string bytes = read_file(file, most_bytes);
  hash = hash_of_content(bytes);
  return bytes;
}

std::optional<std::string> SourceFiles::read_if_present(const std::filesystem::path& file, uint64_t most_bytes) {
  std::error_code ignored;
  if (is_regular_file(file, ignored)) return read(file, most_bytes);
  hashes_[absolute_file(file)] = 0;
  return std::nullopt;
}

void SourceFiles::note(const std::filesystem::path& file) {
  hashes_[absolute_file(file)] = hash_of_file(file);
}

std::vector<std::filesystem::path> SourceFiles::files() const {
  std::vector<std::filesystem::path> files;
  files.reserve(hashes_.size());
  for (const auto& [file, hash] : hashes_) files.push_back(file);
  return files;
}

bool SourceFiles::are_unchanged() const {
  return std::ranges::all_of(hashes_, [](const auto& entry) { return hash_of_file(entry.first) == entry.second; });
}

void SourceFiles::write(ByteWriter& writer) const {
  writer.put(static_cast<uint32_t>(hashes_.size()));
  for (const auto& [file, hash] : hashes_) {
    writer.put_list(path_to_utf8(file));
    writer.put(hash);
  }
}

SourceFiles SourceFiles::read_from(ByteReader& reader) {
  SourceFiles files;
  for (auto count = reader.get<uint32_t>(); count > 0; --count) {
    const std::filesystem::path file = utf8_to_path(reader.get_text());
    files.hashes_[file] = reader.get<uint64_t>();
  }
  return files;
}

}  // namespace earshot
