// Keeps results in the user's cache that take seconds for a large level, and can always be computed again. A result is
// found by a hash of all that it depends on, and only by the build of Earshot that made it.
#pragma once

#include <optional>

#include "core/base/bytes.h"

namespace earshot {

/// The work on a level with fewer triangles is too quick to be worth a file.
inline constexpr size_t fewest_cached_triangles = 100'000;

class CachedResult {
 public:
  CachedResult(std::string_view kind, uint64_t inputs_hash);

  /// Returns nothing if the result is missing or damaged.
  [[nodiscard]] std::optional<ByteReader> find();
  /// A failure is ignored. The results that have gone unused for longest are deleted to make room.
  void keep(std::string_view bytes) const;

 private:
  std::filesystem::path file_;
  std::string bytes_;  ///< What the reader from find() reads.
};

/// Returns `make()`, or the same result from the cache. Its type must have write() and a static read(), which is also
/// given `context`.
template <typename Make, typename... Context>
auto cached(std::string_view kind, uint64_t inputs_hash, size_t triangle_count, const Make& make,
            const Context&... context) {
  if (triangle_count < fewest_cached_triangles) return make();
  CachedResult entry(kind, inputs_hash);
  if (std::optional<ByteReader> reader = entry.find()) return decltype(make())::read(*reader, context...);
  auto result = make();
  ByteWriter writer;
  result.write(writer);
  entry.keep(writer.bytes());
  return result;
}

}  // namespace earshot
