#include "core/signal/files/sound_problems.h"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "core/base/units.h"
#include "core/signal/files/sound_file.h"

namespace earshot {
namespace {

/// Channels cancel if their sum is this much quieter than the sum of unrelated channels would be.
constexpr float cancelling_loss_db = 10;

/// Returns how much quieter the sum of the channels is than the sum of their energies, in excerpts from the whole file.
float loss_in_mono_db(SoundReader& reader) {
  constexpr int64_t excerpts = 32;
  constexpr int64_t excerpt_frames = 4096;
  const SoundHeader& header = reader.header();
  const bool skips = header.has_known_length() && header.frames > excerpts * excerpt_frames;
  std::vector<float> samples(excerpt_frames * header.channels);
  double apart = 0;
  double summed = 0;
  for (int64_t excerpt = 0; excerpt < excerpts; ++excerpt) {
    if (skips && !reader.try_seek(header.frames / excerpts * excerpt)) break;
    const size_t count = reader.read(samples);
    for (size_t first = 0; first < count; first += header.channels) {
      const std::span frame = std::span(samples).subspan(first, header.channels);
      apart += std::inner_product(frame.begin(), frame.end(), frame.begin(), 0.0);
      summed += std::pow(std::accumulate(frame.begin(), frame.end(), 0.0), 2);
    }
  }
  return apart > 0 ? -energy_to_db(summed / apart) : 0;
}

/// A compressed file shows that it is cut off only when its last frames are decoded.
bool lacks_its_last_frame(SoundReader& reader) {
  const SoundHeader& header = reader.header();
  std::vector<float> frame(header.channels);
  return header.has_known_length() && header.frames > 0 &&
         (!reader.try_seek(header.frames - 1) || reader.read(frame) == 0);
}

}  // namespace

Warnings find_sound_problems(const std::filesystem::path& file) {
  SoundReader reader(file);
  const SoundHeader& header = reader.header();
  Warnings warnings;
  const auto warn = [&](const std::string& problem) { warnings.emplace_back(Error(file, problem).what()); };
  if (header.kind != ChannelKind::speakers) {
    if (header.channels > 4) warn("only the first order of its ambisonics is played");
  } else if (header.channels > 1) {
    if (std::cmp_greater(header.channels, max_clip_channels)) {
      warn(fmt::format("its {} channels are mixed down to mono, because at most {} can be played apart",
                       header.channels, max_clip_channels));
    }
    if (loss_in_mono_db(reader) > cancelling_loss_db) {
      warn(
          fmt::format("its channels cancel each other when they are mixed to mono, as they are at a spread of 0 and "
                      "for the reverb; {}",
                      header.channels == 4 ? R"(if it is ambisonic, put "AmbiX" or "FuMa" in its name)"
                                           : "check whether one channel has its polarity inverted"));
    }
  }
  if (header.is_cut_off || lacks_its_last_frame(reader)) warnings.push_back(cut_off_warning(file));
  if (header.has_unplayed_loop) {
    warn(header.loop ? "its loop is marked to run backward or back and forth, but is played forward"
                     : "its loop marker lies outside the sound, so the whole sound loops");
  }
  return warnings;
}

}  // namespace earshot
