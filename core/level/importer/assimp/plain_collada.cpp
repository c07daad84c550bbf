#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "core/level/importer/assimp/plain_files.h"

namespace earshot {
namespace {

using Words = std::vector<std::string>;

Words words_of(const pugi::xml_node& element) {
  std::istringstream text(element.text().get());
  return {std::istream_iterator<std::string>(text), {}};
}

/// Splits a list of indices into corners, each of which has one index for each of the primitive's inputs.
Words corners_of(const pugi::xml_node& list, size_t stride) {
  const Words indices = words_of(list);
  Words corners(indices.size() / stride);
  for (size_t index = 0; index < corners.size() * stride; ++index) corners[index / stride] += indices[index] + ' ';
  return corners;
}

/// Returns a polygon and its holes as one ring, in which each hole is joined to the polygon's first corner.
Words ring_with_holes(const pugi::xml_node& polygon, size_t stride) {
  Words ring = corners_of(polygon.child("p"), stride);
  for (const pugi::xml_node& list : polygon.children("h")) {
    const Words hole = corners_of(list, stride);
    if (hole.empty() || ring.empty()) continue;
    ring.push_back(ring.front());
    ring.insert(ring.end(), hole.begin(), hole.end());
    ring.push_back(hole.front());
  }
  return ring;
}

/// Rewrites polygons with holes, triangle fans and triangle strips as plain polygons.
void make_plain_polygons(pugi::xml_node primitive) {
  size_t stride = 1;
  for (const pugi::xml_node& input : primitive.children("input"))
    stride = std::max<size_t>(stride, size_t{input.attribute("offset").as_uint()} + 1);
  const std::string_view type = primitive.name();
  std::vector<Words> polygons;
  for (const pugi::xpath_node& found : primitive.select_nodes("p|ph")) {
    const pugi::xml_node list = found.node();
    const Words corners =
        list.name() == std::string_view("ph") ? ring_with_holes(list, stride) : corners_of(list, stride);
    if (type == "polygons") polygons.push_back(corners);
    for (size_t last = 2; type != "polygons" && last < corners.size(); ++last) {
      polygons.push_back({corners[type == "trifans" ? 0 : last - 2], corners[last - 1], corners[last]});
      if (type == "tristrips" && last % 2 == 1) std::swap(polygons.back()[0], polygons.back()[1]);
    }
    primitive.remove_child(list);
  }
  primitive.set_name("polygons");
  primitive.remove_attribute("count");
  primitive.append_attribute("count") = polygons.size();
  for (const Words& polygon : polygons)
    primitive.append_child("p").text() = fmt::format("{}", fmt::join(polygon, "")).c_str();
}

class ColladaRewriter {
 public:
  ColladaRewriter(pugi::xml_node root, MeshBuilder& builder)
      : root_(root),
        builder_(builder),
        is_from_blender_(
            !root.select_node("asset/contributor/authoring_tool[starts-with(., 'Blender')]").node().empty()) {
    for (const pugi::xpath_node& found : root.select_nodes("//*[@id]"))
      by_url_.emplace(fmt::format("#{}", found.node().attribute("id").value()), found.node());
  }

  void rewrite() {
    for (const pugi::xpath_node& unit : root_.select_nodes("//unit/@meter")) {
      std::string metres = unit.attribute().value();
      std::ranges::replace(metres, ',', '.');
      unit.attribute().set_value(metres.c_str());
    }
    for (const pugi::xpath_node& found : root_.select_nodes("//mesh/polygons[ph]|//mesh/trifans|//mesh/tristrips"))
      make_plain_polygons(found.node());
    for (const pugi::xpath_node& found : root_.select_nodes("library_controllers/controller/morph"))
      apply_morph(found.node());
    for (const pugi::xpath_node& found : root_.select_nodes("//node")) check_node(found.node());
    rename_bound_symbols();
    for (const pugi::xpath_node& found :
         root_.select_nodes("library_animations|library_animation_clips|library_controllers/controller[morph]"))
      found.node().parent().remove_child(found.node());
  }

 private:
  [[nodiscard]] pugi::xml_node linked(const std::string& url) const {
    const auto found = by_url_.find(url);
    return found != by_url_.end() ? found->second : pugi::xml_node();
  }

  /// Returns the array that an input of `element` leads to.
  [[nodiscard]] pugi::xml_node array_of(const pugi::xml_node& element, const char* semantic) const {
    return linked(element.find_child_by_attribute("input", "semantic", semantic).attribute("source").value())
        .find_child([](const pugi::xml_node& child) { return std::string_view(child.name()).ends_with("_array"); });
  }

  [[nodiscard]] pugi::xml_node positions_of(const std::string& geometry_url) const {
    return array_of(linked(geometry_url).child("mesh").child("vertices"), "POSITION");
  }

