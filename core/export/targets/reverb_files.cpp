#include "core/audition/response_maker.h"
#include "core/export/targets/targets.h"
#include "core/signal/files/sound_file.h"

namespace earshot {

void add_reverb_responses(const ExportJob& job, Export& made) {
  ResponseMaker maker;
  for (const ReverbBus& bus : job.design.reverb().buses()) {
    const StereoResponse response = maker.response_of(job.design.reverb(), bus, made.warnings);
    made.files["reverbs/" + job.design.name_of(bus) + ".wav"] = wav_bytes(interleaved(response), 2);
  }
  made.varying_files.emplace_back("reverbs/Earshot_*door_*.wav");
}

}  // namespace earshot
