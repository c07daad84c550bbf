#include "core/audition/explain.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace earshot {
namespace {

PathLevels path_levels_of(const Mix& mix) {
  return {mix.dry_db, mix.through_db, mix.wet_db};
}

std::string describe_levels(const Mix& mix) {
  return fmt::format("dry {}, wet {}{}", format_level(mix.dry_db), format_level(mix.wet_db),
                     mix.through_db > silence_db ? ", through walls " + format_level(mix.through_db) : "");
}

/// Adds the changes of the values that only a hybrid bake has.
void add_band_changes(const Mix& before, const Mix& after, std::vector<std::string>& changes) {
  const auto highs_db = [](const Mix& mix) {
    return mix.dry_db > silence_db ? mix.dry_tone[Band::high] : mix.through_tone[Band::high];
  };
  if (after.direct_db() > silence_db && std::abs(highs_db(after) - highs_db(before)) >= 0.05F)
    changes.push_back(fmt::format("highs {:+.1f} dB", highs_db(after) - highs_db(before)));
  if (after.wet_db <= silence_db) return;
  const auto tilt_of = [](const Mix& mix) { return mix.decay_ratios[Band::high] / mix.decay_ratios[Band::low]; };
  if (std::abs(tilt_of(after) - tilt_of(before)) >= 0.005F)
    changes.push_back(fmt::format("decay tilt to {:.2f}", tilt_of(after)));
  const float focus = glm::length(after.reverb_direction);
  if (std::abs(focus - glm::length(before.reverb_direction)) >= 0.005F)
    changes.push_back(fmt::format("reverb focus to {:.2f}", focus));
}

/// Describes how two mixes differ. Returns an empty string if no difference is large enough to show.
std::string changes_between(const Mix& before, const Mix& after) {
  std::vector<std::string> changes;
  for (const auto& [name, level] : {std::pair("dry", &Mix::dry_db),
                                    {"wet", &Mix::wet_db},
                                    {"through walls", &Mix::through_db},
                                    {"late echo", &Mix::late_echo_db}}) {
    if (std::abs(after.*level - before.*level) < 0.05F) continue;
    const bool is_silent = std::min(before.*level, after.*level) <= silence_db;
    changes.push_back(is_silent ? fmt::format("{} {}", name, format_level(after.*level))
                                : fmt::format("{} {:+.1f} dB", name, after.*level - before.*level));
  }
  // The echo send follows the dry level, so only a change relative to the dry level is reported.
  const auto echo_of = [](const Mix& mix) { return mix.echo_db > silence_db ? mix.echo_db - mix.dry_db : silence_db; };
  if (after.echo_db > silence_db && std::abs(echo_of(after) - echo_of(before)) >= 0.05F) {
    changes.push_back(fmt::format("echo send to {:+.1f} dB on the dry level", echo_of(after)));
  }
  const auto add = [&](const char* name, float Mix::*value, CurveOutput like) {
    const std::string text = format_on(axis_of(like), after.*value);
    if (text != format_on(axis_of(like), before.*value)) changes.push_back(fmt::format("{} to {}", name, text));
  };
  add("decay", &Mix::decay_s, CurveOutput::decay_s);
  add("early decay", &Mix::early_decay_s, CurveOutput::early_decay_s);
  add("pre-delay", &Mix::predelay_s, CurveOutput::predelay_s);
  add("low-pass", &Mix::lowpass_hz, CurveOutput::lowpass_hz);
  add("wet low-pass", &Mix::wet_lowpass_hz, CurveOutput::lowpass_hz);
  add("high-pass", &Mix::highpass_hz, CurveOutput::highpass_hz);
  add("outdoorness", &Mix::outdoorness, CurveOutput::spread);
  add("spread", &Mix::spread, CurveOutput::spread);
  add("focus", &Mix::focus, CurveOutput::focus);
  add("pitch", &Mix::pitch_semitones, CurveOutput::pitch);
  add_band_changes(before, after, changes);
  return fmt::format("{}", fmt::join(changes, ", "));
}

ExplainRow volume_row(const Volume& volume, const DesignTrace::VolumeWeight& weight) {
  std::vector<std::string> effects;
  for (const VolumeEffect& effect : volume_effects) {
    if (const auto value = volume.*effect.value) {
      effects.emplace_back(trimmed(fmt::format("{} {:g} {}", ascii_lowercase(effect.title), *value, effect.unit)));
    }
  }
  if (!volume.reverb_set.empty()) effects.push_back("reverb set " + volume.reverb_set);
  if (effects.empty()) effects.emplace_back("nothing");
  const std::string state =
      volume.state.empty() ? "" : fmt::format(", while {} is {}", volume.state, volume.while_off ? "off" : "on");
  return {Cause::volume, "Volume " + volume.name,
          fmt::format("{:.0f}% of {}{}", 100 * weight.by_place * weight.by_state, fmt::join(effects, ", "), state),
          volume.id};
}

/// Returns the row for one step of the design. Curves and fallbacks always get a row. Any other step gets a row only if
/// it changed the mix.
std::optional<ExplainRow> step_row(const DesignTrace::Step& step, const std::string& changes, const DesignTrace& trace,
                                   const FullCategory& category, const Listening& listening) {
  if (step.kind == DesignTrace::Kind::curve) {
    const Curve& curve = category.curves[step.number].curve;
    return {{Cause::curve, title_of(curve),
             fmt::format("at {}: {}", format_on(axis_of(curve.input), trace.inputs[curve.input]),
                         changes.empty() ? "no change" : changes),
             category.name(), step.number}};
  }
  if (step.kind == DesignTrace::Kind::fallback) {
    const auto gap = static_cast<Gap>(step.number);
    return {{Cause::category, "Fallback",
             fmt::format("{} is {}{}{}", gap_names.of(gap), fallback_names.of(category.fallbacks[gap]),
                         changes.empty() ? "" : ": ", changes),
             category.name()}};
  }
  if (changes.empty()) return std::nullopt;
  if (step.kind == DesignTrace::Kind::doors) {
    const Door& door = listening.design->doors().at(step.number);
    return {{Cause::door, "Door " + door.name, changes, door.id}};
  }
  if (step.kind == DesignTrace::Kind::source) return {{Cause::source, "Source settings", changes}};
  if (step.kind == DesignTrace::Kind::setting) {
    return {{Cause::category, std::string(info_of(static_cast<Setting>(step.number)).title), changes, category.name()}};
  }
  return {{Cause::volume, "All volumes", changes, listening.design_in_use().volumes()[trace.volumes.back().number].id}};
}

std::string describe_sends(const Mix& mix, const Design& design) {
  const ReverbRouting& routing = design.reverb();
  std::vector<float> gains(routing.buses().size());
  routing.sends_for(mix, gains);
  std::vector<std::string> sends;
  Span reach{infinity, 0};
  for (size_t number = 0; number < gains.size(); ++number) {
    const ReverbBus& bus = routing.buses()[number];
    const float send_db = energy_to_db(gains[number] * gains[number]);
    if (send_db <= std::max(mix.wet_db - 40, silence_db)) continue;
    if (bus.part != ReverbPart::early) {
      reach = {std::min(reach.low, routing.slot_of(bus).decay_s), std::max(reach.high, routing.slot_of(bus).decay_s)};
    }
    sends.push_back(fmt::format(
        "{}{}{} {} s at {:.1f} dB", routing.sets().size() > 1 ? design.reverb_sets()[bus.set] + " " : "",
        reverb_row_names.at(bus.outdoor ? 1 : 0), std::array{"", " early", " late"}.at(static_cast<size_t>(bus.part)),
        routing.slot_of(bus).decay_s, send_db));
  }
  const bool is_beyond = reach.high > 0 && (mix.decay_s > 1.1F * reach.high || mix.decay_s < 0.9F * reach.low);
  return fmt::format("{}{}", fmt::join(sends, ", "), is_beyond ? ". The set does not reach the final decay" : "");
}

std::string describe_echoes(const Mix& mix, const EchoTaps& taps) {
  constexpr std::array sides{"front left", "front right", "rear left", "rear right"};
  std::vector<std::string> heard;
  for (size_t line = 0; line < sides.size(); ++line) {
    const EchoTap& tap = taps[mix.echo_kind][line];
    if (tap.level_db <= silence_db) continue;
    heard.push_back(
        fmt::format("{} {:.0f} ms at {:.1f} dB", sides[line], 1000 * tap.delay_s, mix.echo_db + tap.level_db));
  }
  if (heard.empty()) heard.emplace_back("no wall is in reach");
  return fmt::format("{} to the {} echoes: {}", format_level(mix.echo_db), echo_kind_names.of(mix.echo_kind),
                     fmt::join(heard, ", "));
}

void add_results(const Mix& mix, const Design& design, std::vector<ExplainRow>& rows) {
  const auto add = [&](const char* step, const std::string& effect) { rows.push_back({Cause::result, step, effect}); };
  add("Final gains", describe_levels(mix));
  rows.back().levels_db = path_levels_of(mix);
  for (const auto& [step, level_db, tone] : {std::tuple("Final dry bands", mix.dry_db, mix.dry_tone),
                                             {"Final through bands", mix.through_db, mix.through_tone},
                                             {"Final wet bands", mix.wet_db, mix.wet_tone}}) {
    if (level_db > silence_db && tone != Tone()) add(step, format_bands(levels_of(level_db, tone), "dB"));
  }
  add("Final filters", fmt::format("low-pass {:.0f} Hz, high-pass {:.0f} Hz", mix.lowpass_hz, mix.highpass_hz));
  if (mix.wet_db > silence_db) {
    add("Final reverb", fmt::format("decay {:.2f} s, early {:.2f} s, pre-delay {:.0f} ms", mix.decay_s,
                                    mix.early_decay_s, 1000 * mix.predelay_s));
    if (mix.decay_ratios != Mix().decay_ratios) add("Final decay bands", format_bands(mix.decays_s(), "s", 2));
    rows.push_back({Cause::reverb, "Reverb sends", describe_sends(mix, design)});
  }
  if (mix.late_echo_db > silence_db)
    add("Final late echo",
        fmt::format("{} after {:.0f} ms", format_level(mix.late_echo_db), 1000 * mix.late_echo_delay_s));
}

}  // namespace

