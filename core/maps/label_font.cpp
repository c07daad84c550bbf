#include "core/maps/label_font.h"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb_truetype.h>

#include "core/base/error.h"
#include "core/base/os/files.h"

namespace earshot {
namespace {

const stbtt_fontinfo& label_font() {
  static const std::string bytes = read_file(label_font_file());
  static const stbtt_fontinfo font = [] {
    stbtt_fontinfo info{};
    if (stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(bytes.data()), 0) == 0) {
      throw Error(label_font_file(), "is not a TrueType font");
    }
    return info;
  }();
  return font;
}

std::vector<int> latin1_codes(std::string_view text) {
  std::vector<int> codes;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto lead = static_cast<unsigned char>(text[at]);
    if (lead < 0x80) {
      codes.push_back(lead);
    } else if (lead >= 0xC0) {
      codes.push_back(lead <= 0xC3 && at + 1 < text.size() ? (lead & 3) << 6 | (text[at + 1] & 0x3F) : '?');
    }
  }
  return codes;
}

}  // namespace

std::filesystem::path label_font_file() {
  return resource_file("label-font.ttf");
}

float draw_label(Image& image, Vec2 start, std::string_view text, float height_px, Color color) {
  const stbtt_fontinfo& font = label_font();
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, height_px);
  const auto baseline = static_cast<int>(std::lround(start.y + 0.36F * height_px));
  float pen = start.x;
  for (const int code : latin1_codes(text)) {
    glm::ivec2 size(0);
    glm::ivec2 offset(0);
    unsigned char* coverage = stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, glm::fract(pen), 0, code, &size.x,
                                                               &size.y, &offset.x, &offset.y);
    for (int index = 0; index < size.x * size.y; ++index) {
      image.blend(glm::ivec2(pen, baseline) + offset + glm::ivec2(index % size.x, index / size.x), color,
                  static_cast<float>(coverage[index]) / 255);
    }
    stbtt_FreeBitmap(coverage, nullptr);
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font, code, &advance, nullptr);
    pen += scale * static_cast<float>(advance);
  }
  return pen - start.x;
}

}  // namespace earshot
