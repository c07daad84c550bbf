#pragma once

#include <cstdint>
#include <span>

namespace earshot {

/// Supplies the frames of a clip that are not held in memory. Only the audio thread may call these functions.
class FrameSource {
 public:
  FrameSource() = default;
  FrameSource(const FrameSource&) = delete;
  FrameSource& operator=(const FrameSource&) = delete;
  virtual ~FrameSource() = default;

  /// Copies one channel's frames to `output`, or returns false if they are not ready yet.
  [[nodiscard]] virtual bool copy(size_t channel, int64_t first_frame, std::span<float> output) = 0;
  /// Says that the frames before `frame` are no longer needed.
  virtual void release_before(int64_t frame) = 0;
};

}  // namespace earshot
