#include "core/soundscape/crowd_grid.h"

namespace earshot {

Headcount Headcount::of(const Person& person) {
  Headcount one{1, person.position, {}, person.is_queueing ? 1.0 : 0.0, person.happiness};
  one.groups[person.group] = 1;
  return one;
}

void Headcount::add(const Headcount& other, double weight) {
  people += weight * other.people;
  positions += weight * other.positions;
  for (const Group group : group_names.all()) groups[group] += weight * other.groups[group];
  queueing += weight * other.queueing;
  happiness += weight * other.happiness;
}

CrowdGrid::CrowdGrid(const Box& bounds)
    : origin_(bounds.min),
      cell_m_(std::max({bounds.size().x, bounds.size().z, 0.5F * cells_per_side}) / cells_per_side),
      cells_(cell_count) {}

int CrowdGrid::cell_at(Vec3 point) const {
  const Int3 cell(glm::clamp((point - origin_) / cell_m_, 0.0F, cells_per_side - 1.0F));
  return cell.z * cells_per_side + cell.x;
}

Vec3 CrowdGrid::middle_of(int number) const {
  const int row = number / cells_per_side;
  Vec3 middle = origin_ + cell_m_ * Vec3(number % cells_per_side + 0.5, 0, row + 0.5);
  middle.y = static_cast<float>(cells_[number].positions.y / std::max(cells_[number].people, 1.0));
  return middle;
}

}  // namespace earshot
