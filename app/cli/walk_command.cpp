#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/base/formats/json_text.h"
#include "core/maps/walk.h"
#include "core/project/edits/edits.h"

namespace earshot {
namespace {

/// Returns the object called `name`, or throws if there is none. Without a name, returns the first object with a path,
/// or else the first object, or null if `objects` is empty.
template <typename Object>
const Object* walker_among(const std::vector<Object>& objects, const std::optional<std::string>& name,
                           std::string_view kind) {
  const auto found = std::ranges::find_if(
      objects, [&](const Object& object) { return name ? object.name == *name : path_in_use(object) != nullptr; });
  if (found != objects.end()) return &*found;
  if (name) throw Error(fmt::format("--{0}: the project has no {0} \"{1}\"", kind, *name));
  return objects.empty() ? nullptr : &objects.front();
}

}  // namespace

void run_walk(const ProjectOptions& inputs, const WalkOptions& options) {
  const Project project = open_project(inputs);
  const Listener* listener = walker_among(project.listeners, options.listener, "listener");
  const Source* named = walker_among(project.sources, options.source, "source");
  const Source source = named != nullptr ? *named : own_footsteps();
  if (listener == nullptr) throw Error(inputs.project, "the project has no listener");
  const Path* path = path_to_walk(*listener, source);
  if (path == nullptr) {
    throw Error(inputs.project,
                fmt::format(R"(neither "{}" nor "{}" has a path to walk along)", listener->name, source.name));
  }
  Query query(bake_to_query(inputs, project));
  const Band band = band_asked_for(options.band, options.field, query.bake());
  const auto cell = [](std::optional<float> value) { return value ? fmt::format("{:.4g}", *value) : ""; };
  const auto member = [](std::optional<float> value) { return value ? to_json(*value) : Json(); };
  if (!options.json) fmt::print("along_m,status,physical,designed\n");
  for (const WalkSample& sample : sample_walk(*path, *listener, source, options.field, query,
                                              open_listening(inputs, project, query.bake().rooms), band)) {
    if (options.json) {
      fmt::print("{}\n", format_json_line({{"along_m", to_json(sample.along_m)},
                                           {"listener", to_json(sample.listener)},
                                           {"source", to_json(sample.source)},
                                           {"status", status_names.of(sample.status)},
                                           {"physical", member(sample.physical)},
                                           {"designed", member(sample.designed)}}));
    } else {
      fmt::print("{:.2f},{},{},{}\n", sample.along_m, status_names.of(sample.status), cell(sample.physical),
                 cell(sample.designed));
    }
  }
}

}  // namespace earshot
