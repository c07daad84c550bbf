#include "core/runtime/format/bake.h"

namespace earshot {

std::vector<std::string> BakeInputs::differences_from(const BakeInputs& other) const {
  std::vector<std::string> differences;
  if (geometry_hash != other.geometry_hash) differences.emplace_back("geometry");
  const bool octaves_differ = octaves_hash != 0 && other.octaves_hash != 0 && octaves_hash != other.octaves_hash;
  if (materials_hash != other.materials_hash || octaves_differ) differences.emplace_back("materials");
  if (settings_hash != other.settings_hash) differences.emplace_back("bake settings");
  if (room_edits_hash != other.room_edits_hash) differences.emplace_back("rooms");
  return differences;
}

size_t Bake::probes_done_at(Quality quality) const {
  return std::ranges::count_if(probes,
                               [&](const ProbePointer& probe) { return probe && probe->summary().quality == quality; });
}

ProbePointer Bake::probe_at(Vec3 position) const {
  const auto probe = layout->find(position);
  return probe ? probes[*probe] : nullptr;
}

}  // namespace earshot
