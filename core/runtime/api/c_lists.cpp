#include "core/runtime/api/c_api.h"

namespace earshot::c_api {
namespace {

std::vector<std::string> names_in(const Design& design, EarshotNameKind kind) {
  std::vector<std::string> names;
  if (kind == EARSHOT_NAMES_OF_CATEGORIES) {
    for (const FullCategory& category : design.categories()) names.push_back(category.name());
  } else if (kind == EARSHOT_NAMES_OF_STATES) {
    for (const auto& [name, state] : design.states()) names.push_back(name);
  } else if (kind == EARSHOT_NAMES_OF_DOORS) {
    for (const Door& door : design.doors()) names.push_back(door.name);
  }
  return names;
}

}  // namespace

extern "C" {

EARSHOT_API size_t earshot_world_names(const EarshotWorld* world, EarshotNameKind kind, EarshotName* names,
                                       size_t capacity) {
  size_t count = 0;
  guarded(EARSHOT_BAD_ARGUMENT, nullptr, [&] {
    World::Moment moment;
    required(world, "world")->shared->update(moment);
    const std::vector<std::string> found = names_in(*moment.design, kind);
    count = write_list_start(found.size(), names, capacity, [&](size_t index) {
      EarshotName name{};
      copy_text(found[index], name.text);
      return name;
    });
  });
  return count;
}

EARSHOT_API size_t earshot_world_probes(const EarshotWorld* world, EarshotProbe* probes, size_t capacity) {
  if (world == nullptr) return 0;
  const std::shared_ptr<const Bake> bake = world->shared->bake();
  return write_list_start(bake->probes.size(), probes, capacity, [&](size_t index) {
    return EarshotProbe{vector_of(bake->layout->positions()[index]), bake->probes[index] ? 1 : 0};
  });
}

}  // extern "C"

}  // namespace earshot::c_api
