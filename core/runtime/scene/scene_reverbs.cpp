#include "core/runtime/scene/scene_reverbs.h"

namespace earshot {

SceneReverbs::SceneReverbs() : origins_{{std::make_shared<Design>()}}, routing_(origins_[0].design->reverb()) {}

SceneReverbs::SceneReverbs(const SceneReverbs& before, std::span<const std::shared_ptr<const Design>> designs)
    : origins_(before.origins_) {
  std::vector<ReverbSet> sets = before.routing_.sets();
  const auto is_unused = [&](const ReverbSet& set) {
    return std::ranges::none_of(
        designs, [&](const auto& design) { return std::ranges::count(design->reverb().sets(), set) > 0; });
  };
  for (const std::shared_ptr<const Design>& design : designs) {
    for (size_t own = 0; own < design->reverb().sets().size(); ++own) {
      const ReverbSet& set = design->reverb().sets()[own];
      const auto number = static_cast<size_t>(std::ranges::find_if(sets, is_unused) - sets.begin());
      if (std::ranges::count(sets, set) > 0 || number == max_reverb_sets) continue;
      sets.resize(std::max(sets.size(), number + 1));
      origins_.resize(sets.size());
      sets[number] = set;
      origins_[number] = {design, own};
    }
  }
  routing_ = ReverbRouting(std::move(sets));
}

std::string SceneReverbs::name_of(ReverbBus bus) const {
  const Origin& origin = origins_[bus.set];
  bus.set = origin.set;
  return origin.design->name_of(bus);
}

bool SceneReverbs::has_sets_of(const Design& design) const {
  return std::ranges::all_of(design.reverb().sets(),
                             [&](const ReverbSet& set) { return std::ranges::count(routing_.sets(), set) > 0; });
}

std::array<size_t, max_reverb_sets> SceneReverbs::numbers_for(const Design& design) const {
  const std::vector<ReverbSet>& sets = routing_.sets();
  std::array<size_t, max_reverb_sets> numbers{};
  std::ranges::transform(design.reverb().sets(), numbers.begin(), [&](const ReverbSet& set) {
    return static_cast<size_t>(std::ranges::find(sets, set) - sets.begin()) % sets.size();
  });
  return numbers;
}

}  // namespace earshot
