#include "core/checks/probing/expectation.h"

#include <fmt/format.h>

#include "core/audition/audition.h"
#include "core/checks/probing/sweep.h"

namespace earshot {
namespace {

std::string describe_limit(Measure measure, const Limit& limit) {
  const std::string_view unit = info_of(measure).unit;
  std::string range;
  if (limit.min && limit.max) {
    range = fmt::format("from {} to {}", *limit.min, *limit.max);
  } else {
    range = limit.min ? fmt::format("at least {}", *limit.min) : fmt::format("at most {}", limit.max.value_or(0));
  }
  return unit.empty() ? range : fmt::format("{} {}", range, unit);
}

}  // namespace

const MeasureInfo& info_of(Measure measure) {
  static constexpr std::array<MeasureInfo, measure_names.names.size()> measures{{{"loudness", "dB", 1, 2},
                                                                                 {"dry level", "dB", 1, 2},
                                                                                 {"wet level", "dB", 1, 2},
                                                                                 {"decay", "s", 2, 0.2F},
                                                                                 {"low-pass", "Hz", 0, 2000},
                                                                                 {"outdoorness", "", 2, 0.1F}}};
  return measures.at(static_cast<size_t>(measure));
}

float value_of(Measure measure, const Mix& mix) {
  return std::array{loudness_db(mix), mix.direct_db(), mix.wet_db, mix.decay_s, mix.single_band_lowpass_hz(),
                    mix.outdoorness}
      .at(static_cast<size_t>(measure));
}

std::string format_value(Measure measure, float value) {
  const MeasureInfo& info = info_of(measure);
  return fmt::format("{:.{}f}{}{}", value, info.decimals, info.unit.empty() ? "" : " ", info.unit);
}

std::string describe_limits(const Expectation& expectation) {
  std::vector<std::string> parts;
  for (const Measure measure : measure_names.all()) {
    if (!expectation.limit(measure).is_set()) continue;
    parts.push_back(fmt::format("{} {}", info_of(measure).title, describe_limit(measure, expectation.limit(measure))));
  }
  return fmt::format("{}{}", fmt::join(parts, ", "), words_for(expectation.band));
}

const Source* source_of(const Expectation& expectation, const Project& project) {
  if (expectation.source.empty()) return nullptr;
  if (const Source* source = find_object(project.sources, expectation.source)) return source;
  const auto named = std::ranges::find(project.sources, expectation.source, &Source::name);
  return named != project.sources.end() ? &*named : nullptr;
}

Verdict judge(const Expectation& expectation, const Project& project, Query& query,
              const std::shared_ptr<const Design>& design) {
  Verdict verdict{.kind = Verdict::Kind::failed, .spot = {expectation.listener, expectation.source_position}};
  const Source* named = source_of(expectation, project);
  if (named == nullptr && !expectation.source.empty()) {
    verdict.reason = fmt::format("its source, \"{}\", is not in the project", expectation.source);
    return verdict;
  }
  for (const std::string& state : expectation.states) {
    if (design->states().contains(state)) continue;
    verdict.reason = fmt::format("there is no state \"{}\"", state);
    return verdict;
  }
  Source source = named != nullptr ? *named : Source();
  if (expectation.source_position) source.stand_at(*expectation.source_position);
  const Hearing hearing =
      hear_source(source, {expectation.listener}, listener_stencil(query.bake(), expectation.listener), 0, query,
                  Listening::with_states(design, expectation.states));
  verdict.spot = {expectation.listener, hearing.position, source.id, source.category, expectation.states};
  if (hearing.answer.status == Status::not_baked) {
    verdict.kind = Verdict::Kind::unknown;
    verdict.reason = "the probes around it are not baked";
    return verdict;
  }
  const Mix mix = hearing.mix.in_band(expectation.band);
  verdict.mix = mix;
  std::vector<std::string> misses;
  for (const Measure measure : measure_names.all()) {
    const float value = value_of(measure, mix);
    if (expectation.limit(measure).allows(value)) continue;
    misses.push_back(fmt::format("the {}{} is {}, and should be {}", info_of(measure).title,
                                 words_for(expectation.band), format_value(measure, value),
                                 describe_limit(measure, expectation.limit(measure))));
  }
  if (misses.empty()) verdict.kind = Verdict::Kind::met;
  verdict.reason = fmt::format("{}", fmt::join(misses, "; "));
  return verdict;
}

void limit_around(const Mix& mix, Expectation& expectation) {
  const float heard_db = std::round(loudness_db(mix));
  const bool is_heard = heard_db > -90;
  expectation.limit(Measure::loudness_db) = is_heard ? Limit{heard_db - 3, heard_db + 3} : Limit{.max = -90};
  if (!is_heard || mix.decay_s <= 0) return;
  expectation.limit(Measure::decay_s) = {std::floor(8 * mix.decay_s) / 10, std::ceil(12.5F * mix.decay_s) / 10};
}

}  // namespace earshot
