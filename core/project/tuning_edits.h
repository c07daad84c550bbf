// Changes to categories, curves and states.
#pragma once

#include "core/project/library.h"

namespace earshot {

/// Everything in the project that names it follows. Throws if the new name is empty or taken.
void rename_category(Project& project, const std::string& from, const std::string& to);
void rename_state(Project& project, const std::string& from, const std::string& to);

/// Each returns the name, which has a number if `wanted` was taken. A category starts by inheriting `default`.
std::string add_category(Project& project, const std::string& wanted);
std::string add_state(Project& project, const std::string& wanted);

/// What still needs it, such as `the source "radio"`, or empty.
std::string user_of_category(const Project& project, const std::string& name);
std::string user_of_state(const Project& project, const std::string& name);

/// One of a full category's curves, to be changed. An inherited one is first copied into the category itself.
Curve& own_curve(Project& project, const std::string& category, size_t number);

/// It replaces the category's own curves that map the same.
void put_curve(Project& project, const std::string& category, const Curve& curve);

/// Two points that leave the sound about as it is.
Curve starting_curve(CurveInput input, CurveOutput output);

/// It is rounded to its axes' decimals, and stays between its neighbours.
void move_curve_point(Curve& curve, size_t point, Vec2 place);
/// Returns its number. The two segments that it makes have the shape of the one that it splits.
size_t add_curve_point(Curve& curve, Vec2 place);

std::string curve_to_text(const Curve& curve);
/// Throws unless it is what curve_to_text() gives.
Curve curve_from_text(std::string_view text);

}  // namespace earshot
