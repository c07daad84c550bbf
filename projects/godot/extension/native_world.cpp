#include "projects/godot/extension/native_world.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "projects/godot/extension/last_message.h"
#include "projects/godot/extension/native_class.h"

namespace earshot::godot {

void NativeWorld::register_class() {
  NativeClass<NativeWorld>()
      .method<&NativeWorld::open>("open", "bake")
      .method<&NativeWorld::load_design>("load_design", "design")
      .method<&NativeWorld::names>("names", "kind")
      .method<&NativeWorld::probes>("probes", "are_baked");
}

bool NativeWorld::open(const PackedBytes& bake) {
  // A scene can use the bake after this object has gone, so the reader owns the bytes.
  auto* bytes = new std::string(bytes_of(bake));
  const EarshotReader reader{.user = bytes,
                             .size = bytes->size(),
                             .read =
                                 [](void* user, uint64_t offset, void* into, size_t count) {
                                   const auto& all = *static_cast<const std::string*>(user);
                                   if (offset > all.size()) return 1;
                                   return all.copy(static_cast<char*>(into), count, offset) == count ? 0 : 1;
                                 },
                             .close = [](void* user) { delete static_cast<std::string*>(user); }};
  EarshotWorld* world = nullptr;
  const EarshotCode code = earshot_world_open_reader(&reader, &world, &last_message);
  world_.reset(world);
  return code == EARSHOT_OK;
}

bool NativeWorld::load_design(const PackedBytes& design) {
  const std::string_view bytes = bytes_of(design);
  return earshot_world_load_design_memory(world_.get(), bytes.data(), bytes.size(), &last_message) == EARSHOT_OK;
}

PackedStrings NativeWorld::names(uint64_t kind) const {
  PackedStrings result;
  if (kind > EARSHOT_NAMES_OF_DOORS) return result;
  const auto listed = static_cast<EarshotNameKind>(kind);
  std::vector<EarshotName> found(earshot_world_names(get(), listed, nullptr, 0));
  // Another thread may load a design between the two calls.
  found.resize(std::min(found.size(), earshot_world_names(get(), listed, found.data(), found.size())));
  for (const EarshotName& name : found) result.variant.call("append", {name.text});
  return result;
}

PackedVector3s NativeWorld::probes(bool are_baked) const {
  std::vector<EarshotProbe> found(earshot_world_probes(get(), nullptr, 0));
  earshot_world_probes(get(), found.data(), found.size());
  PackedVector3s result;
  for (const EarshotProbe& probe : found) {
    if ((probe.is_baked != 0) == are_baked) result.variant.call("append", {probe.position});
  }
  return result;
}

}  // namespace earshot::godot
