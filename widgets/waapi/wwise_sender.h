#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

#include "core/export/targets/export_files.h"

namespace earshot {

inline constexpr const char* default_wwise_address = "ws://127.0.0.1:8080/waapi";

struct WwiseSendOptions {
  std::string address;
  std::chrono::milliseconds timeout = std::chrono::seconds(60);  ///< The longest wait for one answer.
  /// Is called before each object is sent, with the object's name.
  std::function<void(size_t done, size_t total, const std::string& name)> on_progress = [](auto&&...) {};
};

struct WwiseSendReport {
  std::vector<std::string> created;  ///< The names of the new objects.
  /// The parts that were brought up to date, each as "OBJECT: PART".
  std::vector<std::string> updated;
  /// The parts that differ from the design, and were left alone because someone changed them in Wwise.
  std::vector<std::string> kept;
  std::string problem;  ///< Why the sending ended early, or empty if it is complete.
};

/// Sends an export for the target wwise to the project that is open in Wwise, as one undo step there. A part that is
/// no longer as Earshot last sent it is left alone. The function blocks, and may run on any thread.
WwiseSendReport send_to_wwise(const Export& made, const WwiseSendOptions& options, const std::stop_token& stop = {});

}  // namespace earshot
