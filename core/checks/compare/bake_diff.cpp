#include "core/checks/compare/bake_diff.h"

#include <fmt/format.h>

#include <utility>
#include "core/audition/audition.h"
#include "core/checks/probing/sweep.h"
#include "core/runtime/design/volume_index.h"

namespace earshot {
namespace {

constexpr float faintest_change_db = -60;
constexpr float distinct_places_m = 4;
constexpr size_t sources_per_place = 6;
/// The size of a change that ranks above any change of a value: a place has lost its acoustics, or an expectation has a
/// different verdict.
constexpr float top_rank_size = 100;

Change change_of(Measure measure, float before, float after, std::string_view of_what) {
  const MeasureInfo& info = info_of(measure);
  const float least = info.unit == "dB" ? faintest_change_db : 0;
  float noticeable = info.noticeable;
  if (measure == Measure::decay_s) noticeable *= std::max(std::min(before, after), 1.0F);
  return {.measure = measure,
          .before = before,
          .after = after,
          .message = fmt::format("The {}{} went from {} to {}.", info.title, of_what, format_value(measure, before),
                                 format_value(measure, after)),
          .size = std::abs(std::max(after, least) - std::max(before, least)) / noticeable};
}

/// Returns the measure's change in the band where it is largest. The mid band is what plays, so another band is named
/// only if its change is clearly larger.
Change largest_change_of(Measure measure, const std::array<Hearing, 2>& hearings, const std::string& of_what) {
  const auto change_in = [&](Band band) {
    const auto value = [&](const Hearing& hearing) { return value_of(measure, hearing.mix.in_band(band)); };
    Change change = change_of(measure, value(hearings[0]), value(hearings[1]), of_what + words_for(band));
    change.band = band;
    return change;
  };
  const Change mid = change_in(Band::mid);
  const Change outer = std::ranges::max(change_in(Band::low), change_in(Band::high), {}, &Change::size);
  return outer.size > 1.5F * mid.size ? outer : mid;
}

void keep_larger(Change& kept, const Change& offered, const Spot& spot) {
  if (offered.size <= kept.size) return;
  kept = offered;
  kept.spot = spot;
}

class BakeComparer {
 public:
  BakeComparer(const Bake& before, const Bake& after, const Project& project, const Listening& listening)
      : queries_{Query(before), Query(after)}, project_(project), listening_(listening) {}

  /// Returns the largest change for a listener at `ear`, or nothing if neither bake has acoustics there.
  std::optional<Change> at_place(Vec3 ear) {
    const std::array stencils{listener_stencil(queries_[0].bake(), ear), listener_stencil(queries_[1].bake(), ear)};
    const auto hear = [&](size_t side, const Source& source) {
      return hear_source(source, {ear}, stencils.at(side), 0, queries_.at(side), listening_);
    };
    const Source own{.position = own_sound_of(ear)};
    const bool had = listener_status(queries_[0].bake(), stencils[0]) == Status::ok;
    const bool has = listener_status(queries_[1].bake(), stencils[1]) == Status::ok;
    if (!had && !has) return std::nullopt;
    Change largest{.spot = {ear, own.position}};
    if (had != has) {
      (has ? largest.after : largest.before) = loudness_db(hear(has ? 1 : 0, own).mix);
      largest.message =
          has ? "This place now has acoustics, and had none before." : "This place no longer has acoustics.";
      // A place that has gained acoustics was probably just not baked before, so it gets the lowest rank that is
      // listed.
      largest.size = has ? 1 : top_rank_size;
    } else {
      const std::array hearings{hear(0, own), hear(1, own)};
      for (const Measure measure : {Measure::decay_s, Measure::wet_db, Measure::outdoorness}) {
        keep_larger(largest, largest_change_of(measure, hearings, ""), {ear, own.position});
      }
      for (const Source& source : sounds_for(ear)) {
        const Change change =
            largest_change_of(Measure::loudness_db, {hear(0, source), hear(1, source)}, " of " + source.name);
        keep_larger(largest, change, {ear, source.position, source.id, source.category});
      }
    }
    largest.position = ear;
    return largest;
  }

