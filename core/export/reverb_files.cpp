#include "core/audition/response_maker.h"
#include "core/export/targets.h"
#include "core/signal/sound_file.h"

namespace earshot {

void add_reverb_responses(const ExportJob& job, Export& made) {
  ResponseMaker maker;
  for (const ReverbBus& bus : job.design.reverb().buses()) {
    const StereoResponse response = maker.response_of(job.design.reverb(), bus, made.warnings);
    std::vector<float> samples(2 * response[0].size());
    for (size_t sample = 0; sample < samples.size(); ++sample) samples[sample] = response[sample % 2][sample / 2];
    made.files["reverbs/" + job.design.name_of(bus) + ".wav"] = wav_bytes(samples, 2);
  }
  made.varying_files.emplace_back("reverbs/Earshot_*door_*.wav");
}

}  // namespace earshot
