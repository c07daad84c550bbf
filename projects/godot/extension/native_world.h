#pragma once

#include <cstdint>
#include <memory>

#include "earshot.h"
#include "projects/godot/extension/variant.h"

namespace earshot::godot {

/// An EarshotWorld for scripts: one bake and its design. A method that returns false leaves the cause in the
/// `last_message`.
class NativeWorld {
 public:
  static constexpr const char* class_name = "EarshotNativeWorld";
  static constexpr const char* base_name = "RefCounted";
  static void register_class();

  [[nodiscard]] EarshotWorld* get() const { return world_.get(); }

 private:
  bool open(const PackedBytes& bake);
  bool load_design(const PackedBytes& design);
  [[nodiscard]] PackedStrings names(uint64_t kind) const;
  /// Returns the positions of the probes that are baked, or of those that are not.
  [[nodiscard]] PackedVector3s probes(bool are_baked) const;

  std::unique_ptr<EarshotWorld, void (*)(EarshotWorld*)> world_{nullptr, earshot_world_close};
};

}  // namespace earshot::godot
