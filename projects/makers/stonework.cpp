#include "projects/makers/stonework.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace earshot {
namespace {

IndexBox blocks_in(const Box& box) {
  const Int3 first(glm::round(box.min / Stonework::block_m));
  return {first, glm::max(Int3(glm::round(box.max / Stonework::block_m)) - first, 0)};
}

}  // namespace

Stonework::Stonework(const Box& extent) : extent_(blocks_in(extent)), blocks_(extent_.count(), air) {}

void Stonework::lay(const Box& box, const std::string& material) {
  if (std::ranges::count(materials_, material) == 0) materials_.push_back(material);
  fill(box, static_cast<uint8_t>(std::ranges::find(materials_, material) - materials_.begin()));
}

void Stonework::fill(const Box& box, uint8_t value) {
  blocks_in(box).for_each([&](Int3 block) { blocks_.at(extent_.offset_of(block)) = value; });
}

void Stonework::cut_arch(const Box& box, int through_axis) {
  const int across = 2 - through_axis;
  const int steps = blocks_in(box).size[across] / 2;
  for (int step = 0; step < steps; ++step) {
    Box part = box;
    part.min[across] += block_m * static_cast<float>(step);
    part.max[across] -= block_m * static_cast<float>(step);
    const float from_middle = 1 - static_cast<float>(step + 1) / static_cast<float>(steps);
    part.max.y -= 0.7F * box.size()[across] * std::pow(from_middle, 1.5F);
    cut(part);
  }
}

void Stonework::add_prism(std::vector<Vec3> outline, Vec3 length, const std::string& material) {
  if (glm::dot(area_vector({outline[0], outline[1], outline[2]}), length) > 0) std::ranges::reverse(outline);
  auto& polygons = prisms_[material];
  std::vector<Vec3> far_end;
  for (size_t corner = outline.size(); corner-- > 0;) {
    const Vec3 from = outline[corner];
    const Vec3 to = outline[(corner + 1) % outline.size()];
    polygons.push_back({to, from, from + length, to + length});
    far_end.push_back(from + length);
  }
  polygons.push_back(outline);
  polygons.push_back(far_end);
}

uint8_t Stonework::block_at(Int3 block) const {
  return extent_.contains(block) ? blocks_[extent_.offset_of(block)] : air;
}

void Stonework::add_faces(int axis, int side, Polygons& polygons) const {
  Int3 outward(0);
  outward[axis] = 2 * side - 1;
  std::vector<uint8_t> exposed(blocks_.size());
  extent_.for_each([&](Int3 block) {
    if (block_at(block + outward) == air) exposed[extent_.offset_of(block)] = block_at(block);
  });
  const std::array plane_axes{(axis + 1) % 3, (axis + 2) % 3};
  extent_.for_each([&](Int3 block) {
    const uint8_t material = exposed[extent_.offset_of(block)];
    if (material == air) return;
    IndexBox patch{block, Int3(1)};
    for (const int along : plane_axes) {
      for (bool fits = true; fits; patch.size[along] += fits ? 1 : 0) {
        IndexBox edge = patch;
        edge.origin[along] += std::exchange(edge.size[along], 1);
        edge.for_each(
            [&](Int3 next) { fits &= extent_.contains(next) && exposed[extent_.offset_of(next)] == material; });
      }
    }
    patch.for_each([&](Int3 covered) { exposed[extent_.offset_of(covered)] = air; });

    std::vector<Vec3> corners(4, Vec3(block + side * outward) * block_m);
    for (size_t edge = 0; edge < 2; ++edge) {
      const int along = plane_axes[edge];
      for (const size_t corner : {edge + 1, edge + 2}) {
        corners[corner][along] += static_cast<float>(patch.size[along]) * block_m;
      }
    }
    if (side == 0) std::ranges::reverse(corners);
    polygons[materials_[material]].push_back(corners);
  });
}

std::string Stonework::to_obj() const {
  Polygons polygons = prisms_;
  for (int axis = 0; axis < 3; ++axis) {
    for (int side = 0; side < 2; ++side) add_faces(axis, side, polygons);
  }
  std::map<std::string, size_t> vertex_numbers;
  std::string vertices = "# Made by the program in source/. Metres, Y up.\n";
  std::string faces;
  for (const auto& [material, list] : polygons) {
    faces += fmt::format("g {0}\nusemtl {0}\n", material);
    for (const std::vector<Vec3>& polygon : list) {
      faces += 'f';
      for (const Vec3 corner : polygon) {
        const Vec3 rounded = round_to(corner, 1000);
        const auto [entry, is_new] = vertex_numbers.try_emplace(
            fmt::format("v {:g} {:g} {:g}\n", rounded.x, rounded.y, rounded.z), vertex_numbers.size() + 1);
        if (is_new) vertices += entry->first;
        faces += fmt::format(" {}", entry->second);
      }
      faces += '\n';
    }
  }
  return vertices + faces;
}

}  // namespace earshot