std::string title_of(const Curve& curve) {
  return fmt::format("{} → {}", axis_of(curve.input).title, axis_of(curve.output).title);
}

std::string format_on(const CurveAxis& axis, float value) {
  return fmt::format("{:.{}f}{}{}", value, axis.decimals, axis.unit.empty() ? "" : " ", axis.unit);
}

std::vector<ExplainRow> explain(const Bake& bake, const Answer& answer, const Emission& emission,
                                const Listening& listening, const std::optional<Route>& other_route,
                                float listener_yaw_deg) {
  DesignTrace trace;
  const Mix mix = listening.mix(answer, emission, &trace);
  const Design& design = listening.design_in_use();
  const FullCategory& category = design.categories()[listening.category_in_use(emission.category)];

  std::vector<ExplainRow> rows = explain_bake(bake, answer, emission.listener);
  Mix before = trace.steps.front().after;
  rows.push_back({Cause::bake, listening.mode == ListeningMode::off ? "Acoustics off" : "Physical",
                  describe_levels(before), "", 0, path_levels_of(before)});
  rows.push_back(
      {Cause::category, "Category", fmt::format("{}", fmt::join(category.lineage, ", from ")), category.name()});
  for (const DesignTrace::VolumeWeight& weight : trace.volumes) {
    rows.push_back(volume_row(design.volumes()[weight.number], weight));
  }
  for (const DesignTrace::Step& step : trace.steps) {
    if (const auto row = step_row(step, changes_between(before, step.after), trace, category, listening)) {
      rows.emplace_back(*row).levels_db = path_levels_of(step.after);
    }
    if (step.kind == DesignTrace::Kind::doors && other_route)
      rows.emplace_back(explain_route(*other_route, listening.design->doors())).levels_db = path_levels_of(step.after);
    before = step.after;
  }
  add_results(mix, *listening.design, rows);
  if (mix.echo_db > silence_db) {
    const EchoWalls walls = find_echo_walls(*bake.geometry, emission.listener, listener_yaw_deg);
    rows.push_back({Cause::echo, "Wall echoes", describe_echoes(mix, listening.echo_taps(walls)),
                    std::string(echo_kind_names.of(mix.echo_kind))});
  }
  return rows;
}

}  // namespace earshot
