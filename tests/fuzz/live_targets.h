// The fuzz targets of the live link and of captures. Each throws an Error if its parser refuses the bytes.
#pragma once

#include <string>
#include <vector>

#include "core/runtime/format/bake.h"

namespace earshot {

/// The first byte chooses the end of the link that receives the rest. The game has `bake` as its level.
void fuzz_link(std::string_view bytes, const Bake& bake);
void fuzz_capture(std::string_view bytes, const std::filesystem::path& name);

/// These two functions return seed inputs, with a valid one first.
std::vector<std::string> link_inputs(const Bake& bake, std::string_view design);
std::vector<std::string> capture_inputs();

}  // namespace earshot
