#include "core/level/part_rules.h"

#include <fmt/format.h>

#include <set>

namespace earshot {
namespace {

/// The tool textures of the Quake, Half-Life, Source and Cube families, which are tools in any folder.
constexpr std::array tool_names{"sky",           "skybox",       "skybox2d",    "trigger",    "aaatrigger",
                                "clip",          "playerclip",   "player_clip", "npcclip",    "botclip",
                                "monsterclip",   "monster_clip", "weapclip",    "weaponclip", "fullclip",
                                "full_clip",     "grenadeclip",  "hint",        "hintskip",   "areaportal",
                                "clusterportal", "visportal",    "antiportal",  "donotenter", "lightgrid"};
/// These names mean a tool only in a folder of tools.
constexpr std::array names_in_tool_folders{"skip",           "origin",  "fog",        "nodrop",    "occluder",
                                           "ladder",         "cushion", "blocklight", "block_los", "invisible",
                                           "invisibleladder"};

bool is_tool_texture(std::string_view written) {
  std::string path = ascii_lowercase(written.substr(0, written.rfind('.')));
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with("skies/") || path.find("/skies/") != std::string::npos) return true;
  std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  bool is_among_tools = matches_pattern(path, "*common/*") || matches_pattern(path, "*tools/*");
  // Some exporters write the folder as part of the name.
  for (const std::string_view folder : {"common_", "tools_", "tools"}) {
    if (!name.starts_with(folder)) continue;
    name.remove_prefix(folder.size());
    is_among_tools = true;
  }
  name = name.substr(0, name.find_last_not_of("0123456789_") + 1);
  return std::ranges::count(tool_names, name) > 0 ||
         (is_among_tools && std::ranges::count(names_in_tool_folders, name) > 0);
}

/// The triangles of one part that have one material.
struct Piece {
  const MeshPart* part;
  const MeshFile* file;
  uint32_t material;

  [[nodiscard]] const std::string& material_name() const { return file->mesh.material_names[material]; }
  [[nodiscard]] bool meets(const PartRule& rule) const {
    return matches_part(rule, *part) && matches_material(rule, material_name());
  }
};

std::vector<Piece> pieces_of(const MeshFiles& files) {
  std::vector<Piece> pieces;
  for (const auto& [name, file] : files) {
    auto first = file.mesh.triangle_materials.begin();
    for (const MeshPart& part : file.parts) {
      for (const uint32_t material : std::set(first, first + part.triangle_count))
        pieces.push_back({&part, &file, material});
      first += part.triangle_count;
    }
  }
  return pieces;
}

}  // namespace

bool matches_part(const PartRule& rule, const MeshPart& part) {
  if (rule.match_flag && !part.flags.has(*rule.match_flag)) return false;
  return (rule.match.empty() && (rule.match_flag || !rule.match_material.empty())) || part.matches(rule.match);
}

bool matches_material(const PartRule& rule, std::string_view material) {
  return rule.match_material.empty() || matches_pattern(material, rule.match_material);
}

bool is_tool_material(std::string_view name, const MaterialLook& look) {
  return is_tool_texture(name) || is_tool_texture(look.texture);
}

std::vector<PartRule> suggested_part_rules(const MeshFiles& files) {
  std::vector<Piece> left = pieces_of(files);
  std::vector<PartRule> rules;
  const auto suggest = [&](PartRule rule) {
    const auto is_caught = [&](const Piece& piece) { return piece.meets(rule); };
    if (std::ranges::none_of(left, is_caught) || std::ranges::all_of(left, is_caught)) return;
    std::erase_if(left, is_caught);
    rule.use = MeshUse::left_out;
    rules.push_back(rule);
  };
  for (const char* pattern : unheard_name_patterns) {
    if (std::ranges::any_of(left, [&](const Piece& piece) { return matches_pattern(piece.part->own_name(), pattern); }))
      suggest({pattern});
  }
  for (const PartFlag flag : {PartFlag::lower_detail, PartFlag::hidden}) suggest({.match_flag = flag});
  std::set<std::string> tools;
  for (const auto& [name, file] : files) {
    for (size_t material = 0; material < file.looks.size(); ++material) {
      if (is_tool_material(file.mesh.material_names[material], file.looks[material]))
        tools.insert(file.mesh.material_names[material]);
    }
  }
  for (const std::string& tool : tools) suggest({.match_material = tool});
  return rules;
}

std::string describe_suggested_rule(const PartRule& rule, const MeshFiles& files) {
  if (!rule.match_material.empty())
    return fmt::format("faces with the tool material {} are left out", rule.match_material);
  if (!rule.match_flag) return fmt::format("parts named {} are left out", rule.match);
  std::vector<std::string> paths;
  for (const auto& [name, file] : files) {
    for (const MeshPart& part : file.parts) {
      if (matches_part(rule, part)) paths.push_back(part.path);
    }
  }
  return fmt::format("{} are left out ({})", rule.title(), list_part_names(paths));
}

}  // namespace earshot
