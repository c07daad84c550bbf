#include "core/checks/probing/jumps.h"

#include <fmt/format.h>

#include <map>
#include "core/audition/audition.h"
#include "core/checks/probing/sweep.h"
#include "core/level/floors/walls.h"
#include "core/runtime/geometry/sight.h"

namespace earshot {
namespace {

constexpr size_t most_sources_per_patch = 6;

/// The query results for one sound at two neighbouring listener positions.
struct StepResults {
  const Source* source = nullptr;  ///< Null for each listener's own sound.
  std::array<Answer, 2> answers;
  std::array<Emission, 2> emissions;
};

/// Returns whether `point` is in a narrow passage that widens within a metre in either direction.
bool is_at_doorway(const Geometry& geometry, Vec3 point) {
  const auto passage = walls_around(geometry, point, widest_passage_m / 2).passage;
  return passage && std::ranges::any_of(std::array{-1.0F, 1.0F}, [&](float side_m) {
           const auto further =
               walls_around(geometry, passage->middle + side_m * passage->along, widest_passage_m / 2).passage;
           return !further || further->width_m > passage->width_m + 0.5F;
         });
}

/// Sets the finding's advice and fix. The cause is taken to be the volume whose weight changes most over the step, or
/// else the category if the physics alone changes little, or else the probe spacing.
void add_cause(const StepResults& heard, const Listening& listening, const JumpKind& kind, Finding& finding) {
  std::map<size_t, float> changes;
  for (const size_t side : {0, 1}) {
    DesignTrace trace;
    static_cast<void>(listening.mix(heard.answers[side], heard.emissions[side], &trace));
    for (const auto& volume : trace.volumes)
      changes[volume.number] += (side == 0 ? -1.0F : 1.0F) * volume.by_place * volume.by_state;
  }
  const auto most = std::ranges::max_element(changes, {}, [](const auto& change) { return std::abs(change.second); });
  if (most == changes.end() || std::abs(most->second) < 0.05F) {
    const auto physical = [&](size_t side) { return kind.value_of(physical_mix(heard.answers.at(side))).value_or(0); };
    const auto [low, high] = std::minmax({physical(0), physical(1)});
    if (kind.excess_of(low, high) < finding.badness / 4) {
      finding.advice =
          "The baked values change little here. Flatten the category's curve that the Explain panel shows to cause the "
          "jump.";
      return;
    }
    finding.advice = "Compare both sides in the Explain panel. If the baked values jump, the probes are too far apart.";
    finding.fix = pin_probes_fix("Pin a probe here", {round_to(finding.position, 100)});
    return;
  }
  const Volume& volume = listening.design->volumes()[most->first];
  const float step_m = glm::distance(heard.emissions[0].listener, heard.emissions[1].listener);
  const float fade_m = std::max(std::ceil(1.5F * step_m * static_cast<float>(finding.badness) / std::abs(most->second)),
                                std::ceil(1.5F * volume.fade_m));
  finding.advice = fmt::format(
      "The jump is at the edge of the volume \"{}\". Lengthen its fade, or move its edge to a wall.", volume.name);
  finding.object = volume.id;
  finding.fix =
      Fix{fmt::format("Set the volume's fade to {:.0f} m", fade_m), [id = volume.id, fade_m](Project& project) {
            if (Volume* faded = find_object(project.volumes, id)) faded->fade_m = std::max(faded->fade_m, fade_m);
          }};
}

class JumpFinder {
 public:
  JumpFinder(Inspection& inspection, float step_m, std::span<const JumpKind> kinds)
      : inspection_(inspection),
        step_m_(step_m),
        kinds_(kinds),
        listening_(inspection.subject.listening),
        situations_(situations_of(listening_)),
        categories_(categories_in_use(inspection.project, *listening_.design)) {}

  void search(std::span<const ListenerSample> samples) {
    std::vector<std::array<size_t, 2>> steps = steps_between(samples);
    for (const auto& [one, other] : steps) {
      const std::array ears{samples[one].ear(), samples[other].ear()};
      for (const size_t category : categories_) {
        compare({nullptr,
                 {samples[one].own, samples[other].own},
                 {{{own_sound_of(ears[0]), ears[0], category}, {own_sound_of(ears[1]), ears[1], category}}}});
      }
    }
    for (const Source* source :
         nearest_sources(inspection_.project, samples[samples.size() / 2].ear(), most_sources_per_patch)) {
      const SourceStencil at = source_stencil(inspection_.query.bake(), source->position_at(0));
      const float range_m = listening_.design->categories()[listening_.category_named(source->category)]
                                .settings[Setting::max_distance_m];
      std::vector<Answer> answers(samples.size());
      std::ranges::transform(samples, answers.begin(), [&](const ListenerSample& sample) {
        return inspection_.query.baked_answer(at, sample.listener);
      });
      for (const auto& [one, other] : steps) {
        // Close to a source, distance attenuation alone causes a large change in one step.
        if (std::min(answers[one].straight_m, answers[other].straight_m) < 2) continue;
        // The fade to silence at a category's maximum distance is meant, however steep it is in decibels.
        if (range_gain_db(std::max(answers[one].straight_m, answers[other].straight_m), range_m) < -3) continue;
        compare({source,
                 {answers[one], answers[other]},
                 {emission_of(*source, at.position, samples[one].ear(), listening_),
                  emission_of(*source, at.position, samples[other].ear(), listening_)}});
      }
    }
  }

