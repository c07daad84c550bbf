#include <fmt/format.h>

#include "core/checks/checks.h"
#include "core/checks/probing/jumps.h"

namespace earshot {
namespace {

/// The route is cut into steps of about this length, or of this duration where the listener is slow.
constexpr float route_step_m = 0.5F;
constexpr double longest_route_step_s = 0.25;
constexpr size_t sources_per_route_step = 6;

/// Returns the sources that were loudest in the game.
std::vector<const GameSource*> loudest_in(const GameMoment& moment) {
  std::vector<const GameSource*> sources(moment.sources.size());
  std::ranges::transform(moment.sources, sources.begin(), [](const GameSource& source) { return &source; });
  std::ranges::sort(sources, std::greater(), [](const GameSource* one) { return std::max(one->dry_db, one->wet_db); });
  sources.resize(std::min(sources.size(), sources_per_route_step));
  return sources;
}

/// Compares one source at both ends of a step. The doors, the states and the gain are those of the step's end, so that
/// what the game changed on purpose is not reported.
std::optional<Finding> jump_in_step(Inspection& inspection, const Listening& listening, const Source& source,
                                    const std::array<Vec3, 2>& sources, const std::array<Vec3, 2>& ears) {
  const float moved_m = glm::distance(ears[0], ears[1]) + glm::distance(sources[0], sources[1]);
  // Distance attenuation alone makes a large change near a source, and so does a teleport.
  const float nearest_m = std::min(glm::distance(ears[0], sources[0]), glm::distance(ears[1], sources[1]));
  if (moved_m == 0 || is_teleport(ears[0], ears[1]) || is_teleport(sources[0], sources[1]) || nearest_m < 2)
    return std::nullopt;
  const float range_m =
      listening.design->categories()[listening.category_named(source.category)].settings[Setting::max_distance_m];
  if (range_gain_db(nearest_m + moved_m, range_m) < -3) return std::nullopt;

  std::array<Emission, 2> emissions;
  std::array<float, 2> levels_db{};
  float hidden = 0;
  for (const size_t end : {0, 1}) {
    emissions.at(end) = emission_of(source, sources.at(end), ears.at(end), listening);
    const Answer answer = inspection.query.answer_with_doors(sources.at(end), ears.at(end));
    // The other check of routes reports a listener without probes.
    if (answer.status == Status::no_probe || answer.status == Status::not_baked) return std::nullopt;
    const Mix mix = listening.mix(answer, emissions.at(end));
    levels_db.at(end) = std::max(sum_db(mix.dry_db, mix.wet_db), faintest_jump_db);
    hidden = std::max(hidden, answer.acoustics.hidden);
  }
  const float allowed_db =
      allowed_loudness_step_db * std::max(moved_m / route_step_m, 1.0F) * glm::mix(1.0F, shadow_allowance, hidden);
  const float excess = std::abs(levels_db[1] - levels_db[0]) / allowed_db;
  const auto swapped = [](Emission emission) {
    std::swap(emission.source, emission.listener);
    return emission;
  };
  if (excess <= 1 || has_wall_to_explain(inspection.geometry, emissions) ||
      has_wall_to_explain(inspection.geometry, {swapped(emissions[0]), swapped(emissions[1])})) {
    return std::nullopt;
  }
  return Finding{
      .topic = "loudness",
      .position = ears[1],
      .message = fmt::format(R"(The loudness of "{}" jumps from {:.1f} to {:.1f} dB, with no wall to explain it)",
                             source.name, levels_db[0], levels_db[1]),
      .advice = "Open the capture in the editor, and compare that time with the moment before in the Explain panel.",
      .badness = excess,
      .spot = {ears[1], sources[1], {}, source.category}};
}

void add_jumps_between(Inspection& inspection, const CaptureReplay& replay, double from_s, double to_s,
                       Findings& findings) {
  const std::shared_ptr<const GameMoment> before = replay.moment_at(from_s);
  const std::shared_ptr<const GameMoment> after = replay.moment_at(to_s);
  const Listening listening = after->applied_to(inspection.subject.listening);
  listening.set_doors_of(inspection.query);
  for (const GameSource* source : loudest_in(*after)) {
    const GameSource* earlier = before->find(source->source.id);
    if (earlier == nullptr) continue;
    std::optional<Finding> finding =
        jump_in_step(inspection, listening, source->source, {earlier->source.position, source->source.position},
                     {before->listener.position, after->listener.position});
    if (!finding) continue;
    finding->message += fmt::format(", at {:.1f} s of {}.", to_s, path_to_utf8(replay.capture().file().filename()));
    finding->spot.states = after->states_on();
    findings.push_back(std::move(*finding));
  }
}

}  // namespace

Findings check_route_jumps(Inspection& inspection) {
  Findings findings;
  for (const std::shared_ptr<const CaptureReplay>& replay : inspection.subject.captures) {
    const std::vector<RoutePoint>& route = replay->capture().route();
    const RoutePoint* start = route.data();
    for (const RoutePoint& point : route) {
      // This leaves room for the distance that the listener moves in one frame.
      if (glm::distance(start->position, point.position) < 0.8F * route_step_m &&
          point.time_s - start->time_s < longest_route_step_s)
        continue;
      inspection.advance(&point - route.data(), route.size());
      if (replay->is_in_level(*start) && replay->is_in_level(point))
        add_jumps_between(inspection, *replay, start->time_s, point.time_s, findings);
      start = &point;
    }
    if (const std::string damage = replay->damage(); !damage.empty()) {
      findings.push_back({.topic = "damaged",
                          .position = route.front().position,
                          .message = damage + ". A part of the route was not checked.",
                          .advice = "Record the session again."});
    }
  }
  return merge_neighbours(std::move(findings), 3);
}

}  // namespace earshot
