// Error handling and argument checks that the implementations of the functions in earshot.h share.
#pragma once

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/runtime/api/earshot.h"
#include "core/runtime/api/world.h"

struct EarshotWorld {
  std::shared_ptr<earshot::World> shared;
};

namespace earshot::c_api {

/// An Error that carries the EarshotCode to return to the caller.
class CodedError : public Error {
 public:
  CodedError(EarshotCode cause, const std::string& message) : Error(message), code(cause) {}

  EarshotCode code;
};

/// Copies `text` into `to` with a terminating null. Text that is too long is cut at a UTF-8 character boundary.
inline void copy_text(std::string_view text, std::span<char> to) {
  size_t size = std::min(text.size(), to.size() - 1);
  while (size > 0 && size < text.size() && (static_cast<uint8_t>(text[size]) & 0xC0U) == 0x80U) --size;
  to[text.copy(to.data(), size)] = '\0';
}

inline void set_message(EarshotMessage* message, std::string_view text) {
  if (message != nullptr) copy_text(text, message->text);
}

/// Runs `work` and converts any exception into a code and a message. The code is `failure`, unless the exception is a
/// CodedError or std::bad_alloc.
template <typename Work>
EarshotCode guarded(EarshotCode failure, EarshotMessage* message, const Work& work) noexcept {
  set_message(message, "");
  try {
    work();
    return EARSHOT_OK;
  } catch (const CodedError& coded_error) {
    set_message(message, coded_error.what());
    return coded_error.code;
  } catch (const std::bad_alloc&) {
    set_message(message, "there is not enough memory");
    return EARSHOT_OUT_OF_MEMORY;
  } catch (const std::exception& problem) {
    set_message(message, problem.what());
  } catch (...) {
    set_message(message, "a callback threw an exception");
  }
  return failure;
}

template <typename Value>
Value* required(Value* pointer, std::string_view name) {
  if (pointer == nullptr) throw CodedError(EARSHOT_BAD_ARGUMENT, fmt::format("{} is NULL", name));
  return pointer;
}

inline float require_in_range(float value, float low, float high, std::string_view name) {
  if (value >= low && value <= high) return value;
  throw CodedError(EARSHOT_BAD_ARGUMENT,
                   fmt::format("{}: expected a number from {} to {}, found {}", name, low, high, value));
}

inline Vec3 point_of(EarshotVector point, std::string_view name) {
  const auto coordinate = [&](float value) {
    return require_in_range(value, -max_coordinate_m, max_coordinate_m, name);
  };
  return {coordinate(point.x), coordinate(point.y), coordinate(point.z)};
}

}  // namespace earshot::c_api