  Findings findings;

 private:
  [[nodiscard]] std::vector<std::array<size_t, 2>> steps_between(std::span<const ListenerSample> samples) const {
    std::vector<std::array<size_t, 2>> steps;
    const auto cell_of = [](const ListenerSample& sample) { return std::pair(sample.cell.x, sample.cell.y); };
    for (size_t one = 0; one < samples.size(); ++one) {
      const ListenerSample& from = samples[one];
      if (from.is_border) continue;
      for (const Int2 cell : {from.cell + Int2(1, 0), from.cell + Int2(0, 1)}) {
        for (const ListenerSample& to : std::ranges::equal_range(samples, std::pair(cell.x, cell.y), {}, cell_of)) {
          if (std::abs(to.ear().y - from.ear().y) <= climb_m &&
              inspection_.geometry.is_clear(ray_origin(from.ear()), ray_origin(to.ear()))) {
            steps.push_back({one, static_cast<size_t>(&to - samples.data())});
          }
        }
      }
    }
    return steps;
  }

  void compare(const StepResults& heard) {
    if (heard.answers[0].status != Status::ok && heard.answers[1].status != Status::ok) return;
    const Emission& first = heard.emissions[0];
    for (const Situation& situation : situations_) {
      if (!situation.reach.contains(first.listener) && !situation.reach.contains(first.source)) continue;
      const std::array mixes{situation.listening.mix(heard.answers[0], first),
                             situation.listening.mix(heard.answers[1], heard.emissions[1])};
      for (const JumpKind& kind : kinds_) {
        const std::optional<float> before = kind.value_of(mixes[0]);
        const std::optional<float> after = kind.value_of(mixes[1]);
        if (!before || !after || (heard.source != nullptr && !kind.follows_sources)) continue;
        const std::array values{*before, *after};
        const float excess = kind.excess_of(std::min(values[0], values[1]), std::max(values[0], values[1])) /
                             glm::mix(1.0F, shadow_allowance,
                                      std::max(heard.answers[0].acoustics.hidden, heard.answers[1].acoustics.hidden));
        if (excess > 1 && !has_wall_to_explain(inspection_.geometry, heard.emissions))
          add(heard, situation, kind, values, excess);
      }
    }
  }

  void add(const StepResults& heard, const Situation& situation, const JumpKind& kind, std::array<float, 2> values,
           float excess) {
    const Emission& first = heard.emissions[0];
    const std::string& category = listening_.design->categories()[first.category].name();
    std::string whose = first.category != 0 ? fmt::format(" of the category \"{}\"", category) : "";
    if (heard.source != nullptr) whose = fmt::format(" of \"{}\"", heard.source->name);
    Finding finding{
        .topic = std::string(kind.name),
        .position = (first.listener + heard.emissions[1].listener) / 2.0F,
        .message = fmt::format(
            "The {0}{1} jumps from {2:.{4}f} to {3:.{4}f}{5} in a step of {6} m{7}, with no wall to explain it.",
            kind.name, whose, values[0], values[1], kind.decimals, kind.unit, step_m_, situation.words),
        .badness = excess,
        .spot = {first.listener, first.source, heard.source != nullptr ? heard.source->id : "", category,
                 situation.states}};
    add_cause(heard, situation.listening, kind, finding);
    findings.push_back(std::move(finding));
  }

  Inspection& inspection_;
  float step_m_;
  std::span<const JumpKind> kinds_;
  const Listening& listening_;
  std::vector<Situation> situations_;
  std::vector<size_t> categories_;
};

}  // namespace

bool has_wall_to_explain(const Geometry& geometry, const std::array<Emission, 2>& emissions) {
  const auto sees = [&](const Emission& one) {
    return geometry.is_clear(ray_origin(one.listener), ray_origin(one.source));
  };
  if (sees(emissions[0]) != sees(emissions[1])) return true;
  return std::ranges::any_of(std::array{-1.0F, -0.5F, 0.0F, 0.5F, 1.0F, 1.5F, 2.0F}, [&](float along) {
    return is_at_doorway(geometry, glm::mix(emissions[0].listener, emissions[1].listener, along));
  });
}

Findings find_jumps(Inspection& inspection, float step_m, std::span<const JumpKind> kinds) {
  JumpFinder finder(inspection, step_m, kinds);
  sweep_floors(inspection, step_m, [&](std::span<const ListenerSample> samples) { finder.search(samples); });
  return merge_neighbours(std::move(finder.findings), 3);
}

}  // namespace earshot
