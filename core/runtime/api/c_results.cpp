#include "core/runtime/api/c_results.h"

namespace earshot::c_api {
namespace {

EarshotBands bands_of(const BandValues& values) {
  return {values[Band::low], values[Band::mid], values[Band::high]};
}

}  // namespace

EarshotResult result_of(const Answer& answer, const Mix& mix) {
  static_assert(static_cast<int>(Status::not_baked) == EARSHOT_STATUS_NOT_BAKED &&
                static_cast<int>(EchoKind::quiet) == EARSHOT_ECHO_QUIET);
  const Acoustics& baked = answer.acoustics;
  return {static_cast<EarshotStatus>(answer.status),
          {.initial_db = baked.initial_db,
           .reflected_db = baked.reflected_db,
           .early_decay_s = baked.early_decay_s,
           .late_decay_s = baked.late_decay_s,
           .predelay_s = baked.predelay_s,
           .delay_s = baked.delay_s,
           .direction = vector_of(baked.direction),
           .outdoorness = baked.outdoorness,
           .distance_m = answer.straight_m,
           .path_m = answer.path_m(),
           .diversion = answer.diversion(),
           .occlusion_db = answer.occlusion_db() + answer.doors.loss_db,
           .obstruction_db = answer.obstruction_db(),
           .wetness_db = answer.wetness_db(),
           .door_loss_db = answer.doors.loss_db},
          {.dry_db = mix.dry_db,
           .wet_db = mix.wet_db,
           .decay_s = mix.decay_s,
           .early_decay_s = mix.early_decay_s,
           .predelay_s = mix.predelay_s,
           .lowpass_hz = mix.single_band_lowpass_hz(),
           .wet_lowpass_hz = mix.single_band_wet_lowpass_hz(),
           .highpass_hz = mix.highpass_hz,
           .outdoorness = mix.outdoorness,
           .spread = mix.spread,
           .focus = mix.focus,
           .pitch_semitones = mix.pitch_semitones,
           .echo_db = mix.echo_db,
           .echo = static_cast<EarshotEcho>(mix.echo_kind)}};
}

void add_sends(const ReverbSends& sends, EarshotResult& result) {
  static_assert(std::tuple_size_v<decltype(sends.sends)> == EARSHOT_MAX_SENDS);
  result.send_count = sends.count;
  std::ranges::transform(sends.sends, result.sends, [](ReverbSends::Send send) {
    return EarshotSend{send.bus, send.gain};
  });
}

EarshotReverbBus reverb_bus_of(const ReverbRouting& routing, const ReverbBus& bus, std::string_view name) {
  EarshotReverbBus listed{.decay_s = routing.slot_of(bus).decay_s, .outdoor = bus.outdoor ? 1 : 0};
  copy_text(name, listed.name);
  return listed;
}

EarshotWallEchoes wall_echoes_of(const EchoTaps& taps) {
  EarshotWallEchoes echoes{};
  for (const EchoKind kind : echo_kind_names.all()) {
    std::ranges::transform(taps[kind], echoes.taps[static_cast<size_t>(kind)], [](const EchoTap& tap) {
      return EarshotEchoTap{tap.delay_s, tap.level_db, tap.lowpass_hz, tap.highpass_hz, tap.notch_hz};
    });
  }
  return echoes;
}

EarshotBandAcoustics band_acoustics_of(const Answer& answer) {
  const Acoustics& baked = answer.acoustics;
  return {.initial_db = bands_of(baked.bands_of(&Acoustics::initial_db)),
          .reflected_db = bands_of(baked.bands_of(&Acoustics::reflected_db)),
          .early_decay_s = bands_of(baked.bands_of(&Acoustics::early_decay_s)),
          .late_decay_s = bands_of(baked.bands_of(&Acoustics::late_decay_s)),
          .through_db = bands_of(baked.through_db),
          .door_loss_db = bands_of(answer.doors.losses_db()),
          .reverb_direction = vector_of(baked.reverb_direction()),
          .late_echo_db = baked.late_echo_db,
          .late_echo_delay_s = baked.late_echo_delay_s,
          .late_echo_direction = vector_of(baked.late_echo_direction())};
}

EarshotBandMix band_mix_of(const Mix& mix) {
  return {.dry_db = bands_of(levels_of(mix.dry_db, mix.dry_tone)),
          .through_db = bands_of(levels_of(mix.through_db, mix.through_tone)),
          .wet_db = bands_of(levels_of(mix.wet_db, mix.wet_tone)),
          .decay_s = bands_of(mix.decays_s()),
          .early_decay_s = bands_of(mix.early_decays_s()),
          .late_echo_db = bands_of(levels_of(mix.late_echo_db, mix.late_echo_tone)),
          .lowpass_hz = mix.lowpass_hz,
          .through_lowpass_hz = mix.through_lowpass_hz,
          .wet_lowpass_hz = mix.wet_lowpass_hz,
          .reverb_direction = vector_of(mix.reverb_direction),
          .late_echo_delay_s = mix.late_echo_delay_s,
          .late_echo_direction = vector_of(mix.late_echo_direction),
          .nearness = mix.nearness};
}

}  // namespace earshot::c_api
