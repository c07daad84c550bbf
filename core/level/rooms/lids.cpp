#include "core/level/rooms/lids.h"

#include <cmath>
#include <set>
#include <utility>

#include "core/level/rooms/disjoint_sets.h"

namespace earshot {
namespace {

/// A larger area without a ceiling is not a hole, but a yard or the full height of a hall.
constexpr float largest_hole_m2 = 400;
/// A smaller surface is a stair's tread or a shelf, and has no hole.
constexpr float smallest_floor_m2 = 4;
constexpr float lowest_storey_m = 1.5F;
/// A span is cut only if it reaches this far below and above the lid.
constexpr float lid_margin_m = 0.3F;
constexpr int most_stacked_lids = 24;

/// A place at which a ceiling ends beside a span that rises on.
struct Rim {
  uint32_t span;
  float y;
  uint32_t ceiling;  ///< The number of the unbroken ceiling.
};

class HoleFinder {
 public:
  explicit HoleFinder(const AirColumns& air)
      : air_(air),
        ceilings_(air.spans.size()),
        ceiling_areas_m2_(air.spans.size()),
        trial_y_(air.spans.size(), infinity),
        lids_y_(air.spans.size(), infinity) {
    for (const AirLink& link : air.links) {
      if (!air.spans[link.from].has_sky() && air.shares_a_ceiling(link)) ceilings_.join(link.from, link.to);
    }
    for (uint32_t span = 0; span < air.spans.size(); ++span)
      ceiling_areas_m2_[ceilings_.root_of(span)] += air.cell_m2();
  }

  /// Returns the height at which each span is to be cut, which is infinity for most. Only the heights are tried at
  /// which a span from `first_new` on has a rim.
  std::vector<float> lid_heights(size_t first_new) && {
    // A hole in a floor has its rim at one height. The rim of a hole in a roof may slope.
    std::map<float, std::vector<Rim>> rims_by_level;
    for (uint32_t span = 0; span < air_.spans.size(); ++span) {
      for (const uint32_t link : air_.links_of(span)) {
        const std::optional<Rim> rim = rim_at(span, air_.links[link]);
        if (rim)
          rims_by_level[air_.spans[span].has_sky() ? infinity : std::round(rim->y / lid_margin_m)].push_back(*rim);
      }
    }
    for (const auto& [level, rims] : rims_by_level) {
      if (rims.back().span >= first_new) close_holes(rims);
    }
    return std::move(lids_y_);
  }

 private:
  std::optional<Rim> rim_at(uint32_t number, const AirLink& link) {
    const AirSpan& span = air_.spans[number];
    const AirSpan& beside = air_.spans[link.beyond(number)];
    if (link.height_m() < lowest_storey_m || beside.is_endless() || beside.top_y + lowest_storey_m > span.top_y)
      return std::nullopt;
    const Rim rim{number, beside.top_y, ceilings_.root_of(link.beyond(number))};
    const auto leads_above = [&](uint32_t other) {
      const AirLink& upper = air_.links[other];
      return upper.side_of(number) == link.side_of(number) && upper.bottom_y >= beside.top_y && upper.height_m() >= 1;
    };
    const bool has_floor_above =
        ceiling_areas_m2_[rim.ceiling] >= smallest_floor_m2 && std::ranges::any_of(air_.links_of(number), leads_above);
    return span.has_sky() || has_floor_above ? std::optional(rim) : std::nullopt;
  }

  /// Spreads from the rims over the spans that pass their height. Each span takes the height of the nearest rim.
  /// Returns the spans that were reached, and joins those of one hole.
  std::vector<uint32_t> spread_from(std::span<const Rim> rims, std::vector<std::pair<uint32_t, uint32_t>>& joins) {
    std::vector<uint32_t> reached;
    const auto reach = [&](uint32_t span, float y) {
      if (trial_y_[span] < infinity) return;
      trial_y_[span] = y;
      places_[span] = static_cast<uint32_t>(reached.size());
      reached.push_back(span);
    };
    for (const Rim& rim : rims) reach(rim.span, rim.y);
    for (size_t next = 0; next < reached.size();) {
      const uint32_t span = reached[next++];
      const float lid_y = trial_y_[span];
      for (const uint32_t number : air_.links_of(span)) {
        const AirLink& link = air_.links[number];
        const AirSpan& other = air_.spans[link.beyond(span)];
        if (link.bottom_y > lid_y - lid_margin_m || link.top_y < lid_y - lid_margin_m ||
            other.top_y < lid_y + lid_margin_m || other.has_sky() != air_.spans[span].has_sky())
          continue;
        reach(link.beyond(span), lid_y);
        joins.emplace_back(places_[span], places_[link.beyond(span)]);
      }
    }
    return reached;
  }

