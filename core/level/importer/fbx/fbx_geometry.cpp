#include "core/level/importer/fbx/fbx_geometry.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/error.h"

namespace earshot {
namespace {

std::vector<Vec3> points_in(const FbxRecord& record) {
  const std::vector<double>& numbers = record["Vertices"].array;
  std::vector<Vec3> points(numbers.size() / 3);
  for (size_t point = 0; point < points.size(); ++point) points[point] = glm::make_vec3(&numbers[3 * point]);
  return points;
}

void add_offsets(const FbxObject& target, double weight, std::vector<Vec3>& points) {
  const std::vector<Vec3> offsets = points_in(*target.record);
  const std::vector<double>& indices = (*target.record)["Indexes"].array;
  for (size_t offset = 0; weight != 0 && offset < std::min(offsets.size(), indices.size()); ++offset) {
    if (const uint32_t point = index_from(indices[offset]); point < points.size())
      points[point] += static_cast<float>(weight) * offsets[offset];
  }
}

/// Applies one channel of a blend shape. Each of its targets is reached at a percentage, and the mesh itself at 0.
void apply_channel(const FbxObject& channel, std::vector<Vec3>& points) {
  const double percent = channel.properties.number("DeformPercent", (*channel.record)["DeformPercent"].number(0));
  const std::vector<double>& reached_at = (*channel.record)["FullWeights"].array;
  std::map<double, const FbxObject*> targets{{0, nullptr}};
  size_t number = 0;
  for (const FbxObject* target : channel.inputs_of("Geometry", "Shape")) {
    const double at = number < reached_at.size() && std::isfinite(reached_at[number]) ? reached_at[number] : 100;
    targets[at] = target;
    ++number;
  }
  if (targets.size() < 2) return;
  auto upper = targets.upper_bound(percent);
  if (upper == targets.begin()) ++upper;
  if (upper == targets.end()) --upper;
  const auto lower = std::prev(upper);
  const double share = (percent - lower->first) / (upper->first - lower->first);
  if (lower->second != nullptr) add_offsets(*lower->second, 1 - share, points);
  if (upper->second != nullptr) add_offsets(*upper->second, share, points);
}

/// The polygons of one material slot, as ranges of the geometry's corners.
struct SlotPolygons {
  uint32_t slot;
  std::vector<std::span<const uint32_t>> polygons;
};

}  // namespace

Shape read_fbx_shape(const FbxObject& geometry) {
  const FbxRecord& record = *geometry.record;
  Shape shape{points_in(record)};
  for (const FbxObject* blend : geometry.inputs_of("Deformer", "BlendShape")) {
    for (const FbxObject* channel : blend->inputs_of("Deformer")) apply_channel(*channel, shape.points);
  }

  const FbxRecord& layer = record["LayerElementMaterial"];
  const std::vector<double>& slots = layer["Materials"].array;
  const bool is_all_same = layer["MappingInformationType"].text(0) == "AllSame";
  const std::vector<double>& indices = record["PolygonVertexIndex"].array;
  const std::vector<double>& holes = record["LayerElementHole"]["Hole"].array;
  std::vector<uint32_t> corners(indices.size());
  std::vector<SlotPolygons> groups;
  for (size_t corner = 0, first = 0, polygon = 0; corner < indices.size(); ++corner) {
    // The last corner of each polygon is stored with its bits inverted.
    const bool is_last = indices[corner] < 0;
    corners[corner] = index_from(is_last ? -1 - indices[corner] : indices[corner]);
    if (!is_last && corner + 1 < indices.size()) continue;
    const uint32_t slot = slots.empty() ? 0 : index_from(slots[is_all_same ? 0 : std::min(polygon, slots.size() - 1)]);
    auto group = std::ranges::find(groups, slot, &SlotPolygons::slot);
    if (group == groups.end()) group = groups.insert(group, {slot});
    if (polygon >= holes.size() || holes[polygon] == 0)
      group->polygons.emplace_back(&corners[first], corner + 1 - first);
    first = corner + 1;
    ++polygon;
  }
  for (const auto& [slot, polygons] : groups) {
    for (const std::span<const uint32_t> polygon : polygons) shape.add_polygon(polygon, slot);
  }
  return shape;
}

Shape pose_fbx_shape(Shape shape, const FbxObject& skin, const FbxTransform& model,
                     const std::map<const FbxObject*, FbxTransform>& bones) {
  Skin posing(std::move(shape));
  for (const FbxObject* cluster : skin.inputs_of("Deformer", "Cluster")) {
    const FbxRecord& record = *cluster->record;
    const std::vector<const FbxObject*> linked = cluster->inputs_of("Model");
    const std::vector<double>& model_to_bone = record["Transform"].array;
    if (linked.empty() || !bones.contains(linked[0]) || model_to_bone.size() != 16) continue;
    const glm::dmat4 to_file = bones.at(linked[0]).of_model * glm::make_mat4(model_to_bone.data()) * model.geometric;
    const std::vector<double>& points = record["Indexes"].array;
    const std::vector<double>& weights = record["Weights"].array;
    for (size_t point = 0; point < std::min(points.size(), weights.size()); ++point)
      posing.add_weight(index_from(points[point]), weights[point], to_file);
  }
  return std::move(posing).posed(model.of_geometry);
}

}  // namespace earshot
