#pragma once

#include <string>

#include "earshot.h"

namespace earshot::godot {

/// The error or warning of this thread's latest call to Earshot.
inline thread_local EarshotMessage last_message{};

/// Lets scripts read the `last_message`.
struct NativeMessage {
  static constexpr const char* class_name = "EarshotNativeMessage";
  static constexpr const char* base_name = "RefCounted";

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): only members can be bound.
  [[nodiscard]] std::string text() const { return last_message.text; }
};

}  // namespace earshot::godot
