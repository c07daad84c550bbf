#include <fmt/format.h>
#include <map>

#include "core/checks/checks.h"
#include "core/project/library.h"
#include "core/signal/files/sound_problems.h"

namespace earshot {
namespace {

class SoundAudit {
 public:
  /// Adds a finding if the file cannot be decoded, and one for each of its other problems. Each file is reported once,
  /// for its first user, and further users only raise the finding's count.
  void add(const std::filesystem::path& file, const std::string& user, Vec3 position, const ObjectId& source = {}) {
    if (file.empty()) return;
    const auto [known, is_new] = findings_by_file_.try_emplace(file);
    if (!is_new) {
      if (const std::optional<size_t> earlier = known->second) ++findings[*earlier].count;
      return;
    }
    try {
      for (const std::string& problem : find_sound_problems(file)) {
        const std::string name = path_to_utf8(file.filename());
        const std::string cause = problem.substr(path_to_utf8(file).size());
        findings.push_back({.topic = name + cause.substr(0, cause.find_first_of(",;")),
                            .position = position,
                            .message = fmt::format("{} plays {}{}.", user, name, cause),
                            .advice = "Correct the file, or accept this finding if the sound is meant to be so.",
                            .spot = {.source = position, .source_id = source},
                            .object = source});
      }
    } catch (const Error& problem) {
      known->second = findings.size();
      findings.push_back({.topic = path_to_utf8(file.filename()),
                          .severity = Severity::error,
                          .position = position,
                          .message = fmt::format("{} cannot play {}.", user, problem.what()),
                          .advice = "Restore the file, or choose another one.",
                          .spot = {.source = position, .source_id = source},
                          .object = source});
    }
  }

  Findings findings;

 private:
  std::map<std::filesystem::path, std::optional<size_t>> findings_by_file_;
};

}  // namespace

Findings check_sounds(Inspection& inspection) {
  const Project& project = inspection.project;
  const Vec3 nowhere = inspection.geometry.bounds().center();
  SoundAudit audit;
  for (const Source& source : project.sources) {
    if (source.cue.empty())
      audit.add(source.sound, fmt::format("The source \"{}\"", source.name), source.position_at(0), source.id);
  }
  for (const auto& [name, cue] : all_entries(project, &Tuning::cues)) {
    const auto user = std::ranges::find(project.sources, name, &Source::cue);
    const bool is_used = user != project.sources.end();
    for (const CueLayer& layer : cue.layers) {
      for (const std::filesystem::path& file : layer.files) {
        audit.add(file, fmt::format("The cue \"{}\"", name), is_used ? user->position_at(0) : nowhere,
                  is_used ? user->id : "");
      }
    }
  }
  const Design& design = *inspection.subject.listening.design;
  for (const ReverbBus& bus : design.reverb().buses()) {
    audit.add(design.reverb().slot_of(bus).response,
              fmt::format("The reverb set \"{}\"", design.reverb_sets()[bus.set]), nowhere);
  }
  for (const std::string& warning : unknown_names(project)) {
    audit.findings.push_back({.topic = warning,
                              .position = nowhere,
                              .message = as_sentence(warning),
                              .advice = "Correct the name, or include the library that defines it."});
  }
  return audit.findings;
}

}  // namespace earshot
