// Error handling and argument checks that the implementations of the functions in earshot.h share.
#pragma once

#include <fmt/format.h>

#include <cstring>

#include "core/base/error.h"
#include "core/base/utf8_cut.h"
#include "core/runtime/api/earshot.h"
#include "core/runtime/world/world.h"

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
  to[cut_to_bytes(text, to.size() - 1).copy(to.data(), to.size())] = '\0';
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

inline EarshotVector vector_of(Vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

/// Returns a cutoff for which the caller gives 0 to mean no low-pass.
inline float lowpass_of(float cutoff_hz, std::string_view name) {
  return require_in_range(cutoff_hz, 0, 1e6F, name) > 0 ? cutoff_hz : open_lowpass_hz;
}

/// Gains are limited to this many decibels either way, so that -INFINITY becomes a finite number.
inline constexpr float extreme_gain_db = 1000;

inline float gain_of(float gain_db, std::string_view name) {
  return require_in_range(std::max(gain_db, -extreme_gain_db), -extreme_gain_db, extreme_gain_db, name);
}

/// Returns whether a struct that begins with its size can have this size. A very large size is far more likely to be
/// uninitialised memory than a later version of the struct.
inline bool is_plausible_size(uint32_t size) {
  return size > sizeof size && size <= 4096 && size % alignof(uint32_t) == 0;
}

/// Returns a copy of a caller's struct that begins with its size, with zeros for the members that the caller does not
/// know. Returns all zeros for null.
template <typename Struct>
Struct read_sized(const Struct* given, std::string_view name) {
  Struct copy{};
  if (given == nullptr) return copy;
  if (!is_plausible_size(given->size))
    throw CodedError(EARSHOT_BAD_ARGUMENT,
                     fmt::format("{}->size is {}; set it to the size of the struct", name, given->size));
  std::memcpy(&copy, given, std::min<size_t>(given->size, sizeof copy));
  return copy;
}

/// Writes as much of `value` as the caller's struct has room for. Writes nothing for null or an impossible size.
template <typename Struct>
void write_sized(Struct value, Struct* given) {
  if (given == nullptr || !is_plausible_size(given->size)) return;
  value.size = given->size;
  std::memcpy(given, &value, std::min<size_t>(value.size, sizeof value));
}

/// Writes the start of a list to a caller's array, with `item_at(index)`, and returns the length of the whole list.
template <typename Item, typename ItemAt>
size_t write_list_start(size_t count, Item* items, size_t capacity, const ItemAt& item_at) {
  for (size_t index = 0; items != nullptr && index < std::min(count, capacity); ++index) items[index] = item_at(index);
  return count;
}

}  // namespace earshot::c_api
