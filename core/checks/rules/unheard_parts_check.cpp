#include <fmt/format.h>

#include "core/checks/checks.h"

namespace earshot {
namespace {

Finding finding_with_rule(const Inspection& inspection, PartRule rule, std::string message) {
  rule.use = MeshUse::left_out;
  return {.topic = rule.title(),
          .position = inspection.geometry.bounds().center(),
          .message = std::move(message),
          .advice = "Leave it out if the game does not have it, or accept this finding.",
          .fix = Fix{"Leave out " + rule.title(), [rule](Project& project) {
                       // The rule comes first, so that the rules that the user wrote still override it.
                       project.part_rules.insert(project.part_rules.begin(), rule)->id = new_object_id();
                     }}};
}

}  // namespace

/// A new project has rules for these, but a mesh may gain them later. What a rule keeps on purpose is not reported.
Findings check_unheard_parts(Inspection& inspection) {
  const Level& level = *inspection.subject.scene.level;
  const std::vector<PartRule>& rules = inspection.project.part_rules;
  Findings findings;
  for (const PartFlag flag : part_flag_names.all()) {
    std::vector<std::string> paths;
    bool has_other_solid = false;
    for (const PlacedMeshes::Part& placed : level.parts) {
      if (placed.use != MeshUse::solid) continue;
      const auto keeps = [&](const PartRule& rule) {
        return rule.use == MeshUse::solid && matches_part(rule, placed.part);
      };
      has_other_solid |= !placed.part.flags.has(flag);
      if (placed.part.flags.has(flag) && std::ranges::none_of(rules, keeps)) paths.push_back(placed.part.path);
    }
    if (paths.empty() || !has_other_solid) continue;
    const PartRule rule{.match_flag = flag};
    findings.push_back(finding_with_rule(
        inspection, rule, as_sentence(fmt::format("{} block sound ({})", rule.title(), list_part_names(paths)))));
  }
  for (const std::string& name : level.mesh.material_names) {
    const auto keeps = [&](const PartRule& rule) {
      return rule.use == MeshUse::solid && !rule.match_material.empty() && matches_material(rule, name);
    };
    if (level.mesh.material_names.size() == 1 || !is_tool_material(name, level.look_of(name)) ||
        std::ranges::any_of(rules, keeps))
      continue;
    findings.push_back(finding_with_rule(inspection, {.match_material = name},
                                         fmt::format("Faces with the tool material \"{}\" block sound.", name)));
  }
  return findings;
}

}  // namespace earshot
