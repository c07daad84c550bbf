#include "core/level/materials.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/project/library.h"

namespace earshot {
namespace {

constexpr float fallback_absorption = 0.1F;

OctaveAbsorption flat_absorption(float value) {
  OctaveAbsorption absorption{};
  absorption.fill(value);
  return absorption;
}

/// Splits a name into lower-case words, at every non-letter and at camel-case boundaries.
std::vector<std::string> words_in(std::string_view name) {
  const auto is_upper = [&](size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
  const auto is_lower = [&](size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
  std::vector<std::string> words;
  for (size_t start = 0; start < name.size();) {
    size_t end = start;
    while (is_upper(end) && (end == start || !is_lower(end + 1))) ++end;
    while (is_lower(end)) ++end;
    if (end > start) words.push_back(ascii_lowercase(name.substr(start, end - start)));
    start = std::max(end, start + 1);
  }
  return words;
}

/// Returns 1 if `words` contains the wanted word or its plural, less if the wanted word is only the prefix or suffix of
/// a longer one ("brickwall"), and otherwise 0.
float word_match(const std::string& wanted, std::span<const std::string> words) {
  constexpr size_t shortest_part = 5;
  float best = 0;
  for (const std::string& word : words) {
    if (word == wanted || word == wanted + 's') return 1;
    if (wanted.size() >= shortest_part && (word.starts_with(wanted) || word.ends_with(wanted))) best = 0.6F;
  }
  return best;
}

/// Returns the number of words in the material's best-matching phrase, reduced for words that match only in part.
float match_score(const LibraryMaterial& material, std::span<const std::string> words) {
  float best = 0;
  for (const std::string& phrase : material.words) {
    const std::vector<std::string> wanted = words_in(phrase);
    auto score = static_cast<float>(wanted.size());
    for (const std::string& word : wanted) score *= word_match(word, words);
    best = std::max(best, score);
  }
  return best;
}

std::vector<LibraryMaterial> own_materials_of(const Project& project) {
  std::vector<LibraryMaterial> known;
  for (const auto& [name, material] : all_entries(project, &Tuning::custom_materials)) {
    known.push_back({name, material.absorption, {}, material.words, material.scattering, material.loss_db});
    known.back().words.push_back(name);
  }
  return known;
}

const LibraryMaterial* find_material(std::span<const LibraryMaterial> known, std::string_view name) {
  auto found = std::ranges::find(known, name, &LibraryMaterial::name);
  if (const std::vector<std::string> words = words_in(name); found == known.end() && !words.empty()) {
    found = std::ranges::find_if(known, [&](const LibraryMaterial& entry) { return words_in(entry.name) == words; });
  }
  return found != known.end() ? &*found : nullptr;
}

AcousticMaterial material_from(const LibraryMaterial& entry, MaterialOrigin origin, float confidence) {
  return {entry.name, entry.absorption, origin, confidence, entry.scattering, entry.loss_db};
}

AcousticMaterial best_guess(std::string_view level_name, std::span<const LibraryMaterial> known) {
  if (const LibraryMaterial* same = find_material(known, level_name)) {
    return material_from(*same, MaterialOrigin::guessed, 1);
  }
  const std::vector<std::string> words = words_in(level_name);
  AcousticMaterial guess{"default", flat_absorption(fallback_absorption)};
  float best = 0;
  for (const LibraryMaterial& material : known) {
    const float score = match_score(material, words);
    if (score > best) {
      best = score;
      guess = material_from(material, MaterialOrigin::guessed, 0.9F * std::min(score, 1.0F));
    } else if (score == best) {
      guess.confidence /= 2;  // The name suggests two materials equally.
    }
  }
  return guess;
}

/// Returns a pointer to the mesh's or part rule's material override that has this name in the level, or null.
template <typename AnyProject>
auto* override_named(AnyProject& project, const std::string& level_name) {
  decltype(&project.meshes.front().material) choice = nullptr;
  for (const auto& [id, name] : material_override_names(project)) {
    if (name != level_name) continue;
    auto* mesh = find_object(project.meshes, id);
    choice = mesh != nullptr ? &mesh->material : &find_object(project.part_rules, id)->material;
  }
  return choice;
}

std::optional<MaterialChoice> choice_for(const std::string& level_name, const MaterialClues& clues,
                                         const Project& project) {
  if (const auto* choice = override_named(project, level_name)) return *choice;
  const MaterialChoice* choice = find_entry(project, &Tuning::materials, level_name);
  // Projects of format 1 know all unnamed materials by the default material's name.
  if (choice == nullptr && clues.look.is_unnamed)
    choice = find_entry(project, &Tuning::materials, std::string(default_material_name));
  return choice != nullptr ? std::optional(*choice) : std::nullopt;
}

/// Guesses from a name other than the material's own. `trust` lowers the confidence.
AcousticMaterial guess_from(ClueKind kind, const std::string& name, float trust, const Project& project) {
  AcousticMaterial guess = guess_material(kind == ClueKind::texture ? name.substr(0, name.rfind('.')) : name, project);
  if (guess.origin != MaterialOrigin::guessed) return guess;
  guess.confidence *= trust;
  guess.clue_kind = kind;
  guess.clue = name;
  return guess;
}

/// Returns the material that the names of parts suggest for more than half of the area, if there is one. A material
/// that covers a whole building is therefore not taken for glass because of its windows.
std::optional<AcousticMaterial> guess_from_users(std::span<const MaterialClues::User> users, const Project& project) {
  constexpr float trust = 0.7F;
  std::map<std::string, std::pair<AcousticMaterial, float>> votes;
  for (const auto& [part_name, mesh_name, share] : users) {
    AcousticMaterial guess = guess_from(ClueKind::part, part_name, trust, project);
    if (guess.origin != MaterialOrigin::guessed) guess = guess_from(ClueKind::mesh, mesh_name, trust, project);
    if (guess.origin == MaterialOrigin::guessed) votes.try_emplace(guess.name, guess, 0).first->second.second += share;
  }
  for (auto& [name, vote] : votes) {
    auto& [guess, share] = vote;
    guess.confidence *= std::min(share, 1.0F);
    if (share > 0.501F) return guess;
  }
  return std::nullopt;
}

AcousticMaterial guess_from_all_clues(const std::string& level_name, const MaterialClues& clues,
                                      const Project& project) {
  // A name that was made up contains the file's name, which says nothing about one material.
  AcousticMaterial guess = guess_from(ClueKind::name, clues.look.is_unnamed ? "" : level_name, 1, project);
  if (guess.origin != MaterialOrigin::guessed) guess = guess_from(ClueKind::texture, clues.look.texture, 0.9F, project);
  return guess.origin == MaterialOrigin::guessed ? guess : guess_from_users(clues.users, project).value_or(guess);
}

}  // namespace

float AcousticMaterial::absorption_at(int octave_hz) const {
  return absorption.at(std::ranges::find(octaves_hz, octave_hz) - octaves_hz.begin());
}

std::string AcousticMaterial::describe_clue() const {
  if (origin != MaterialOrigin::guessed) return "";
  return clue_kind == ClueKind::name ? "its name" : fmt::format("{} {}", clue_kind_names.of(clue_kind), clue);
}

AcousticMaterial guess_material(std::string_view level_name, const Project& project) {
  const AcousticMaterial own = best_guess(level_name, own_materials_of(project));
  return own.origin == MaterialOrigin::guessed ? own : best_guess(level_name, material_library());
}

std::map<ObjectId, std::string> material_override_names(const Project& project) {
  std::map<ObjectId, std::string> names;
  std::map<std::string, int> uses;
  const auto add = [&](const ObjectId& id, const std::string& name) {
    const int number = ++uses[name];
    names[id] = number == 1 ? fmt::format("[{}]", name) : fmt::format("[{}] {}", name, number);
  };
  for (const MeshReference& mesh : project.meshes) {
    if (mesh.material) add(mesh.id, path_to_utf8(mesh.file.filename()));
  }
  for (const PartRule& rule : project.part_rules) {
    if (rule.material) add(rule.id, rule.title());
  }
  return names;
}

void choose_material(Project& project, const std::string& level_name, const std::optional<MaterialChoice>& choice) {
  if (auto* overriding = override_named(project, level_name)) {
    *overriding = choice;
  } else if (choice) {
    project.tuning.materials[level_name] = *choice;
  } else {
    project.tuning.materials.erase(level_name);
  }
}

AcousticMaterial resolve_material(const std::string& level_name, const Project& project, const MaterialClues& clues) {
  const std::optional<MaterialChoice> chosen = choice_for(level_name, clues, project);
  if (!chosen) return guess_from_all_clues(level_name, clues, project);
  const MaterialChoice& choice = *chosen;
  if (const auto* flat = std::get_if<float>(&choice)) {
    return {"custom", flat_absorption(*flat), MaterialOrigin::chosen, 1};
  }
  if (const auto* octaves = std::get_if<OctaveAbsorption>(&choice)) {
    return {"custom", *octaves, MaterialOrigin::chosen, 1};
  }
  if (const auto* given = std::get_if<MaterialProperties>(&choice)) {
    return {"custom", given->absorption, MaterialOrigin::chosen, 1, given->scattering, given->loss_db};
  }

  const auto& name = std::get<std::string>(choice);
  std::vector<LibraryMaterial> known = own_materials_of(project);
  std::ranges::copy(material_library(), std::back_inserter(known));
  if (const LibraryMaterial* entry = find_material(known, name)) {
    return material_from(*entry, MaterialOrigin::chosen, 1);
  }
  std::vector<std::string_view> names(known.size());
  std::ranges::transform(known, names.begin(), &LibraryMaterial::name);
  throw Error(fmt::format("materials.{}: \"{}\" is not in the material library, which has {}", level_name, name,
                          fmt::join(names, ", ")));
}

}  // namespace earshot
