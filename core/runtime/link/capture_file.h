// Reads and writes captures, in the format that docs/live-link.md describes.
#pragma once

#include <fstream>

#include "core/base/error.h"
#include "core/runtime/format/byte_source.h"
#include "core/runtime/link/game_frame.h"

namespace earshot {

inline constexpr uint32_t capture_format_version = 1;

/// Where the listener was in one frame, in the level that it heard most.
struct RoutePoint {
  double time_s = 0;
  uint64_t geometry_hash = 0;  ///< The hash is 0 if the scene had no level.
  Vec3 position{0};            ///< The position in the level's own space.
  uint32_t padding = 0;
};

/// Writes frames to a file, a second at a time, so that a crash loses only the last second.
class CaptureWriter {
 public:
  /// Replaces any file of this name.
  explicit CaptureWriter(std::filesystem::path file);

  /// The capture's time starts at 0. It goes on if the frames' own time starts again, as it does when a game restarts.
  void add(GameFrame frame);
  /// Writes the frames that are waiting. Call this before destroying the writer.
  void flush();
  [[nodiscard]] double duration_s() const { return time_s_; }

 private:
  void write(std::string_view bytes);

  std::filesystem::path file_;
  std::ofstream stream_;
  std::optional<double> last_game_time_s_;
  double time_s_ = 0;
  std::vector<RoutePoint> route_;
  ByteWriter frames_;
};

/// A capture that has been opened. Its frames are read when they are needed. Immutable.
class Capture {
 public:
  /// Reads the route. A file that is cut short or damaged opens up to that place, with a warning.
  Capture(std::shared_ptr<const ByteSource> source, Warnings& warnings);

  [[nodiscard]] const std::filesystem::path& file() const { return source_->name(); }
  /// Returns one point for each frame, by rising time. There is at least one.
  [[nodiscard]] const std::vector<RoutePoint>& route() const { return route_; }
  [[nodiscard]] double duration_s() const { return route_.back().time_s; }

  /// Consecutive frames that were written together.
  struct Stretch {
    size_t first = 0;  ///< The first frame's index in route().
    std::vector<GameFrame> frames;
  };
  /// Returns the stretch that holds the frame with this index. Throws if it is damaged.
  [[nodiscard]] Stretch stretch_around(size_t frame) const;

 private:
  struct Block {
    size_t first_frame = 0;
    size_t frame_count = 0;
    uint64_t offset = 0;
    uint32_t size = 0;
  };

  /// Reads the block at `offset`, and returns the offset of the next.
  uint64_t read_block(uint64_t offset);

  std::shared_ptr<const ByteSource> source_;
  std::vector<RoutePoint> route_;
  std::vector<Block> blocks_;
};

}  // namespace earshot
