#include "render/overlay_painter.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "core/base/os/files.h"
#include "core/maps/label_font.h"
#include "render/compass.h"

namespace earshot {
namespace {

constexpr float font_px = 15;
constexpr float edge_px = 10;
constexpr Vec2 padding_px{6, 3};
constexpr Color plate_color{18, 19, 23, 215};
constexpr Color text_color{232, 234, 238, 255};
constexpr Color faint_color{176, 182, 192, 255};

ImVec2 im(Vec2 point) {
  return {point.x, point.y};
}

ImU32 im(Color color) {
  return IM_COL32(color.r, color.g, color.b, color.a);
}

/// Draws one frame's overlay, and tracks the areas already covered so that labels can avoid them.
class OverlayFrame {
 public:
  explicit OverlayFrame(Vec2 size_px) : list_(*ImGui::GetForegroundDrawList()), size_px_(size_px) {}

  void draw(const Overlay& overlay) {
    for (const Stroke& stroke : overlay.strokes) draw_stroke(stroke);
    for (const Disc& disc : overlay.discs) {
      draw_disc(disc);
      // Reserve the area of a large disc, so that labels do not cover it.
      if (disc.radius_px > 6) plates_.push_back(Box::around(Vec3(disc.center, 0), disc.radius_px - 2));
    }
    const float top_px = overlay.legend ? draw_legend(*overlay.legend) : 0;
    draw_key(overlay.key, top_px + edge_px);
    const float wrap_px = size_px_.x - 2 * (edge_px + padding_px.x);
    const float hint_px = wrap_px - compass_corner_px.x;
    plates_.push_back({Vec3(size_px_ - compass_corner_px, 0), Vec3(size_px_, 0)});
    if (!overlay.hint.empty()) {
      draw_text_plate({edge_px, size_px_.y - edge_px - plate_size(overlay.hint, hint_px).y}, overlay.hint, faint_color,
                      hint_px);
    }
    if (!overlay.notice.empty()) {
      draw_text_plate(Vec2(edge_px), overlay.notice, {255, 206, 110, 255}, wrap_px - legend_width_px - edge_px);
    }
    // Labels may cover at most this share of the view, so that they never hide the level.
    float label_room_px2 = 0.07F * size_px_.x * size_px_.y;
    for (const Label& label : overlay.labels) {
      if (label.is_plain) {
        draw_text(glm::round(label.anchor - text_size(label.text) / 2.0F), label.text, label.color);
      } else if (label_room_px2 > 0) {
        label_room_px2 -= draw_label(label);
      }
    }
  }

 private:
  static constexpr float legend_width_px = 250;

  static Vec2 text_size(const std::string& text, float wrap_px = -1) {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap_px);
    return {size.x, size.y};
  }
  static Vec2 plate_size(const std::string& text, float wrap_px = -1) {
    return text_size(text, wrap_px) + 2.0F * padding_px;
  }

  void draw_text(Vec2 corner, const std::string& text, Color color, float wrap_px = 0) {
    list_.AddText(nullptr, 0, im(corner), im(color), text.c_str(), nullptr, wrap_px);
  }

  void draw_plate(Vec2 corner, Vec2 size) {
    list_.AddRectFilled(im(corner), im(corner + size), im(plate_color), 4);
    plates_.push_back({Vec3(corner, 0), Vec3(corner + size, 0)});
  }

  void draw_text_plate(Vec2 corner, const std::string& text, Color color, float wrap_px = 0) {
    draw_plate(corner, plate_size(text, wrap_px));
    draw_text(corner + padding_px, text, color, wrap_px);
  }

  void draw_stroke(const Stroke& stroke) {
    for (const Vec2 point : stroke.points) list_.PathLineTo(im(point));
    if (stroke.width_px > 0) {
      list_.PathStroke(im(stroke.color), ImDrawFlags_None, stroke.width_px);
    } else {
      list_.PathFillConvex(im(stroke.color));
    }
  }

