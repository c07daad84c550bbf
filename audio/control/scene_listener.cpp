#include "audio/control/scene_listener.h"

#include <utility>

namespace earshot {

void SceneListener::set_bake(const std::shared_ptr<const Bake>& bake) {
  // This many queries take about 10 ms in a large level.
  constexpr size_t max_queries_per_step = 128;
  if (std::exchange(bake_, bake) == bake) return;
  if (!bake) {
    query_.reset();
  } else if (query_) {
    query_->set_bake(*bake);
  } else {
    query_.emplace(*bake);
    source_queries_ = SourceQueryCache(max_queries_per_step);
  }
}

HeardScene SceneListener::hear(const VoiceScene& scene, const Listening& listening, double time_s) {
  const std::vector<Source>& sources = scene.project->sources;
  HeardScene heard{scene.project, listening, scene.poses->listener_at(time_s)};
  if (!query_) {
    for (const Source& source : sources) {
      heard.hearings.push_back({source_position(source, *scene.poses, time_s, nullptr)});
    }
    return heard;
  }
  heard.hearings =
      source_queries_.hear(*scene.project, *scene.poses, time_s, *query_, listening, scene.focused_source_id);
  heard.echo_walls = find_echo_walls(*query_->bake().geometry, heard.listener.position, heard.listener.yaw_deg);
  if (!sources.empty()) {
    const Source* chosen = find_object(sources, scene.focused_source_id);
    const size_t focused = chosen != nullptr ? chosen - sources.data() : 0;
    heard.focused_source_id = sources[focused].id;
    heard.focused_path = query_->path_between(heard.listener.position, heard.hearings[focused].position);
    heard.focused_other_route = query_->other_route(heard.hearings[focused].position, heard.listener.position);
  }
  return heard;
}

}  // namespace earshot
