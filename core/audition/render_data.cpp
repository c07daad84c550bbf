#include "core/audition/render_data.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/hash.h"

namespace earshot {
namespace {

constexpr std::string_view render_data_magic = "EARSHOT-RENDER\r\n";
constexpr uint32_t render_data_version = 1;

bool is_sane_signal(std::span<const float> samples) {
  return std::ranges::all_of(samples, [](float sample) { return std::abs(sample) < 1e4F; });
}

HrtfFilters read_hrtf_filters(ByteReader& reader) {
  HrtfFilters hrtf{reader.get<uint32_t>(), reader.get<uint32_t>(), reader.get_list<HrtfFilters::Direction>()};
  const auto is_inner_row = [](uint32_t row) { return row >= 1 && row <= HrirSet::elevations - 2; };
  const auto is_sane = [](const HrtfFilters::Direction& direction) {
    return std::ranges::all_of(direction.ears, is_sane_signal) &&
           std::abs(direction.left_lag_frames) <= HrtfFilters::most_lag_frames;
  };
  reader.require(is_inner_row(hrtf.lowest_row) && is_inner_row(hrtf.highest_row) &&
                     hrtf.directions.size() == HrirSet::azimuths * HrirSet::elevations &&
                     std::ranges::all_of(hrtf.directions, is_sane),
                 "the filters for headphones are out of range");
  return hrtf;
}

BusRecording read_bus_recording(ByteReader& reader) {
  BusRecording recording{{reader.get_list<float>(), reader.get_list<float>()}, reader.get<ByBand>()};
  const auto& [left, right] = recording.start;
  reader.require(
      !left.empty() && left.size() == right.size() && left.size() <= texture_frames + late_part_start_frame &&
          std::ranges::all_of(recording.start, is_sane_signal) &&
          std::ranges::all_of(recording.decay_ratios, [](float ratio) { return ratio > 1e-3F && ratio < 100; }),
      "a recorded reverb is out of range");
  return recording;
}

}  // namespace

std::string RenderData::bytes() const {
  ByteWriter body;
  body.put(hrtf.lowest_row);
  body.put(hrtf.highest_row);
  body.put_list(hrtf.directions);
  body.put(static_cast<uint32_t>(recordings.size()));
  for (const auto& [key, recording] : recordings) {
    body.put_list(key);
    for (const std::vector<float>& channel : recording.start) body.put_list(channel);
    body.put(recording.decay_ratios);
  }
  ByteWriter file;
  file.put_bytes(render_data_magic);
  file.put(render_data_version);
  file.put(hash_bytes(body.bytes()));
  file.put_bytes(body.bytes());
  return file.bytes();
}

RenderData RenderData::read(std::string_view bytes, const std::filesystem::path& name) {
  if (!bytes.starts_with(render_data_magic))
    throw Error(name, R"(is not a .render file; "earshot-cli export --target game" writes one)");
  ByteReader reader(bytes.substr(render_data_magic.size()), name);
  if (const auto version = reader.get<uint32_t>(); version > render_data_version)
    throw Error(name, fmt::format("has format {}, and was written by a newer Earshot", version));
  const auto checksum = reader.get<uint64_t>();
  reader.require(checksum == hash_bytes(reader.rest()), "the checksum does not match");
  RenderData data{read_hrtf_filters(reader)};
  for (auto count = reader.get<uint32_t>(); count > 0; --count) {
    const std::string key = reader.get_text();
    data.recordings[key] = read_bus_recording(reader);
  }
  return data;
}

std::string recording_key(const ReverbRouting& routing, const ReverbBus& bus) {
  std::string key = fmt::format("{} {} {}", bus.outdoor, static_cast<int>(bus.part), bus.place);
  for (const ReverbSlot& slot : routing.sets()[bus.set].rows[bus.outdoor ? 1 : 0])
    key += fmt::format("/{} {:.3f} {}", path_to_utf8(slot.response.filename()), slot.decay_s, slot.keep_tone);
  return key;
}

size_t first_pass_frames(const ReverbBus& bus) {
  return texture_frames + (bus.part == ReverbPart::late ? late_part_start_frame : 0);
}

StereoResponse part_of(StereoResponse whole, ReverbPart part) {
  if (part == ReverbPart::whole) return whole;
  return part == ReverbPart::early ? early_part(std::move(whole)) : late_part(std::move(whole));
}

ResponseShape generated_shape(const ReverbSlot& slot, bool outdoor, size_t place, size_t max_frames) {
  return {slot.decay_s, outdoor, place, natural_decay_ratios(outdoor), flat_band_shares(), max_frames};
}

}  // namespace earshot