  void draw_disc(const Disc& disc) {
    const Vec2 ahead = disc.radius_px * disc.tip;
    const Vec2 aside(-ahead.y, ahead.x);
    std::vector<Vec2> corners;
    if (disc.shape == DiscShape::square)
      corners = {0.9F * (ahead + aside), 0.9F * (aside - ahead), -0.9F * (ahead + aside), 0.9F * (ahead - aside)};
    if (disc.shape == DiscShape::diamond) corners = {1.2F * ahead, 1.2F * aside, -1.2F * ahead, -1.2F * aside};
    if (disc.shape == DiscShape::triangle)
      corners = {1.6F * ahead, 1.1F * aside - 0.9F * ahead, -1.1F * aside - 0.9F * ahead};
    if (corners.empty()) {
      list_.AddCircleFilled(im(disc.center), disc.radius_px, im(disc.fill), 20);
      list_.AddCircle(im(disc.center), disc.radius_px + 0.5F, im(disc.rim), 20, 2);
    } else {
      std::vector<ImVec2> points(corners.size());
      std::ranges::transform(corners, points.begin(), [&](Vec2 corner) { return im(disc.center + corner); });
      list_.AddConvexPolyFilled(points.data(), static_cast<int>(points.size()), im(disc.fill));
      list_.AddPolyline(points.data(), static_cast<int>(points.size()), im(disc.rim), ImDrawFlags_Closed, 2);
    }
    if (disc.letter == 0) return;
    const std::string letter(1, disc.letter);
    draw_text(glm::round(disc.center - text_size(letter) / 2.0F), letter, {0, 0, 0, disc.fill.a});
  }

  /// Draws a label at the first free corner around its anchor, or skips the label if no corner is free. Returns the
  /// area that it covers.
  float draw_label(const Label& label) {
    constexpr float gap_px = 9;
    const Vec2 size = plate_size(label.text);
    for (const Vec2 side : {Vec2(0, 1), Vec2(1, 1), Vec2(1, 0), Vec2(0, 0)}) {
      const Vec2 corner = glm::round(label.anchor + gap_px - side * (size + 2 * gap_px));
      const Box box{Vec3(corner, 0), Vec3(corner + size, 0)};
      if (glm::clamp(corner, Vec2(0), size_px_ - size) != corner) continue;
      if (std::ranges::any_of(plates_, [&](const Box& plate) { return plate.overlaps(box); })) continue;
      draw_text_plate(corner, label.text, label.color);
      return size.x * size.y;
    }
    return 0;
  }

  void draw_color_bar(const ColorScale& scale, Vec2 corner, float width_px) {
    constexpr int bands = 32;
    for (int band = 0; band < bands; ++band) {
      const Vec2 shares = Vec2(band, band + 1) / float{bands};
      const ImU32 left = im(scale.color_at(shares.x));
      const ImU32 right = im(scale.color_at(shares.y));
      list_.AddRectFilledMultiColor(im(corner + Vec2(shares.x * width_px, 0)),
                                    im(corner + Vec2(shares.y * width_px, 12)), left, right, right, left);
    }
    const std::vector<float> ticks = scale.ticks();
    for (size_t index = 0; index < ticks.size(); ++index) {
      const Vec2 foot = corner + Vec2(scale.share_of(ticks[index]) * width_px, 12);
      list_.AddLine(im(foot), im(foot + Vec2(0, 3)), im(text_color));
      if (ticks.size() > 6 && index % 2 == 1) continue;
      const std::string text = fmt::format("{:.4g}", ticks[index]);
      draw_text(foot + Vec2(-text_size(text).x / 2, 4), text, text_color);
    }
  }

  void draw_state(CellState state, Vec2 corner) {
    constexpr int swatch_px = 14;
    for (int index = 0; index < swatch_px * swatch_px; ++index) {
      const glm::ivec2 pixel(index % swatch_px, index / swatch_px);
      list_.AddRectFilled(im(corner + Vec2(pixel)), im(corner + Vec2(pixel + 1)), im(state_pattern(state, pixel)));
    }
    list_.AddRect(im(corner), im(corner + float{swatch_px}), im(faint_color));
    draw_text(corner + Vec2(swatch_px + 6, 0), std::string(cell_state_names.of(state)), faint_color);
  }

