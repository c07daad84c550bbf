#pragma once

#include "core/level/mesh_file.h"

namespace earshot {

using MeshFiles = std::map<std::filesystem::path, MeshFile>;

/// The names of collision hulls, sky boxes, triggers and lower levels of detail. They count only as a part's own name,
/// because a group may have any name.
inline constexpr std::array unheard_name_patterns{
    "UCX_*",     "UBX_*",  "USP_*",  "UCP_*",  "*-colonly", "*-convcolonly", "*sky*box*", "*sky*dome*", "*sky*sphere*",
    "*trigger*", "*_LOD1", "*_LOD2", "*_LOD3", "*_LOD4",    "*_LOD5",        "*_LOD6",    "*_LOD7"};

/// Returns whether the part meets the rule's conditions on names and flags.
bool matches_part(const PartRule& rule, const MeshPart& part);
/// Returns whether a material of a mesh file meets the rule's condition on materials.
bool matches_material(const PartRule& rule, std::string_view material);

/// Returns whether the material is one that a brush editor puts on sky, triggers, clip brushes and compiler hints.
/// Those that it puts on unseen faces of real walls, such as caulk and nodraw, do not count.
bool is_tool_material(std::string_view name, const MaterialLook& look);

/// Returns rules that leave out what has no acoustic role: hidden parts, lower levels of detail, collision hulls,
/// triggers, sky boxes and tool materials. A rule is suggested only if it matches something and leaves something else.
std::vector<PartRule> suggested_part_rules(const MeshFiles& files);

/// Returns a sentence without its full stop, such as "parts named UCX_* are left out", for a suggested rule.
std::string describe_suggested_rule(const PartRule& rule, const MeshFiles& files);

}  // namespace earshot
