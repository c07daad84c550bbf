// Changes to categories, curves and states.
#pragma once

#include "core/project/library.h"

namespace earshot {

/// Returns whether `name` is a built-in name in `table`, or is defined there by the project or by a library.
template <typename Table>
bool is_taken(const Project& project, Table Tuning::*table, const std::string& name) {
  return (std::is_same_v<Table, Categories> && (name == default_category || name == physical_category)) ||
         (std::is_same_v<Table, Buses> && name == master_bus) ||
         (std::is_same_v<Table, ReverbSets> && built_in_reverb_sets().contains(name)) ||
         find_entry(project, table, name) != nullptr;
}

/// Adds `entry` to `table` and returns its name, which is `wanted` with a number appended if that is taken.
template <typename Table>
std::string add_entry(Project& project, Table Tuning::*table, const std::string& wanted,
                      const typename Table::mapped_type& entry) {
  std::string name = wanted;
  for (int number = 2; is_taken(project, table, name); ++number) name = wanted + " " + std::to_string(number);
  (project.tuning.*table)[name] = entry;
  return name;
}

/// Renames an entry without updating references to it. Throws if the new name is empty or taken.
template <typename Table>
void rename_entry(Project& project, Table Tuning::*table, const std::string& from, const std::string& to) {
  if (to.empty() || is_taken(project, table, to)) throw Error("the name \"" + to + "\" is empty or taken");
  (project.tuning.*table)[to] = own_entry(project, table, from);
  (project.tuning.*table).erase(from);
}

/// Copies the design from one project to another: the categories, game states, override volumes, doors, wall echoes and
/// reverb sets.
void copy_design(const Project& from, Project& to);

/// Each of these two functions renames an entry and updates every reference to it in the project. They throw if the new
/// name is empty or taken.
void rename_category(Project& project, const std::string& from, const std::string& to);
void rename_state(Project& project, const std::string& from, const std::string& to);

/// Each of these two functions adds an entry and returns its name, which is `wanted` with a number appended if that is
/// taken. A new category inherits from `default`.
std::string add_category(Project& project, const std::string& wanted);
std::string add_state(Project& project, const std::string& wanted);

/// Each of these two functions describes one object that uses the entry, such as `the source "radio"`, or returns an
/// empty string if the entry is unused.
std::string user_of_category(const Project& project, const std::string& name);
std::string user_of_state(const Project& project, const std::string& name);

/// Returns a category's curve for editing. `number` is an index into FullCategory::curves, which includes inherited
/// curves. An inherited curve is first copied into the category itself.
Curve& own_curve(Project& project, const std::string& category, size_t number);

/// Adds `curve` to a category, replacing the category's own curves that have the same input and output.
void put_curve(Project& project, const std::string& category, const Curve& curve);

/// Returns a two-point curve that leaves the sound roughly unchanged, as the starting point for a new curve.
Curve starting_curve(CurveInput input, CurveOutput output);

/// Moves the point at index `point` to `place`. The point is rounded to the decimals of the axes, and stays between its
/// neighbours.
void move_curve_point(std::vector<CurvePoint>& points, const CurveAxes& axes, size_t point, Vec2 place);
/// Adds a point at `place` and returns its index. Both new segments take the shape of the segment that the point
/// splits.
size_t add_curve_point(std::vector<CurvePoint>& points, const CurveAxes& axes, Vec2 place);

std::string curve_to_text(const Curve& curve);
/// Parses a curve. Throws if `text` is not in the format of curve_to_text().
Curve curve_from_text(std::string_view text);

}  // namespace earshot
