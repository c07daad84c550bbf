#pragma once

#include "core/signal/files/hrir_set.h"

namespace earshot {

/// Reads a SOFA file with the HDF5 library, because libmysofa cannot read dense sets. Only the importer links this
/// function. An error gives only the cause, without the file's name.
HrirSet read_sofa_file(const std::filesystem::path& file);

}  // namespace earshot
