#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/base/formats/json_text.h"
#include "core/project/file/output_guard.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/reverb/reverb_calibration.h"

namespace earshot {

void run_calibrate(const CalibrateOptions& options) {
  OutputGuard guard;
  guard.protect(options.response, "the recording itself");
  guard.check(options.output);
  const RecordedReverb recording(options.response, noise_texture());
  warn(recording.warnings());
  const StereoResponse response = recording.calibrated({options.decay_s}, options.keep_tone);
  SoundWriter writer(options.output, 2, SoundFormat::float_wav);
  writer.write(interleaved(response));
  writer.commit();

  const ResponseProfile& before = recording.as_recorded();
  const ResponseProfile after = profile_of(response);
  if (options.json) {
    const auto figures = [](const ResponseProfile& profile) {
      return Json{{"decay_s", to_json(profile.decay_s)}, {"level_db", to_json(profile.level_db)}};
    };
    fmt::print("{}\n", format_json_line({{"trimmed_s", to_json(recording.trimmed_s())},
                                         {"before", figures(before)},
                                         {"after", figures(after)}}));
  } else {
    fmt::print("{}: {}\n", path_to_utf8(options.output), describe_calibration(recording, after));
  }
}

}  // namespace earshot
