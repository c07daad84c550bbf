#include "core/runtime/bake.h"

namespace earshot {

std::vector<std::string> BakeInputs::differences_from(const BakeInputs& other) const {
  std::vector<std::string> differences;
  if (geometry_hash != other.geometry_hash) differences.emplace_back("geometry");
  if (materials_hash != other.materials_hash) differences.emplace_back("materials");
  if (settings_hash != other.settings_hash) differences.emplace_back("bake settings");
  return differences;
}

ProbeLayout::ProbeLayout(std::vector<Vec3> positions) : positions_(std::move(positions)) {
  constexpr uint32_t probes_per_leaf = 8;
  std::vector<Box> boxes(positions_.size());
  std::ranges::transform(positions_, boxes.begin(), [](Vec3 position) { return Box::around(position, 0); });
  tree_ = BoxTree::build(boxes, probes_per_leaf, order_);
}

std::optional<uint32_t> ProbeLayout::find(Vec3 position) const {
  std::optional<uint32_t> found;
  for_each_within(position, 0, [&](uint32_t probe, float /*distance_m*/) { found = probe; });
  return found;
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
