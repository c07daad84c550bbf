#include "core/project/project.h"

#include <fmt/format.h>

#include <cmath>
#include <random>
#include <set>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace earshot {
namespace {

ObjectId id_from(uint64_t bits) {
  return fmt::format("{:012x}", bits >> 16);
}

}  // namespace

const BakeVolume* BakeSettings::volume_at(BakeVolumeKind kind, Vec3 point) const {
  const BakeVolume* last = nullptr;
  for (const BakeVolume& volume : volumes) {
    if (volume.kind == kind && volume.box.contains(point)) last = &volume;
  }
  return last;
}

float Path::length_m() const {
  double sum_m = closed ? glm::distance(points.back(), points.front()) : 0;
  for (size_t end = 1; end < points.size(); ++end) sum_m += glm::distance(points[end - 1], points[end]);
  return static_cast<float>(sum_m);
}

double Path::along_m_at(double time_s) const {
  const double whole_m = length_m();
  const double along_m = std::fmod(time_s * speed_m_s, closed ? whole_m : 2 * whole_m);
  return along_m > whole_m ? 2 * whole_m - along_m : along_m;
}

Vec3 Path::position_at(double time_s) const {
  if (!moves()) return points.front();
  const size_t legs = closed ? points.size() : points.size() - 1;
  const auto end_of = [&](size_t leg) { return points[(leg + 1) % points.size()]; };
  double along_m = along_m_at(time_s);
  for (size_t leg = 0; leg < legs; ++leg) {
    const double leg_m = glm::distance(points[leg], end_of(leg));
    if (along_m < leg_m) return glm::mix(points[leg], end_of(leg), static_cast<float>(along_m / leg_m));
    along_m -= leg_m;
  }
  return end_of(legs - 1);
}

Pose Listener::pose_at(double time_s) const {
  if (!path) return {position, yaw_deg};
  // The heading is taken between points slightly behind and ahead, so that the listener turns smoothly at corners.
  constexpr double heading_window_s = 0.4;
  const Vec3 heading =
      path->position_at(time_s + heading_window_s) - path->position_at(std::max(time_s - heading_window_s, 0.0));
  return {path->position_at(time_s), glm::length(Vec2(heading.x, heading.z)) > 1e-4F ? yaw_of(heading) : yaw_deg};
}

std::vector<TurnedBox> door_leaves(const Project& project) {
  std::vector<TurnedBox> leaves;
  for (const Door& door : project.doors) {
    if (door.leaf) leaves.push_back(*door.leaf);
  }
  return leaves;
}

ObjectId new_object_id() {
  std::random_device device;
  return id_from(uint64_t{device()} << 32 | device());
}

void give_missing_ids(Project& project) {
  std::set<ObjectId> taken;
  std::map<std::string, uint64_t> attempts;
  const auto claim = [&](ObjectId& id, const std::string& name) {
    while (id.empty() || !taken.insert(id).second) id = id_from(hash_bytes(name, attempts[name]++));
  };
  for (MeshReference& mesh : project.meshes) claim(mesh.id, "mesh " + path_to_utf8(mesh.file.filename()));
  for (PartRule& rule : project.part_rules) claim(rule.id, "parts " + rule.title());
  for (BakeVolume& volume : project.bake.volumes) claim(volume.id, "bake volume " + volume.name);
  for (Listener& listener : project.listeners) claim(listener.id, "listener " + listener.name);
  for (Source& source : project.sources) claim(source.id, "source " + source.name);
  for (Volume& volume : project.volumes) claim(volume.id, "volume " + volume.name);
  for (Door& door : project.doors) claim(door.id, "door " + door.name);
  for_each_soundscape_list(project.soundscape, [&](auto& objects) {
    for (auto& object : objects) claim(object.id, "soundscape " + object.name);
  });
  for (RoomEdit& edit : project.room_edits) claim(edit.id, "room edit " + edit.name);
  for (Bookmark& bookmark : project.bookmarks) claim(bookmark.id, "bookmark " + bookmark.name);
  for (Expectation& expectation : project.expectations) claim(expectation.id, "expectation " + expectation.name);
  for (Acceptance& acceptance : project.accepted) claim(acceptance.id, "accepted " + acceptance.check);
  for (ExportPreset& preset : project.exports)
    claim(preset.id, "export " + std::string(export_target_names.of(preset.target)));
}

Vec3 Cone::axis() const {
  return facing(yaw_deg) * std::cos(glm::radians(pitch_deg)) + world_up * std::sin(glm::radians(pitch_deg));
}

std::string PartRule::title() const {
  std::string text = match;
  const auto add = [&](const std::string& words) { text += (text.empty() ? "" : ", ") + words; };
  if (match_flag) add(match_flag == PartFlag::hidden ? "hidden parts" : "lower levels of detail");
  if (!match_material.empty()) add("material " + match_material);
  return text;
}

}  // namespace earshot
