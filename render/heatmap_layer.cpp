#include "render/heatmap_layer.h"

namespace earshot {
namespace {

constexpr int layer_pixels_per_cell = 3;

Mesh surface_of(const Heatmap& map) {
  const Slice& slice = map.slice;
  const Vec3 right = slice.right * slice.cell_m;
  const Vec3 down = slice.down * slice.cell_m;
  Mesh mesh;
  if (slice.kind != SliceKind::draped) {
    mesh.add_quad(slice.corner, down * static_cast<float>(slice.size.y), right * static_cast<float>(slice.size.x));
    return mesh;
  }
  for (int row = 0; row < slice.size.y; ++row) {
    const auto cells = std::span(map.cells).subspan(slice.offset_of({0, row}), slice.size.x);
    for (auto first = cells.begin(); first != cells.end();) {
      const auto end = std::find_if(first + 1, cells.end(), [&](const HeatmapCell& cell) {
        return (cell.state == CellState::no_floor) != (first->state == CellState::no_floor) ||
               std::abs(cell.position.y - first->position.y) > 0.02F;
      });
      if (first->state != CellState::no_floor) {
        mesh.add_quad(first->position - (right + down) / 2.0F, down, right * static_cast<float>(end - first));
      }
      first = end;
    }
  }
  return mesh;
}

void dim_cell(Int2 cell, Image& image) {
  for (int index = 0; index < layer_pixels_per_cell * layer_pixels_per_cell; ++index) {
    const Int2 pixel =
        layer_pixels_per_cell * cell + Int2(index % layer_pixels_per_cell, index / layer_pixels_per_cell);
    const Color color = image.at(pixel);
    image.set(pixel, Color(color.r, color.g, color.b, color.a * 2 / 5));
  }
}

}  // namespace

HeatmapLayer::HeatmapLayer(Heatmap heatmap, const MapStyle& map_style, std::span<const Footing> footings)
    : map(std::move(heatmap)), style(map_style), surface(surface_of(map)) {
  Heatmap painted = map;
  for (size_t cell = 0; cell < footings.size(); ++cell) {
    HeatmapCell& one = painted.cells[cell];
    if (footings[cell] != Footing::floor && (one.state != CellState::has_value || one.is_walled_off))
      one.state = CellState::no_floor;
  }
  image = paint_heatmap(painted, style, layer_pixels_per_cell);
  states = states_in(painted);
  // A slice high above every floor is there to show the air, so it keeps its colours.
  if (axis_of(map.slice.kind) != 1 || std::ranges::count(footings, Footing::floor) == 0) return;
  for (int cell = 0; cell < std::ssize(footings); ++cell) {
    if (footings[cell] != Footing::drop || painted.cells[cell].state != CellState::has_value) continue;
    dim_cell({cell % map.slice.size.x, cell / map.slice.size.x}, image);
    has_dimmed_cells = true;
  }
}

std::vector<Footing> footings_below(const Slice& slice, const Geometry& geometry, const FloorMap& floors) {
  const float deepest_m = axis_of(slice.kind) == 1 ? 3.5F : 30;
  std::vector<Footing> footings;
  for (const std::optional<Vec3>& point : sample_points(slice, geometry)) {
    const auto below = point ? geometry.first_hit(*point, *point - deepest_m * world_up) : std::nullopt;
    footings.push_back(Footing::drop);
    if (below) footings.back() = floors.step_to(below->position) ? Footing::floor : Footing::surface;
  }
  return footings;
}

const HeatmapCell* HeatmapLayer::cell_along(const Ray& ray) const {
  const Slice& slice = map.slice;
  const Vec3 normal = glm::cross(slice.right, slice.down);
  const HeatmapCell* nearest = nullptr;
  float nearest_m = infinity;
  for (size_t half = 0; half < surface.triangles.size(); half += 2) {
    const Triangle& corners = surface.triangles[half];
    const auto point = ray.meet_plane(corners[0], normal);
    if (!point || !bounds_of(corners).grown(1e-3F).contains(*point)) continue;
    const glm::ivec2 cell(glm::floor(slice.place_of(*point)));
    if (!slice.contains(cell) || glm::distance(ray.origin, *point) >= nearest_m) continue;
    nearest_m = glm::distance(ray.origin, *point);
    nearest = &map.cells[slice.offset_of(cell)];
  }
  return nearest;
}

}  // namespace earshot
