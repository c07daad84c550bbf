#include "core/maps/image.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

#include <algorithm>
#include <new>

namespace earshot {

void Image::blend(glm::ivec2 pixel, Color color, float coverage) {
  if (glm::clamp(pixel, glm::ivec2(0), size_ - 1) != pixel) return;
  const float over = static_cast<float>(color.a) / 255 * coverage;
  if (over <= 0) return;
  const glm::vec4 below(at(pixel));
  const float opacity = over + below.a / 255 * (1 - over);
  set(pixel, Color(glm::mix(Vec3(below), Vec3(color), over / opacity) + 0.5F, opacity * 255 + 0.5F));
}

void Image::draw_image(glm::ivec2 corner, const Image& image) {
  for (int y = 0; y < image.size_.y; ++y) {
    for (int x = 0; x < image.size_.x; ++x) blend(corner + glm::ivec2(x, y), image.at({x, y}));
  }
}

void Image::fill_rectangle(glm::ivec2 corner, glm::ivec2 size, Color color) {
  draw_image(corner, Image(size, color));
}

void Image::draw_line(Vec2 from, Vec2 to, float width, Color color) {
  const float reach = width / 2 + 0.5F;
  const glm::ivec2 first(glm::clamp(glm::min(from, to) - reach, Vec2(0), Vec2(size_)));
  const glm::ivec2 last(glm::clamp(glm::max(from, to) + reach, Vec2(0), Vec2(size_ - 1)));
  const Vec2 span = to - from;
  const float length_squared = std::max(glm::dot(span, span), 1e-9F);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const Vec2 offset = Vec2(x, y) + 0.5F - from;
      const float distance =
          glm::length(offset - span * std::clamp(glm::dot(offset, span) / length_squared, 0.0F, 1.0F));
      if (distance < reach) blend({x, y}, color, std::min(reach - distance, 1.0F));
    }
  }
}

std::string Image::to_png() const {
  std::string png;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &png, size_.x, size_.y, 4, pixels_.data(), 0) == 0) throw std::bad_alloc();
  return png;
}

}  // namespace earshot
