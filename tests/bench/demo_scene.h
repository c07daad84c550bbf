#pragma once

#include "core/bake/job/engines.h"
#include "core/project/file/project_file.h"
#include "tests/support/scratch.h"

namespace earshot {

inline Scene demo_scene() {
  Warnings warnings;
  const Project project = load_project(demo_project_file(), warnings);
  return scene_of(import_level(project), project);
}

inline constexpr Vec3 in_the_nave{-7.5F, 1.6F, -4.5F};

}  // namespace earshot
