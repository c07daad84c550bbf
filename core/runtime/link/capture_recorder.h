#pragma once

#include <thread>

#include "core/runtime/link/capture_file.h"
#include "core/runtime/link/frame_tap.h"

namespace earshot {

/// Records a scene to a file, on a thread of its own.
class CaptureRecorder {
 public:
  CaptureRecorder(std::shared_ptr<AcousticScene> scene, const std::filesystem::path& file);

  /// Ends the recording. Throws if writing has failed at any time.
  void finish();

 private:
  void run(const std::stop_token& stop);

  CaptureWriter writer_;
  FrameTap tap_;
  std::exception_ptr failure_;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

}  // namespace earshot
