#include "core/runtime/link/capture_recorder.h"

namespace earshot {

CaptureRecorder::CaptureRecorder(std::shared_ptr<AcousticScene> scene, const std::filesystem::path& file)
    : writer_(file), tap_(std::move(scene), true) {}

void CaptureRecorder::run(const std::stop_token& stop) {
  try {
    for (bool is_last_round = false; !is_last_round;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      is_last_round = stop.stop_requested();
      while (std::optional<GameFrame> frame = tap_.take()) writer_.add(std::move(*frame));
    }
    writer_.flush();
  } catch (const std::exception&) {
    tap_.set_on(false);
    failure_ = std::current_exception();
  }
}

void CaptureRecorder::finish() {
  thread_.request_stop();
  thread_.join();
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace earshot
