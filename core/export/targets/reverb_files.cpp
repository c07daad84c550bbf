#include <fmt/format.h>

#include "core/audition/response_maker.h"
#include "core/base/bytes.h"
#include "core/export/targets/targets.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/sample_rate.h"

namespace earshot {
namespace {

/// Returns a stereo WAV file of 24-bit integers. No sample may reach full scale once it is multiplied by `gain`.
std::string integer_wav_bytes(std::span<const float> samples, double gain) {
  constexpr uint16_t integer_format = 1;
  constexpr uint16_t sample_bytes = 3;
  constexpr uint16_t channels = 2;
  ByteWriter format;
  format.put(std::array{integer_format, channels});
  format.put(std::array<uint32_t, 2>{sample_rate_hz, sample_rate_hz * channels * sample_bytes});
  format.put(std::array<uint16_t, 2>{channels * sample_bytes, 8 * sample_bytes});
  ByteWriter data;
  for (const float sample : samples) {
    const std::array code{static_cast<int32_t>(std::lround(sample * gain * (1 << 23)))};
    data.put_bytes(bytes_of(code).substr(0, sample_bytes));
  }
  ByteWriter chunks;
  chunks.put_bytes("WAVEfmt ");
  chunks.put_list(format.bytes());
  chunks.put_bytes("data");
  chunks.put_list(data.bytes());
  ByteWriter file;
  file.put_bytes("RIFF");
  file.put_list(chunks.bytes());
  return file.bytes();
}

/// Calls `encode` with each bus's file name and samples, and adds the bytes that it returns to the export.
template <typename Encode>
void add_responses(const ExportJob& job, std::string_view folder, Export& made, const Encode& encode) {
  ResponseMaker maker;
  Warnings warnings;
  for (const ReverbBus& bus : job.design.reverb().buses()) {
    const std::string file = fmt::format("{}/{}.wav", folder, job.design.name_of(bus));
    made.files[file] = encode(file, interleaved(maker.response_of(job.design.reverb(), bus, warnings)));
  }
  for (const std::string& warning : warnings) {
    if (std::ranges::count(made.warnings, warning) == 0) made.warnings.push_back(warning);
  }
  made.varying_files.push_back(fmt::format("{}/Earshot_*door_*.wav", folder));
}

}  // namespace

void add_reverb_responses(const ExportJob& job, Export& made) {
  add_responses(job, "reverbs", made,
                [](const std::string& /*file*/, const std::vector<float>& samples) { return wav_bytes(samples, 2); });
}

std::vector<NormalisedResponse> add_normalised_responses(const ExportJob& job, std::string_view folder, Export& made) {
  std::vector<NormalisedResponse> responses;
  add_responses(job, folder, made, [&](const std::string& file, const std::vector<float>& samples) {
    // FMOD's levels end at -80 dB, so a nearly silent response is not raised all the way.
    float peak = db_to_gain(-60);
    for (const float sample : samples) peak = std::max(peak, std::abs(sample));
    constexpr float headroom_db = 0.1F;
    const float gain_db = std::ceil(20 * std::log10(peak) + headroom_db) + 0.0F;
    responses.push_back({file, gain_db});
    return integer_wav_bytes(samples, std::pow(10.0, -gain_db / 20.0));
  });
  return responses;
}

}  // namespace earshot
