#include "core/maps/field.h"

#include <fmt/format.h>

namespace earshot {

const FieldInfo& info_of(Field field) {
  constexpr ColorScale decay_scale{0.25F, 8, Palette::plasma, true};
  static constexpr std::array<FieldInfo, field_names.names.size()> fields{{
      {"Initial energy", "dB", "The first arrival, against free field at the same distance", 1, {-30, 10}},
      {"Reflected energy", "dB", "The 200 ms after the first arrival, against free field at 1 m", 1, {-50, 0}},
      {"Total energy", "dB", "Initial and reflected together, against free field at the same distance", 1, {-30, 20}},
      {"Wetness", "dB", "Reflected energy against initial energy", 1, {-20, 30}},
      {"Obstruction", "dB", "What the first arrival loses beyond the loss of total energy", 1, {0, 30}},
      {"Early decay", "s", "Time to fall 60 dB at the slope of the early reflections", 2, decay_scale},
      {"Late decay", "s", "Time to fall 60 dB at the slope of the tail", 2, decay_scale},
      {"Delay", "ms", "Travel time of the first arrival", 0, {0, 160, Palette::plasma}},
      {"Direction", "°", "Where the listener hears it from; 0 is -Z, 90 is -X", 0, {-180, 180, Palette::twilight}},
      {"Muffling", "dB", "What the first arrival's high band loses against its low band", 1, {-6, 12}},
      {"Pre-delay", "ms", "From the first arrival to the first strong reflection", 0, {10, 200, Palette::plasma, true}},
      {"Loudness", "dB", "Dry and wet together, with distance, against the sound at 1 m", 1, {-50, 0}},
      {"Low-pass", "kHz", "The cut-off on the dry sound", 1, {0.5F, 20, Palette::plasma, true}},
      {"Echo send", "dB", "What is sent to the wall echoes, with distance", 1, {-60, 0}},
      {"Diversion",
       "%",
       "How much longer the shortest path through the air is than the straight line",
       0,
       {0, 100, Palette::plasma}},
      {"Door loss",
       "dB",
       "What the doors take from the sound, before a category works on it",
       1,
       {0, 30, Palette::plasma}},
      {"Outdoorness", "", "The share of a listener's sound that escapes to the sky", 2, {0, 1}},
      {"Probe coverage", "m", "Distance to the nearest probe in sight", 1, {0, 6, Palette::plasma}},
  }};
  return fields.at(static_cast<size_t>(field));
}

float value_of(Field field, const Answer& answer) {
  const Acoustics& acoustics = answer.acoustics;
  switch (field) {
    case Field::initial:
      return acoustics.initial_db;
    case Field::reflected:
      return acoustics.reflected_db;
    case Field::total:
      return answer.total_db();
    case Field::wetness:
      return answer.wetness_db();
    case Field::obstruction:
      return answer.obstruction_db();
    case Field::early_decay:
      return acoustics.early_decay_s;
    case Field::late_decay:
      return acoustics.late_decay_s;
    case Field::delay:
      return 1000 * acoustics.delay_s;
    case Field::direction:
      return yaw_of(acoustics.direction);
    case Field::muffling:
      return acoustics.initial_low_db - acoustics.initial_high_db;
    case Field::predelay:
      return 1000 * acoustics.predelay_s;
    case Field::loudness:
      return answer.total_db() - distance_loss_db(answer.straight_m);
    case Field::lowpass:
      return open_lowpass_hz / 1000;
    case Field::echo:
      return silence_db;
    case Field::diversion:
      return 100 * answer.diversion();
    case Field::door_loss:
      return answer.doors.loss_db;
    case Field::outdoorness:
    case Field::coverage:
      break;
  }
  return acoustics.outdoorness;
}

bool has_version(Field field, MapVersion version) {
  if (field == Field::lowpass || field == Field::echo) return version == MapVersion::designed;
  if (is_of_the_path(field)) return version == MapVersion::physical;
  return version == MapVersion::physical ||
         (field != Field::delay && field != Field::direction && field != Field::muffling && field != Field::coverage);
}

float value_of(Field field, const Answer& answer, const Mix& mix) {
  if (field == Field::lowpass) return mix.lowpass_hz / 1000;
  if (field == Field::echo) return mix.echo_db;
  Answer designed = answer;
  Acoustics& acoustics = designed.acoustics;
  acoustics.initial_db = mix.dry_db > silence_db ? mix.dry_db + distance_loss_db(answer.straight_m) : silence_db;
  acoustics.reflected_db = mix.wet_db;
  acoustics.early_decay_s = mix.early_decay_s;
  acoustics.late_decay_s = mix.decay_s;
  acoustics.predelay_s = mix.predelay_s;
  acoustics.outdoorness = mix.outdoorness;
  return value_of(field, designed);
}

ColorScale usual_scale(Field field, MapVersion version) {
  const FieldInfo& info = info_of(field);
  if (version != MapVersion::difference) return info.scale;
  float reach = info.unit == "dB" ? 20 : 1;
  if (info.unit == "s") reach = 3;
  if (info.unit == "ms" || info.unit == "%") reach = 50;
  return {-reach, reach, Palette::coolwarm};
}

ColorScale change_scale(Field field) {
  float reach = usual_scale(field, MapVersion::difference).high / 2;
  if (field == Field::direction) reach = 90;
  if (field == Field::lowpass || field == Field::coverage) reach = 4;
  return {-reach, reach, Palette::coolwarm};
}

std::string format_value(Field field, float value) {
  const FieldInfo& info = info_of(field);
  const bool spaced = !info.unit.empty() && field != Field::direction && field != Field::diversion;
  const float scale = std::pow(10.0F, static_cast<float>(info.decimals));
  // Adding zero turns -0 into 0.
  return fmt::format("{:.{}f}{}{}", std::round(value * scale) / scale + 0.0F, info.decimals, spaced ? " " : "",
                     info.unit);
}

}  // namespace earshot
