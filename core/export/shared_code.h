#pragma once

#include "core/export/targets/export_files.h"
#include "core/project/export_preset.h"

namespace earshot {

/// Unreal, Unity and Godot refuse a second copy of the exported code, which is the same for every level. If the
/// preset's folder lies in an engine's project that has the code elsewhere, this function takes the code out of the
/// export.
void keep_one_copy_of_code(const ExportPreset& preset, Export& made);

}  // namespace earshot
