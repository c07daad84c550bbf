#include <fmt/format.h>

#include "core/base/formats/json_text.h"
#include "core/export/targets/targets.h"
#include "core/project/library.h"

namespace earshot {

void leave_out(Export& made, size_t count, std::string_view one, std::string_view many, std::string_view instead) {
  if (count > 0) made.left_out.push_back(fmt::format("{} {}: {}", count, count == 1 ? one : many, instead));
}

void leave_mixing_out(const ExportJob& job, Export& made) {
  constexpr std::string_view instead = "see the json export";
  leave_out(made, all_entries(job.project, &Tuning::cues).size(), "cue", "cues", instead);
  leave_out(made, all_entries(job.project, &Tuning::buses).size(), "mixer bus", "mixer buses", instead);
  leave_out(made, all_entries(job.project, &Tuning::snapshots).size(), "snapshot", "snapshots", instead);
  made.left_out.push_back(fmt::format("the voice limits and the limiter: {}", instead));
}

void leave_runtime_parts_out(const ExportJob& job, Export& made) {
  constexpr std::string_view instead = "applied only by the Earshot runtime";
  leave_out(made, job.design.volumes().size(), "override volume", "override volumes", instead);
  leave_out(made, job.design.doors().size(), "door", "doors", instead);
  leave_out(made, job.design.states().size(), "game state", "game states", instead);
  made.left_out.push_back(
      fmt::format("each category's maximum occlusion, maximum dry boost, send range, muffling, fallbacks and the "
                  "scales of its decay tilt, transmission, reverb focus and late echo: {}",
                  instead));
  if (std::ranges::any_of(job.design.categories(), &FullCategory::sends_echoes)) {
    made.left_out.emplace_back(
        "the wall echoes: the runtime computes their settings, which you apply to your own delay lines");
  }
  leave_mixing_out(job, made);
}

void leave_curve_out(const FullCategory& category, const Curve& curve, std::string_view why, Export& made) {
  made.left_out.push_back(fmt::format("the curve {} to {} of {}: {}", curve_input_names.of(curve.input),
                                      curve_output_names.of(curve.output), format_json_line(category.name()), why));
}

}  // namespace earshot
