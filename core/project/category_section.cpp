#include "core/project/project_sections.h"

namespace earshot {
namespace {

CurvePoint read_curve_point(const JsonField& field, const Curve& curve) {
  if (!field.json().is_array() || field.json().size() < 2 || field.json().size() > 3) {
    field.fail_expecting("a point, [x, y] or [x, y, shape]");
  }
  const std::vector<JsonField> parts = field.items();
  const Span across = axis_of(curve.input).allowed;
  const Span up = axis_of(curve.output).allowed;
  const CurvePoint point{parts[0].number(across.low, across.high), parts[1].number(up.low, up.high),
                         parts.size() == 3 ? parts[2].one_of(segment_shape_names) : SegmentShape::linear};
  if (!curve.points.empty() && point.x <= curve.points.back().x) {
    field.fail(
        point.x == curve.points.back().x
            ? fmt::format("the input {} is repeated; for a jump, give the point before it the shape \"step\"", point.x)
            : fmt::format("the points are not sorted: {} comes after {}", point.x, curve.points.back().x));
  }
  return point;
}

Category read_category(JsonField& object, const ReadContext& context) {
  Category category{object.text_or_empty("inherits"),
                    object.list("curves", [&](JsonField& curve) { return read_curve(curve, context); })};
  for (const Setting setting : setting_names.all()) {
    if (const auto value = object.find(std::string(setting_names.of(setting)))) {
      category.settings[setting] = value->number(0, info_of(setting).highest);
    }
  }
  for (const Gap gap : gap_names.all()) {
    if (const auto value = object.find(std::string(gap_names.of(gap)))) {
      category.fallbacks[gap] = value->one_of(fallback_names);
    }
  }
  category.unknown = object.unknown_keys(context.warnings);
  return category;
}

}  // namespace

Curve read_curve(JsonField& object, const ReadContext& context) {
  Curve curve{.input = object.at("input").one_of(curve_input_names),
              .output = object.at("output").one_of(curve_output_names),
              .off = object.boolean_or("off", false)};
  for (const JsonField& point : object.at("points").items()) curve.points.push_back(read_curve_point(point, curve));
  if (curve.points.empty()) object.at("points").fail("a curve needs at least one point");
  curve.unknown = object.unknown_keys(context.warnings);
  return curve;
}

Json write_curve(const Curve& curve) {
  Json object{{"input", curve_input_names.of(curve.input)}, {"output", curve_output_names.of(curve.output)}};
  object["points"] = write_list(curve.points, [](const CurvePoint& point) {
    Json parts = list_to_json(std::array{point.x, point.y});
    if (point.shape != SegmentShape::linear) parts.push_back(segment_shape_names.of(point.shape));
    return parts;
  });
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
  object["curves"] = write_list(category.curves, write_curve);
  return with_unknown(object, category.unknown);
}

}  // namespace earshot