  /// Draws the legend, and returns the Y coordinate of its bottom edge.
  float draw_legend(const Legend& legend) {
    constexpr float row_px = font_px + 4;
    const Vec2 corner(size_px_.x - edge_px - legend_width_px, edge_px);
    const size_t state_rows = (legend.states.size() + 1) / 2;
    const float design_px = (legend.design.empty() ? 0 : row_px) + (legend.change.empty() ? 0 : row_px);
    const Vec2 size(legend_width_px, 84 + design_px + row_px * static_cast<float>(state_rows));
    draw_plate(corner, size);
    list_.PushClipRect(im(corner), im(corner + size));
    const FieldInfo& info = info_of(legend.field);
    draw_text(corner + Vec2(10, 7),
              info.unit.empty() ? std::string(info.title) : fmt::format("{} ({})", info.title, info.unit), text_color);
    draw_text(corner + Vec2(10, 7 + row_px), legend.subject, faint_color);
    draw_text(corner + Vec2(10, 7 + 2 * row_px), legend.design, faint_color);
    draw_text(corner + Vec2(10, 7 + row_px + design_px), legend.change, text_color);
    draw_text(corner + Vec2(size.x - 10 - text_size(legend.under_cursor).x, 7), legend.under_cursor,
              {255, 222, 70, 255});
    draw_color_bar(legend.scale, corner + Vec2(20, 48 + design_px), size.x - 40);
    for (size_t index = 0; index < legend.states.size(); ++index) {
      draw_state(legend.states[index],
                 corner + Vec2(10, 83 + design_px) + Vec2(glm::ivec2(index % 2, index / 2)) * Vec2(120, row_px));
    }
    list_.PopClipRect();
    return corner.y + size.y;
  }

  void draw_key(const std::vector<KeyEntry>& key, float top_px) {
    if (key.empty()) return;
    constexpr float row_px = font_px + 3;
    Vec2 size(0, row_px * static_cast<float>(key.size()) + 8);
    for (const KeyEntry& entry : key) size.x = std::max(size.x, text_size(entry.meaning).x + 32);
    Vec2 corner(size_px_.x - edge_px - size.x, top_px);
    draw_plate(corner, size);
    for (const auto& [color, text, shape] : key) {
      draw_disc({corner + Vec2(13, 13), 5, color, Color(0), shape});
      draw_text(corner + Vec2(24, 5), text, faint_color);
      corner.y += row_px;
    }
  }

  ImDrawList& list_;
  Vec2 size_px_;
  std::vector<Box> plates_;
};

}  // namespace

OverlayPainter::OverlayPainter(float pixel_ratio)
    : pixel_ratio_(pixel_ratio), font_bytes_(read_file(label_font_file())), context_(ImGui::CreateContext()) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  // The glyph ranges to load: Latin, Greek, Cyrillic and punctuation.
  static constexpr std::array<ImWchar, 7> letters{0x20, 0x24F, 0x370, 0x4FF, 0x2010, 0x2030, 0};
  ImFontConfig font;
  font.FontDataOwnedByAtlas = false;
  io.Fonts->AddFontFromMemoryTTF(font_bytes_.data(), static_cast<int>(font_bytes_.size()), font_px * pixel_ratio, &font,
                                 letters.data());
  io.FontGlobalScale = 1 / pixel_ratio;
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

OverlayPainter::~OverlayPainter() {
  ImGui::SetCurrentContext(context_);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext(context_);
}

void OverlayPainter::draw(const Overlay& overlay, Vec2 size_px) const {
  ImGui::SetCurrentContext(context_);
  ImGui::GetIO().DisplaySize = im(size_px);
  ImGui::GetIO().DisplayFramebufferScale = im(Vec2(pixel_ratio_));
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  OverlayFrame(size_px).draw(overlay);
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace earshot
