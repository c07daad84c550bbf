#pragma once

#include "core/project/soundscape_data.h"

namespace earshot {

/// Sums over some people.
struct Headcount {
  double people = 0;
  glm::dvec3 positions{0};
  ByEnum<Group, double, 4> groups;
  double queueing = 0;
  double happiness = 0;

  static Headcount of(const Person& person);
  void add(const Headcount& other, double weight);
};

/// People, counted by where they stand. It has the same number of cells however many they are, and wherever.
class CrowdGrid {
 public:
  static constexpr int cells_per_side = 120;
  static constexpr int cell_count = cells_per_side * cells_per_side;

  explicit CrowdGrid(const Box& bounds);

  /// Outside the bounds, they count in the nearest cell.
  void add(const Person& person) { cells_[cell_at(person.position)].add(Headcount::of(person), 1); }
  void remove(const Person& person) { cells_[cell_at(person.position)].add(Headcount::of(person), -1); }

  [[nodiscard]] const Headcount& cell(int number) const { return cells_[number]; }
  [[nodiscard]] float cell_m() const { return cell_m_; }
  /// At the height of the people in it.
  [[nodiscard]] Vec3 middle_of(int number) const;

 private:
  [[nodiscard]] int cell_at(Vec3 point) const;

  Vec3 origin_;
  float cell_m_;
  std::vector<Headcount> cells_;
};

}  // namespace earshot
