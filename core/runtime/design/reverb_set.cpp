#include "core/runtime/design/reverb_set.h"

namespace earshot {

const ReverbSets& built_in_reverb_sets() {
  const auto set_of = [](std::initializer_list<float> decays_s, bool split_early) {
    ReverbSet set{.split_early = split_early};
    for (std::vector<ReverbSlot>& row : set.rows) {
      for (const float decay_s : decays_s) row.push_back({decay_s});
    }
    return set;
  };
  static const ReverbSets sets{{std::string(default_reverb_set), set_of({0.25F, 0.5F, 1, 2, 4, 8, 20}, false)},
                               {"six-bus", set_of({0.5F, 1, 3}, false)},
                               {"twelve-bus", set_of({0.5F, 1, 3}, true)}};
  return sets;
}

const ReverbSet& reverb_set_named(const ReverbSets& own, const std::string& name) {
  if (own.contains(name)) return own.at(name);
  if (built_in_reverb_sets().contains(name)) return built_in_reverb_sets().at(name);
  const std::string fallback(default_reverb_set);
  return (own.contains(fallback) ? own : built_in_reverb_sets()).at(fallback);
}

}  // namespace earshot
