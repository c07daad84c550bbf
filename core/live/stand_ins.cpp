#include "core/live/stand_ins.h"

#include "core/base/text.h"
#include "core/project/library.h"

namespace earshot {
namespace {

bool is_namesake(const Source& one, const Source& other) {
  return ascii_lowercase(one.name) == ascii_lowercase(other.name);
}

}  // namespace

const Source* stand_in_for(const Source& game_source, const Project& project) {
  const auto category_of = [](const Source& source) {
    return source.category.empty() ? default_category : std::string_view(source.category);
  };
  auto found = std::ranges::find_if(project.sources, [&](const Source& own) { return is_namesake(own, game_source); });
  if (found == project.sources.end()) {
    found = std::ranges::find_if(project.sources, [&](const Source& own) {
      return category_of(own) == category_of(game_source) && !(own.sound.empty() && own.cue.empty());
    });
  }
  return found != project.sources.end() ? &*found : nullptr;
}

std::vector<Source> sources_with_stand_ins(const GameMoment& moment, const Project& project) {
  const auto cues = all_entries(project, &Tuning::cues);
  std::vector<Source> sources;
  for (const GameSource& one : moment.sources) {
    Source& source = sources.emplace_back(one.source);
    const Source* stand_in = stand_in_for(source, project);
    if (cues.contains(source.name) && (stand_in == nullptr || !is_namesake(*stand_in, source))) {
      source.cue = source.name;
    } else if (stand_in != nullptr) {
      std::tie(source.sound, source.cue, source.bus) = std::tie(stand_in->sound, stand_in->cue, stand_in->bus);
      source.repeat_s = stand_in->repeat_s;
      source.loop = stand_in->loop || stand_in->repeat_s == 0;
      source.travel_delay = stand_in->travel_delay;
    }
  }
  return sources;
}

}  // namespace earshot
