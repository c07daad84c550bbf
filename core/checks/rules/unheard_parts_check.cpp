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

/// Reports the solid parts whose name or flag says that they have no acoustic role. Each is reported once.
Findings unheard_solid_parts(const Inspection& inspection) {
  std::vector<const MeshPart*> solid;
  for (const PlacedMeshes::Part& placed : inspection.subject.scene.level->parts) {
    if (placed.use == MeshUse::solid) solid.push_back(&placed.part);
  }
  Findings findings;
  const auto report = [&](const PartRule& rule, const std::string& subject) {
    const auto is_caught = [&](const MeshPart* part) { return matches_part(rule, *part); };
    if (std::ranges::all_of(solid, is_caught)) return;
    std::vector<std::string> paths;
    for (const MeshPart* part : solid) {
      if (!is_caught(part)) continue;
      const auto keeps = [&](const PartRule& own) { return own.use == MeshUse::solid && matches_part(own, *part); };
      if (std::ranges::none_of(inspection.project.part_rules, keeps)) paths.push_back(part->path);
    }
    if (paths.empty()) return;
    std::erase_if(solid, is_caught);
    findings.push_back(finding_with_rule(
        inspection, rule, as_sentence(fmt::format("{} block sound ({})", subject, list_part_names(paths)))));
  };
  for (const char* pattern : unheard_name_patterns) {
    if (std::ranges::any_of(solid, [&](const MeshPart* part) { return matches_pattern(part->own_name(), pattern); }))
      report({pattern}, fmt::format("parts named {}", pattern));
  }
  for (const PartFlag flag : part_flag_names.all()) {
    const PartRule rule{.match_flag = flag};
    report(rule, rule.title());
  }
  return findings;
}

}  // namespace

/// A new project has rules for these, but a mesh may gain them later. What a rule keeps on purpose is not reported.
Findings check_unheard_parts(Inspection& inspection) {
  const Level& level = *inspection.subject.scene.level;
  const std::vector<PartRule>& rules = inspection.project.part_rules;
  Findings findings = unheard_solid_parts(inspection);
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
