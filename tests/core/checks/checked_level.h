#pragma once

#include "core/checks/report/report.h"
#include "core/level/parallel.h"
#include "core/project/library.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"

namespace earshot {

using testing::ElementsAre;
using testing::IsEmpty;

MATCHER_P2(IsWithin, distance_m, point, "") {  // NOLINT(readability-identifier-naming): as gMock names its own.
  *result_listener << "it is at " << format_position(arg.position) << ": " << arg.message;
  return glm::distance(arg.position, point) <= distance_m;
}

inline void PrintTo(const Finding& finding, std::ostream* stream) {  // NOLINT(readability-identifier-naming)
  *stream << finding.check << " at " << format_position(finding.position) << ": " << finding.message;
}

/// Two rooms that pass every check until a test adds a problem.
class Checks : public testing::Test {
 protected:
  static constexpr Box west_room{{-6, 0, -3}, {0, 3, 3}};

  [[nodiscard]] CheckInputs subject() {
    give_missing_ids(project);
    const Scene scene = scene_of(mesh.level(), project);
    return check_inputs_of(project, scene, saved, {std::make_shared<Design>(design_data_of(project), scene.rooms())});
  }

  void bake() {
    const CheckInputs now = subject();
    Bake made = now.bake;
    for_each_in_parallel(made.probes.size(), [&](size_t probe) {
      if (now.scene.fits(made.probes[probe])) return;
      made.probes[probe] = simulate_probe(now.scene, made.layout->positions()[probe], project.bake.quality);
    });
    saved = made;
  }

  [[nodiscard]] Findings findings_of(const std::string& check) {
    return run_checks(subject(), {}, std::array{check}).findings;
  }

  /// Requires one finding, and returns it.
  Finding sole_finding(const std::string& check) {
    const Findings findings = findings_of(check);
    EXPECT_THAT(findings, testing::SizeIs(1));
    return findings.at(0);
  }

  void apply_fix(const Finding& finding) { finding.fix.value_or(Fix()).apply(project); }

  TestMesh mesh = two_rooms();
  Project project{.tuning = {.materials = {{"Wall", 0.15F}}},
                  .bake = {.quality = Quality::draft},
                  .listeners = {{"player", {-3, 1.6F, 1}}}};
  std::optional<Bake> saved;
};

}  // namespace earshot
