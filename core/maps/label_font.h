#pragma once

#include <filesystem>

#include "core/maps/image.h"

namespace earshot {

std::filesystem::path label_font_file();

/// Writes one line of UTF-8, of which Latin-1 is drawn, with the middle of its left end at `start`.
/// Returns its width in pixels.
float draw_label(Image& image, Vec2 start, std::string_view text, float height_px, Color color);

}  // namespace earshot
