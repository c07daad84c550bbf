// What a game sets in a scene. Everything is in the scene's space, which has Earshot's axes and metres.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/space.h"
#include "core/base/units.h"

namespace earshot {

/// Identifies a level, a listener or an emitter. The low half is its slot plus 1, and the high half is never repeated.
using SceneHandle = uint64_t;

inline size_t slot_of(SceneHandle handle) {
  return static_cast<uint32_t>(handle - 1);
}

/// A position and a rotation, which together take a level's or a head's own space into the scene's.
struct Placement {
  Vec3 position{0};
  glm::mat3 axes{1};

  [[nodiscard]] Vec3 to_own(Vec3 point) const { return (point - position) * axes; }
  bool operator==(const Placement&) const = default;
};

struct ListenerInput {
  SceneHandle handle = 0;  ///< The handle is 0 in a free slot.
  Placement head;
};

/// The settings of an emitter that change what its query gives.
struct EmitterTraits {
  std::string name;
  std::string category;
  float lowpass_hz = open_lowpass_hz;
  float highpass_hz = 0;
  float cone_inner_deg = 0;
  float cone_outer_deg = 0;  ///< The angle is 0 for an emitter without a cone.
  float cone_outer_db = 0;
  float cone_outer_lowpass_hz = open_lowpass_hz;

  bool operator==(const EmitterTraits&) const = default;
};

struct EmitterInput {
  SceneHandle handle = 0;  ///< The handle is 0 in a free slot.
  Vec3 position{0};
  Vec3 forward{0, 0, -1};
  float gain_db = 0;  ///< The gain is added to finished results, so that a fade needs no queries.
  std::shared_ptr<const EmitterTraits> traits;
};

/// A list of inputs with a limited length, in which each keeps its slot until it is removed.
template <typename Input>
class SlotList {
 public:
  explicit SlotList(size_t capacity) : capacity_(capacity) {}

  [[nodiscard]] size_t capacity() const { return capacity_; }
  /// Returns the number of inputs ever added, which is the high half of the latest handle.
  [[nodiscard]] uint32_t added() const { return added_; }
  [[nodiscard]] const std::vector<Input>& slots() const { return slots_; }

  /// Returns the new handle, or 0 if the list is full.
  SceneHandle add(Input input) {
    if (free_.empty() && slots_.size() == capacity_) return 0;
    if (free_.empty()) {
      slots_.emplace_back();
      free_.push_back(slots_.size() - 1);
    }
    const size_t slot = free_.back();
    free_.pop_back();
    slots_[slot] = std::move(input);
    return slots_[slot].handle = SceneHandle{++added_} << 32 | (slot + 1);
  }

  /// Returns null if the list does not have the handle.
  Input* find(SceneHandle handle) {
    return slot_of(handle) < slots_.size() && slots_[slot_of(handle)].handle == handle ? &slots_[slot_of(handle)]
                                                                                       : nullptr;
  }

  bool remove(SceneHandle handle) {
    if (find(handle) == nullptr) return false;
    free_.push_back(slot_of(handle));
    slots_[slot_of(handle)] = {};
    return true;
  }

 private:
  size_t capacity_;
  uint32_t added_ = 0;
  std::vector<Input> slots_;
  std::vector<size_t> free_;
};

}  // namespace earshot
