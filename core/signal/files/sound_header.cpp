#include "core/signal/files/sound_header.h"

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/os/input_file.h"
#include "core/base/text.h"

namespace earshot {
namespace {

/// The length that a chunk of a RIFF or AIFF file states, and the start of its content.
struct Chunk {
  uint32_t stated_bytes = 0;
  std::array<uint32_t, 4> words{};
};

std::optional<Chunk> find_chunk(SNDFILE* sound, std::string_view id) {
  SF_CHUNK_INFO info{};
  info.id_size = static_cast<unsigned>(id.copy(info.id, id.size()));
  const SF_CHUNK_ITERATOR* found = sf_get_chunk_iterator(sound, &info);
  if (found == nullptr || sf_get_chunk_size(found, &info) != SF_ERR_NO_ERROR) return std::nullopt;
  Chunk chunk{info.datalen};
  info.datalen = std::min<unsigned>(info.datalen, sizeof chunk.words);
  info.data = chunk.words.data();
  sf_get_chunk_data(found, &info);
  return chunk;
}

/// Returns the number of bytes of samples that the container states, or 0. A writer that cannot seek leaves a huge
/// number there, which states nothing.
double stated_sample_bytes(SNDFILE* sound) {
  if (const auto sizes = find_chunk(sound, "ds64")) return sizes->words[2] + 0x1p32 * sizes->words[3];
  const Chunk samples = find_chunk(sound, "data").value_or(find_chunk(sound, "SSND").value_or(Chunk()));
  const uint32_t top_bits = samples.stated_bytes >> 24;
  return top_bits == 0x7F || top_bits == 0xFF || samples.stated_bytes == 0x80000000 ? 0 : samples.stated_bytes;
}

/// Returns whether an Ogg file ends with a whole page that is marked as the last one. A tag may follow that page.
bool has_last_ogg_page(const std::filesystem::path& file) {
  constexpr uint64_t longest_page = 65'307;
  constexpr size_t header_bytes = 27;
  InputFile input(file);
  const uint64_t size_bytes = input.size().value_or(0);
  std::string ending(std::min(size_bytes, 2 * longest_page), '\0');
  ending.resize(input.read_at(size_bytes - ending.size(), ending));
  const std::string_view page = std::string_view(ending).substr(std::min(ending.rfind("OggS"), ending.size()));
  if (page.size() < header_bytes || (page[5] & 4) == 0) return false;
  size_t size = header_bytes;
  for (const char segment_bytes : page.substr(header_bytes, static_cast<uint8_t>(page[header_bytes - 1])))
    size += 1 + static_cast<uint8_t>(segment_bytes);
  return size <= page.size();
}

void read_length(SNDFILE* sound, const SF_INFO& info, const std::filesystem::path& file, SoundHeader& header) {
  const int codec = info.format & SF_FORMAT_SUBMASK;
  if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG) {
    header.is_cut_off = !has_last_ogg_page(file);
  } else if (codec == SF_FORMAT_IMA_ADPCM || codec == SF_FORMAT_MS_ADPCM || codec == SF_FORMAT_GSM610) {
    // Some writers state a wrong length, so it may remove only what could be the padding of one block.
    const int64_t stated = find_chunk(sound, "fact").value_or(Chunk()).words[0];
    const int64_t block_frames = find_chunk(sound, "fmt ").value_or(Chunk()).words[3] % 0x10000 * 8 / info.channels;
    header.is_cut_off = stated > info.frames + block_frames && stated < INT32_MAX;
    if (stated > 0 && stated < info.frames && stated + block_frames / 3 > info.frames) header.frames = stated;
  } else if (const int bytes_per_s = sf_current_byterate(sound); bytes_per_s > 0) {
    constexpr double slack_bytes = 16;
    header.is_cut_off =
        stated_sample_bytes(sound) > static_cast<double>(info.frames + 1) / info.samplerate * bytes_per_s + slack_bytes;
  }
}

void read_loop(SNDFILE* sound, SoundHeader& header) {
  SF_INSTRUMENT instrument{};
  if (sf_command(sound, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_FALSE || instrument.loop_count < 1)
    return;
  const auto& marked = instrument.loops[0];
  if (marked.mode == SF_LOOP_NONE) return;
  // Some editors mark the frame after the loop as its last one.
  const LoopRange loop{marked.start, std::min<int64_t>(marked.end, header.frames)};
  const bool is_in_file = loop.start + 1 < loop.end && marked.end <= header.frames + 1;
  if (is_in_file) header.loop = loop;
  header.has_unplayed_loop = !is_in_file || marked.mode != SF_LOOP_FORWARD;
}

/// Returns the speakers that a file names. FLAC and Ogg files have fixed speakers for each number of channels.
std::vector<int> speakers_of(SNDFILE* sound, const SF_INFO& info) {
  std::vector<int> speakers(info.channels);
  if (sf_command(sound, SFC_GET_CHANNEL_MAP_INFO, speakers.data(), info.channels * static_cast<int>(sizeof(int))) ==
      SF_TRUE)
    return speakers;
  const int container = info.format & SF_FORMAT_TYPEMASK;
  if ((container != SF_FORMAT_FLAC && container != SF_FORMAT_OGG) || info.channels % 2 == 0 || info.channels > 7)
    return {};
  speakers = {SF_CHANNEL_MAP_LEFT, SF_CHANNEL_MAP_RIGHT, SF_CHANNEL_MAP_CENTER};
  if (info.channels == 7) speakers.insert(speakers.end(), {SF_CHANNEL_MAP_LFE, SF_CHANNEL_MAP_REAR_CENTER});
  speakers.insert(speakers.end(), {SF_CHANNEL_MAP_SIDE_LEFT, SF_CHANNEL_MAP_SIDE_RIGHT});
  speakers.resize(info.channels);
  return speakers;
}

std::vector<float> azimuths_of(const std::vector<int>& speakers) {
  const auto has = [&](int speaker) { return std::ranges::count(speakers, speaker) > 0; };
  const bool has_centre = has(SF_CHANNEL_MAP_CENTER) || has(SF_CHANNEL_MAP_FRONT_CENTER);
  const bool has_rear = has(SF_CHANNEL_MAP_REAR_LEFT);
  const bool has_sides = has(SF_CHANNEL_MAP_SIDE_LEFT);
  // A lone pair is spread as a stereo file is, and two pairs as quad. A centre narrows the front pair to that of 5.1.
  const float lone_front_deg = has_rear || has_sides ? 45 : 90;
  const float front_deg = has_centre || (has_rear && has_sides) ? 30 : lone_front_deg;
  const float lone_surround_deg = has_centre ? 110 : 135;
  const float rear_deg = has_sides ? 145 : lone_surround_deg;
  const float side_deg = has_rear || has(SF_CHANNEL_MAP_REAR_CENTER) ? 90 : lone_surround_deg;
  const std::map<int, float> places{
      {SF_CHANNEL_MAP_LEFT, -front_deg},          {SF_CHANNEL_MAP_RIGHT, front_deg},
      {SF_CHANNEL_MAP_FRONT_LEFT, -front_deg},    {SF_CHANNEL_MAP_FRONT_RIGHT, front_deg},
      {SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER, -15}, {SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER, 15},
      {SF_CHANNEL_MAP_SIDE_LEFT, -side_deg},      {SF_CHANNEL_MAP_SIDE_RIGHT, side_deg},
      {SF_CHANNEL_MAP_REAR_LEFT, -rear_deg},      {SF_CHANNEL_MAP_REAR_RIGHT, rear_deg},
      {SF_CHANNEL_MAP_REAR_CENTER, 180},          {SF_CHANNEL_MAP_TOP_FRONT_LEFT, -45},
      {SF_CHANNEL_MAP_TOP_FRONT_RIGHT, 45},       {SF_CHANNEL_MAP_TOP_REAR_LEFT, -135},
      {SF_CHANNEL_MAP_TOP_REAR_RIGHT, 135},       {SF_CHANNEL_MAP_TOP_REAR_CENTER, 180}};
  std::vector<float> azimuths_deg(speakers.size());
  std::ranges::transform(speakers, azimuths_deg.begin(),
                         [&](int speaker) { return places.contains(speaker) ? places.at(speaker) : 0; });
  return azimuths_deg;
}

/// An AMB file says that it is FuMa. AmbiX has no mark of its own: it is written as a WAV file whose channel mask names
/// no speakers. A word in the file's name overrides what the file says.
ChannelKind kind_of(SNDFILE* sound, const SF_INFO& info, const std::filesystem::path& file, bool names_speakers) {
  const auto is_called = [&](std::string_view pattern) {
    return matches_pattern(path_to_utf8(file.filename()), pattern);
  };
  const bool is_full_sphere = info.channels == 4 || info.channels == 9 || info.channels == 16;
  if (is_full_sphere && is_called("*ambix*")) return ChannelKind::ambix;
  if (is_full_sphere && is_called("*fuma*")) return ChannelKind::fuma;
  if (info.channels >= 3 && sf_command(sound, SFC_WAVEX_GET_AMBISONIC, nullptr, 0) == SF_AMBISONIC_B_FORMAT)
    return ChannelKind::fuma;
  const int container = info.format & SF_FORMAT_TYPEMASK;
  const bool has_empty_mask = (container == SF_FORMAT_WAVEX || container == SF_FORMAT_RF64) && !names_speakers;
  return is_full_sphere && has_empty_mask && !is_called("*quad*") ? ChannelKind::ambix : ChannelKind::speakers;
}

}  // namespace

SoundHeader read_sound_header(SNDFILE* sound, const SF_INFO& info, const std::filesystem::path& file) {
  SoundHeader header{info.samplerate, info.channels, info.frames};
  read_length(sound, info, file, header);
  read_loop(sound, header);
  const std::vector<int> speakers = speakers_of(sound, info);
  header.kind = kind_of(sound, info, file, !speakers.empty());
  if (header.kind == ChannelKind::speakers && info.channels > 1) header.azimuths_deg = azimuths_of(speakers);
  return header;
}

}  // namespace earshot
