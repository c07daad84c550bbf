#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/runtime/design_json/design_sections.h"

namespace earshot {
namespace {

CurvePoint read_curve_point(const JsonField& field, Span across, Span up, const std::vector<CurvePoint>& earlier) {
  if (!field.json().is_array() || field.json().size() < 2 || field.json().size() > 3) {
    field.fail_expecting("a point, [x, y] or [x, y, shape]");
  }
  const std::vector<JsonField> parts = field.items();

  const CurvePoint point{parts[0].number(across.low, across.high), parts[1].number(up.low, up.high),
                         parts.size() == 3 ? parts[2].one_of(segment_shape_names) : SegmentShape::linear};
  if (!earlier.empty() && point.x <= earlier.back().x) {
    field.fail(
        point.x == earlier.back().x
            ? fmt::format("the input {} is repeated; for a jump, give the point before it the shape \"step\"", point.x)
            : fmt::format("the points are not sorted: {} comes after {}", point.x, earlier.back().x));
  }
  return point;
}

Category read_category(JsonField& object, const ReadContext& context) {
  Category category{object.text_or_empty("inherits"),
                    object.list("curves", [&](JsonField& curve) { return read_curve(curve, context); })};
  for (const Setting setting : setting_names.all()) {
    if (const auto value = object.find(std::string(setting_names.of(setting)))) {
      category.settings[setting] = value->number(info_of(setting).allowed.low, info_of(setting).allowed.high);
    }
  }
  for (const Gap gap : gap_names.all()) {
    if (const auto value = object.find(std::string(gap_names.of(gap)))) {
      category.fallbacks[gap] = value->one_of(fallback_names);
    }
  }
  if (const auto echo = object.find("echo")) category.echo = echo->one_of(echo_kind_names);
  category.unknown = object.unknown_keys(context.warnings);
  return category;
}

}  // namespace

std::vector<CurvePoint> read_curve_points(const JsonField& list, const CurveAxis& across, const CurveAxis& up) {
  std::vector<CurvePoint> points;
  for (const JsonField& point : list.items())
    points.push_back(read_curve_point(point, across.allowed, up.allowed, points));
  if (points.empty()) list.fail("a curve needs at least one point");
  return points;
}

Json write_curve_points(const std::vector<CurvePoint>& points) {
  return write_list(points, [](const CurvePoint& point) {
    Json parts = list_to_json(std::array{point.x, point.y});
    if (point.shape != SegmentShape::linear) parts.push_back(segment_shape_names.of(point.shape));
    return parts;
  });
}

Curve read_curve(JsonField& object, const ReadContext& context) {
  Curve curve{.input = object.at("input").one_of(curve_input_names),
              .output = object.at("output").one_of(curve_output_names),
              .off = object.boolean_or("off", false)};
  curve.points = read_curve_points(object.at("points"), axis_of(curve.input), axis_of(curve.output));
  curve.unknown = object.unknown_keys(context.warnings);
  return curve;
}

Json write_curve(const Curve& curve) {
  Json object{{"input", curve_input_names.of(curve.input)}, {"output", curve_output_names.of(curve.output)}};
  object["points"] = write_curve_points(curve.points);
  if (curve.off) object["off"] = true;
  return with_unknown(object, curve.unknown);
}

std::string inheritance_loop(const Categories& categories, const std::string& name) {
  const std::vector<std::string> lineage = full_category(categories, name).lineage;
  const auto last = categories.find(lineage.back());
  if (last == categories.end() || last->second.inherits != name) return {};
  return fmt::format("the inheritance is a loop: {} inherits {}", fmt::join(lineage, " inherits "), name);
}

Categories read_categories(JsonField& root, const ReadContext& context) {
  root.limit_size("categories", max_categories);
  Categories categories =
      read_table(root, "categories", [&](JsonField& category) { return read_category(category, context); });
  for (const auto& [name, category] : categories) {
    if (name.empty()) root.at("categories").fail("a category needs a name");
    if (name == physical_category) {
      root.at("categories").at(name).fail("this category is built in and cannot be changed");
    }
    if (const std::string loop = inheritance_loop(categories, name); !loop.empty()) {
      root.at("categories").at(name).at("inherits").fail(loop);
    }
  }
  return categories;
}

Json write_category(const Category& category) {
  Json object = Json::object();
  if (!category.inherits.empty()) object["inherits"] = category.inherits;
  for (const Setting setting : setting_names.all()) {
    if (const auto value = category.settings[setting]) object[std::string(setting_names.of(setting))] = to_json(*value);
  }
  for (const Gap gap : gap_names.all()) {
    if (const auto value = category.fallbacks[gap]) object[std::string(gap_names.of(gap))] = fallback_names.of(*value);
  }
  if (category.echo) object["echo"] = echo_kind_names.of(*category.echo);
  object["curves"] = write_list(category.curves, write_curve);
  return with_unknown(object, category.unknown);
}

}  // namespace earshot
