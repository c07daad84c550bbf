#include "tests/core/level/importer/imported.h"
#include "tests/support/cli.h"

namespace earshot {
namespace {

TEST(Blender, EveryExportOfOneSceneHasBlendersOwnTriangles) {
  if (shell_output("command -v blender || true", {}).empty()) GTEST_SKIP() << "Blender is missing; run ./dev engines";
  const ScratchFolder folder;
  shell_output(R"(blender -b --factory-startup --python-exit-code 1 -P "$1" -- "$2")",
               {source_file("tests/core/level/importer/blender_scene.py"), folder.path()});
  for (const std::string name : {"scene.fbx", "scene.glb", "scene.obj", "scene.dae"}) {
    SCOPED_TRACE(name);
    if (name == "scene.dae" && !exists(folder / name)) {
      fmt::print("This build of Blender cannot export Collada.\n");
      continue;
    }
    const Level level = as_new_level(folder / name);
    expect_same_surfaces(level, as_new_level(folder / (name == "scene.dae" ? "expected-dae.obj" : "expected.obj")),
                         0.002F);
    EXPECT_THAT(level.warnings, testing::IsEmpty());
  }
}

}  // namespace
}  // namespace earshot
