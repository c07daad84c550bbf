#pragma once

#include "core/export/export_folder.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"

namespace earshot {

/// A project with two short reverbs, so that it exports quickly, and a category with two curves.
class MiddlewareTest : public testing::Test {
 protected:
  MiddlewareTest() {
    project.tuning.reverb_sets["small"].rows[0] = {{.decay_s = 0.2F}, {.decay_s = 0.4F}};
    project.mixer.reverb_set = "small";
    steps() = {{CurveInput::distance,
                CurveOutput::gain_db,
                {{0, 0, SegmentShape::smooth}, {30, -12, SegmentShape::step}, {250, -20}}},
               {CurveInput::occlusion, CurveOutput::lowpass_hz, {{0, 20'000}, {30, 500}}}};
  }

  std::vector<Curve>& steps() { return project.tuning.categories["steps"].curves; }
  std::vector<ReverbSlot>& reverbs() { return project.tuning.reverb_sets["small"].rows[0]; }

  /// Exports the project into the scratch folder's subfolder `name`.
  Export export_into(const std::string& name, ExportTarget target) {
    Export made = make_export(project, folder / "level.earshot", {}, {target});
    write_export(made, folder / name, {});
    return made;
  }

  static bool has_program(const std::string& name) {
    return run_child("/bin/sh", {"-c", R"(command -v "$0")", name}).exit_status == 0;
  }

  ScratchFolder folder;
  Project project;
};

}  // namespace earshot