  /// A hole in a floor must be smaller than the ceilings around it. Otherwise the floor is a gallery, a landing or a
  /// stair.
  void close_holes(std::span<const Rim> rims) {
    std::vector<std::pair<uint32_t, uint32_t>> joins;
    const std::vector<uint32_t> reached = spread_from(rims, joins);
    DisjointSets holes(reached.size());
    for (const auto& [one, other] : joins) holes.join(one, other);
    std::vector<float> areas_m2(reached.size());
    for (const uint32_t number : reached) {
      const AirSpan& span = air_.spans[number];
      const bool is_ruled_out =
          air_.is_at_border(span.column) || span.bottom_y <= -sky_height_m || lids_y_[number] < infinity;
      areas_m2[holes.root_of(places_[number])] += is_ruled_out ? infinity : air_.cell_m2();
    }
    std::vector<float> around_m2(reached.size());
    std::set<std::pair<uint32_t, uint32_t>> counted;
    for (const Rim& rim : rims) {
      const uint32_t hole = holes.root_of(places_[rim.span]);
      if (counted.emplace(hole, rim.ceiling).second)
        around_m2[hole] += air_.spans[rim.span].has_sky() ? largest_hole_m2 : ceiling_areas_m2_[rim.ceiling];
    }
    for (const uint32_t span : reached) {
      const uint32_t hole = holes.root_of(places_[span]);
      if (areas_m2[hole] <= std::min(around_m2[hole], largest_hole_m2)) lids_y_[span] = trial_y_[span];
      trial_y_[span] = infinity;
    }
  }

  const AirColumns& air_;
  DisjointSets ceilings_;
  std::vector<float> ceiling_areas_m2_;
  std::vector<float> trial_y_;
  std::vector<float> lids_y_;
  /// Each reached span's place in the list of the reached spans.
  std::vector<uint32_t> places_ = std::vector<uint32_t>(air_.spans.size());
};

/// Cuts the spans. The lower part of each keeps its number.
void cut_spans(AirColumns& air, const std::vector<float>& lids_y) {
  std::vector<uint32_t> uppers(lids_y.size());
  const size_t link_count = air.links.size();
  for (uint32_t span = 0; span < lids_y.size(); ++span) {
    uppers[span] = span;
    if (lids_y[span] == infinity) continue;
    uppers[span] = static_cast<uint32_t>(air.spans.size());
    air.spans.push_back(air.spans[span]);
    air.spans.back().bottom_y = lids_y[span];
    air.spans[span].top_y = lids_y[span];
    air.spans[span].ceiling_slope = Vec2(0);
    air.links.push_back({span, uppers[span], 1, lids_y[span], lids_y[span]});
  }
  for (size_t number = 0; number < link_count; ++number) {
    const AirLink whole = air.links[number];
    if (whole.is_lid()) air.links[number].from = uppers[whole.from];
    if (whole.is_lid() || std::min(lids_y[whole.from], lids_y[whole.to]) == infinity) continue;
    air.links[number].top_y = whole.bottom_y;
    for (float bottom_y = whole.bottom_y; bottom_y < whole.top_y;) {
      const auto part_of = [&](uint32_t span) { return bottom_y < lids_y[span] ? span : uppers[span]; };
      const uint32_t from = part_of(whole.from);
      const uint32_t to = part_of(whole.to);
      const float top_y = std::min({whole.top_y, air.spans[from].top_y, air.spans[to].top_y});
      air.links.push_back({from, to, whole.axis, std::exchange(bottom_y, top_y), top_y});
    }
  }
  std::erase_if(air.links, [](const AirLink& link) { return !link.is_lid() && link.height_m() < lowest_link_m; });
  air.index_links();
}

}  // namespace

void add_lids(AirColumns& air) {
  size_t first_new = 0;
  for (int round = 0; round < most_stacked_lids; ++round) {
    const std::vector<float> lids_y = HoleFinder(air).lid_heights(std::exchange(first_new, air.spans.size()));
    if (std::ranges::all_of(lids_y, [](float y) { return y == infinity; })) return;
    cut_spans(air, lids_y);
  }
}

}  // namespace earshot