  Change for_expectation(const Expectation& expectation) {
    const Verdict before = judge(expectation, project_, queries_[0], listening_.design);
    const Verdict after = judge(expectation, project_, queries_[1], listening_.design);
    Change largest{.spot = after.spot};
    for (const Measure measure : measure_names.all()) {
      if (!before.mix || !after.mix || !expectation.limit(measure).is_set()) continue;
      keep_larger(largest,
                  change_of(measure, value_of(measure, *before.mix), value_of(measure, *after.mix),
                            words_for(expectation.band)),
                  after.spot);
    }
    if (before.kind != after.kind) {
      constexpr std::array<std::string_view, 3> turns{"The expectation is now met.", "The expectation now fails.",
                                                      "The expectation can no longer be evaluated."};
      largest.message = trimmed(fmt::format("{} {}", turns.at(static_cast<size_t>(after.kind)), largest.message));
      largest.size += top_rank_size;
    }
    largest.kind = Change::Kind::expectation;
    largest.band = expectation.band;
    largest.name = expectation.name;
    largest.position = expectation.listener;
    return largest;
  }

 private:
  /// Returns the sources to compare at `ear`: the project's nearest sources, and a test source at a nearby probe in
  /// each of four directions. Walls in between are ignored when choosing them.
  [[nodiscard]] std::vector<Source> sounds_for(Vec3 ear) const {
    std::vector<Source> sounds;
    for (const Source* source : nearest_sources(project_, ear, sources_per_place)) {
      sounds.push_back(*source);
      sounds.back().stand_at(source->position_at(0));
      sounds.back().name = fmt::format("\"{}\"", source->name);
    }
    const ProbeLayout& layout = *queries_[1].bake().layout;
    for (const float yaw_deg : {0.0F, 90.0F, 180.0F, 270.0F}) {
      std::pair nearest(infinity, uint32_t{0});
      layout.for_each_within(ear + 7.0F * facing(yaw_deg), 5, [&](uint32_t probe, float away_m) {
        nearest = std::min(nearest, {away_m, probe});
      });
      if (nearest.first == infinity) continue;
      const Vec3 position = layout.positions()[nearest.second];
      sounds.push_back({"a sound at " + format_position(position), position});
    }
    return sounds;
  }

  std::array<Query, 2> queries_;
  const Project& project_;
  const Listening& listening_;
};

/// Adds the largest change inside each volume to `changes`. `places` must be sorted with the largest change first.
void add_volume_changes(const std::vector<Change>& places, const VolumeIndex& index, std::vector<Change>& changes) {
  std::vector<bool> is_listed(index.volumes().size());
  for (const Change& place : places) {
    index.for_each_near(place.position, place.position, [&](size_t number) {
      if (is_listed[number] || index.volumes()[number].weight_at(place.position) < 1) return;
      is_listed[number] = true;
      changes.push_back(place);
      changes.back().kind = Change::Kind::volume;
      changes.back().name = index.volumes()[number].name;
    });
  }
}

}  // namespace

std::string BakeDiff::summary() const {
  if (changed_places == 0) return fmt::format("No change can be heard at any of {}", counted(places, "place"));
  const bool lists_all =
      std::cmp_equal(std::ranges::count(changes, Change::Kind::place, &Change::kind), changed_places);
  return fmt::format("A change can be heard at {} of {}{}", changed_places, counted(places, "place"),
                     lists_all ? "" : "; among neighbouring places, only the largest change is listed");
}

BakeDiff compare_bakes(const Bake& before, const Bake& after, const Project& project, const Listening& listening,
                       const std::stop_token& stop) {
  BakeComparer comparer(before, after, project, listening);
  std::vector<Vec3> ears = after.layout->positions();
  std::ranges::copy_if(before.layout->positions(), std::back_inserter(ears), [&](Vec3 ear) {
    // Skip an old probe that the new bake also has, or that new geometry has cut off from every probe.
    return !after.layout->find(ear) &&
           (after.inputs.geometry_hash == before.inputs.geometry_hash || !listener_stencil(after, ear).probes.empty());
  });
  BakeDiff diff;
  std::vector<Change> places;
  for (const Vec3 ear : ears) {
    const std::optional<Change> change = stop.stop_requested() ? std::nullopt : comparer.at_place(ear);
    if (change) ++diff.places;
    if (change && change->size >= 1) places.push_back(*change);
  }
  diff.changed_places = places.size();
  for (const Expectation& expectation : project.expectations) {
    if (Change change = comparer.for_expectation(expectation); change.size >= 1)
      diff.changes.push_back(std::move(change));
  }
  std::ranges::stable_sort(diff.changes, std::greater(), &Change::size);
  std::ranges::stable_sort(places, std::greater(), &Change::size);
  add_volume_changes(places, listening.design->volume_index(), diff.changes);
  for (const Change& place : places) {
    const auto is_beside = [&](const Change& other) {
      return other.kind == Change::Kind::place && glm::distance(other.position, place.position) < distinct_places_m;
    };
    if (std::ranges::none_of(diff.changes, is_beside)) diff.changes.push_back(place);
  }
  return diff;
}

}  // namespace earshot