  /// Moves the vertices of the morph's base mesh, and points the users of the morph to that mesh.
  void apply_morph(const pugi::xml_node& morph) {
    const std::string base_url = morph.attribute("source").value();
    const Words targets = words_of(array_of(morph.child("targets"), "MORPH_TARGET"));
    const Words weights = words_of(array_of(morph.child("targets"), "MORPH_WEIGHT"));
    const double base_share = morph.attribute("method").value() == std::string_view("RELATIVE") ? 0 : 1;
    const Words base = words_of(positions_of(base_url));
    Words morphed = base;
    const auto value = [](const std::string& word) { return parse_number(word).value_or(0); };
    for (size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
      const double weight = value(weights[target]);
      const Words moved = weight != 0 ? words_of(positions_of('#' + targets[target])) : Words();
      for (size_t number = 0; number < std::min(base.size(), moved.size()); ++number) {
        morphed[number] = fmt::format(
            "{}", value(morphed[number]) + weight * (value(moved[number]) - base_share * value(base[number])));
      }
    }
    positions_of(base_url).text() = fmt::format("{}", fmt::join(morphed, " ")).c_str();
    for (const pugi::xpath_node& user : root_.select_nodes("//skin/@source|//instance_controller/@url")) {
      if (linked(user.attribute().value()) != morph.parent()) continue;
      user.attribute().set_value(base_url.c_str());
      if (user.parent().name() != std::string_view("skin")) user.parent().set_name("instance_geometry");
    }
  }

  /// Blender binds an instance's own materials to symbols that its mesh does not have. Those bindings are given, in
  /// order, to the symbols that have none.
  static void match_symbols(const pugi::xml_node& instance, const pugi::xml_node& geometry) {
    Words unbound;
    for (const pugi::xpath_node& found : geometry.select_nodes("mesh/*/@material")) {
      if (std::ranges::count(unbound, found.attribute().value()) == 0) unbound.emplace_back(found.attribute().value());
    }
    std::vector<pugi::xml_attribute> unused;
    for (const pugi::xpath_node& found : instance.select_nodes("bind_material/*/instance_material/@symbol")) {
      if (std::erase(unbound, found.attribute().value()) == 0) unused.push_back(found.attribute());
    }
    for (size_t one = 0; one < std::min(unused.size(), unbound.size()); ++one)
      unused[one].set_value(unbound[one].c_str());
  }

  /// Assimp ignores the binding of a symbol that is also a material's id, so the symbols of bound meshes are renamed.
  void rename_bound_symbols() {
    const auto rename = [](const pugi::xpath_node_set& symbols) {
      for (const pugi::xpath_node& found : symbols)
        found.attribute() = fmt::format("${}", found.attribute().value()).c_str();
    };
    rename(root_.select_nodes("//instance_material/@symbol"));
    for (const pugi::xml_node& geometry : bound_meshes_) rename(geometry.select_nodes("mesh/*/@material"));
  }

  void check_node(pugi::xml_node node) {
    const std::string name = node.attribute("name").as_string(node.attribute("id").value());
    for (const pugi::xpath_node& found : node.select_nodes("instance_geometry|instance_controller|instance_node")) {
      const pugi::xml_node target = linked(found.node().attribute("url").value());
      if (!target.child("brep").empty())
        builder_.warn_about(name, "a free-form surface is left out; export it as polygons");
      if (!target.child("skin").empty() && is_from_blender_)
        builder_.warn_about(name,
                            "Blender's Collada loses a skin's pose and may misplace it; export it as FBX or glTF");
      if (target.empty()) {
        builder_.warn_about(name, "a mesh that is missing, or is in another file, is left out");
        node.remove_child(found.node());
      } else if (!found.node().select_node("bind_material/*/instance_material").node().empty()) {
        const pugi::xml_node geometry =
            target.child("skin").empty() ? target : linked(target.child("skin").attribute("source").value());
        match_symbols(found.node(), geometry);
        bound_meshes_.insert(geometry);
      }
    }
    if (!node.child("skew").empty()) builder_.warn_about(name, "a skew is ignored; export transforms as matrices");
    if (!node.select_node("asset/unit|asset/up_axis").node().empty())
      builder_.warn_about(name, "an object's own unit and up axis are ignored, and the file's are used");
    const std::string_view visibility = node.select_node("extra/technique/visibility").node().text().get();
    if (visibility == "0" || visibility == "false") {
      const std::string marked = node.attribute("name").value() + std::string(hidden_node_suffix);
      node.remove_attribute("name");
      node.append_attribute("name") = marked.c_str();
    }
  }

  pugi::xml_node root_;
  MeshBuilder& builder_;
  bool is_from_blender_;
  std::map<std::string, pugi::xml_node> by_url_;
  std::set<pugi::xml_node> bound_meshes_;
};

}  // namespace

std::string plain_collada(std::string text, MeshBuilder& builder) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(
      text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    throw Error(fmt::format("is cut short or is not valid XML: {} at byte {}; copy or export it again",
                            ascii_lowercase(parsed.description()), parsed.offset));
  }
  const pugi::xml_node root = document.child("COLLADA");
  if (!root) throw Error("is XML, but not Collada; check its extension, or export it again");
  if (!root.select_node("library_geometries/geometry/mesh"))
    throw Error("has no triangles; export the level's meshes as polygons");
  if (!root.select_node("scene/instance_visual_scene"))
    throw Error("has meshes, but no scene that places them; export the whole scene");
  ColladaRewriter(root, builder).rewrite();
  std::ostringstream plain;
  document.save(plain, "", pugi::format_raw | pugi::format_no_declaration, pugi::encoding_utf8);
  return std::move(plain).str();
}

}  // namespace earshot
