#pragma once

#include <deque>
#include <mutex>

#include "core/live/game_moment.h"
#include "core/runtime/link/capture_file.h"

namespace earshot {

/// A capture as it happened in one level. Thread-safe.
class CaptureReplay {
 public:
  /// Takes the level with this geometry. If the capture has none, as after an edit of the level, takes the level in
  /// which the listener spent the most frames, with a warning.
  CaptureReplay(Capture capture, uint64_t geometry_hash, Warnings& warnings);

  [[nodiscard]] const Capture& capture() const { return capture_; }
  /// Returns whether the listener was in this level at a point of the capture's route.
  [[nodiscard]] bool is_in_level(const RoutePoint& point) const { return point.geometry_hash == geometry_hash_; }

  /// Returns the last frame at or before the time, or the first frame. A frame that is damaged, or in which the game
  /// did not have this level, has no sources.
  [[nodiscard]] std::shared_ptr<const GameMoment> moment_at(double time_s) const;
  /// Returns the error of a damaged frame that has been asked for, or an empty string.
  [[nodiscard]] std::string damage() const;

 private:
  struct Stretch {
    size_t first = 0;
    std::vector<std::shared_ptr<const GameMoment>> moments;
  };
  [[nodiscard]] Stretch read_stretch(size_t frame) const;

  Capture capture_;
  uint64_t geometry_hash_;
  mutable std::mutex mutex_;
  /// The stretches that were used last. The window and the voice thread may be in different ones.
  mutable std::deque<Stretch> stretches_;
  mutable std::string damage_;
};

}  // namespace earshot
