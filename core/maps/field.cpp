#include "core/maps/field.h"

#include <fmt/format.h>

namespace earshot {

namespace {

template <typename Value>
using ByField = ByEnum<Field, Value, field_names.names.size()>;

/// Maps each Field to its row of `baked_fields`, or to null if the field is not baked.
constexpr ByField<const BakedFieldInfo*> baked_field_of = [] {
  ByField<const BakedFieldInfo*> rows;
  for (const BakedFieldInfo& baked : baked_fields) {
    if (const auto field = field_names.find(baked.name)) rows[*field] = &baked;
  }
  return rows;
}();

constexpr FieldInfo describe(const BakedFieldInfo& baked) {
  const FieldDisplay& display = baked.display;
  Palette palette = display.unit == "s" || display.unit == "ms" ? Palette::plasma : Palette::viridis;
  if (baked.blend == FieldBlend::direction) palette = Palette::twilight;
  return {display.title,
          display.unit,
          display.meaning,
          display.decimals,
          {display.scale_low, display.scale_high, palette, baked.quantizer.scale == Quantizer::Scale::logarithmic}};
}

constexpr ByField<FieldInfo> field_infos = [] {
  using enum Field;
  ByField<FieldInfo> infos;
  for (const BakedFieldInfo& baked : baked_fields) {
    if (const auto field = field_names.find(baked.name)) infos[*field] = describe(baked);
  }
  infos[total] = {
      "Total energy", "dB", "Initial plus reflected energy, relative to free field at the same distance", 1, {-30, 20}};
  infos[wetness] = {"Wetness", "dB", "Reflected energy relative to initial energy", 1, {-20, 30}};
  infos[obstruction] = {
      "Obstruction", "dB", "How much more the first arrival is attenuated than the total energy", 1, {0, 30}};
  infos[muffling] = {
      "Muffling", "dB", "How much more the first arrival's high band is attenuated than its low band", 1, {-6, 12}};
  infos[loudness] = {
      "Loudness", "dB", "Dry plus wet level, with distance attenuation, relative to the sound at 1 m", 1, {-50, 0}};
  infos[lowpass] = {
      "Low-pass", "kHz", "The cutoff of the low-pass filter on the dry sound", 1, {0.5F, 20, Palette::plasma, true}};
  infos[echo] = {
      "Echo send", "dB", "The level that is sent to the wall echoes, with distance attenuation", 1, {-60, 0}};
  infos[diversion] = {"Diversion",
                      "%",
                      "How much longer the shortest path through the air is than the straight line",
                      0,
                      {0, 100, Palette::plasma}};
  infos[door_loss] = {
      "Door loss", "dB", "The doors' attenuation, before a category scales it", 1, {0, 30, Palette::plasma}};
  infos[coverage] = {"Probe coverage", "m", "Distance to the nearest probe in sight", 1, {0, 6, Palette::plasma}};
  return infos;
}();

}  // namespace

const FieldInfo& info_of(Field field) {
  return field_infos[field];
}

float value_of(Field field, const Answer& answer) {
  const Acoustics& acoustics = answer.acoustics;
  if (const BakedFieldInfo* baked = baked_field_of[field]) return baked->displayed(acoustics);
  switch (field) {
    case Field::total:
      return answer.total_db();
    case Field::wetness:
      return answer.wetness_db();
    case Field::obstruction:
      return answer.obstruction_db();
    case Field::muffling:
      return acoustics.initial_low_db - acoustics.initial_high_db;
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
    default:
      return 0;  // Coverage depends on the probes' positions, and not on an answer.
  }
}

bool has_version(Field field, MapVersion version) {
  if (field == Field::lowpass || field == Field::echo) return version == MapVersion::designed;
  if (is_of_the_path(field)) return version == MapVersion::physical;
  return version == MapVersion::physical ||
         (field != Field::delay && field != Field::direction && field != Field::muffling && field < Field::coverage);
}

float value_of(Field field, const Answer& answer, const Mix& mix) {
  if (field == Field::lowpass) return mix.single_band_lowpass_hz() / 1000;
  if (field == Field::echo) return mix.echo_db;
  Answer designed = answer;
  Acoustics& acoustics = designed.acoustics;
  const auto relative_db = [&](float level_db) {
    return level_db > silence_db ? level_db + distance_loss_db(answer.straight_m) : silence_db;
  };
  acoustics.initial_db = relative_db(mix.dry_db);
  acoustics.through_db[Band::mid] = relative_db(mix.through_db);
  acoustics.late_echo_db = mix.late_echo_db;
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
