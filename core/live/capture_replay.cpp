#include "core/live/capture_replay.h"

#include <map>

namespace earshot {

CaptureReplay::CaptureReplay(Capture capture, uint64_t geometry_hash, Warnings& warnings)
    : capture_(std::move(capture)), geometry_hash_(geometry_hash) {
  std::map<uint64_t, size_t> frames_by_level;
  for (const RoutePoint& point : capture_.route())
    frames_by_level[point.geometry_hash] += point.geometry_hash != 0 ? 1 : 0;
  if (frames_by_level.contains(geometry_hash)) return;
  geometry_hash_ = std::ranges::max_element(frames_by_level, {}, [](const auto& level) { return level.second; })->first;
  warnings.push_back(path_to_utf8(capture_.file()) +
                     ": was recorded in another level, or in another version of this one");
}

CaptureReplay::Stretch CaptureReplay::read_stretch(size_t frame) const {
  try {
    const Capture::Stretch read = capture_.stretch_around(frame);
    Stretch stretch{read.first};
    for (const GameFrame& one : read.frames) {
      GameMoment moment = GameMoment::of(one, geometry_hash_);
      stretch.moments.push_back(std::make_shared<GameMoment>(
          moment.level.geometry_hash == geometry_hash_ ? std::move(moment) : GameMoment()));
    }
    return stretch;
  } catch (const Error& problem) {
    damage_ = problem.what();
    return {frame, {std::make_shared<GameMoment>(GameMoment{.listener = {capture_.route()[frame].position}})}};
  }
}

std::shared_ptr<const GameMoment> CaptureReplay::moment_at(double time_s) const {
  const std::vector<RoutePoint>& route = capture_.route();
  const size_t frame =
      std::max<ptrdiff_t>(std::ranges::upper_bound(route, time_s, {}, &RoutePoint::time_s) - route.begin(), 1) - 1;
  const std::scoped_lock lock(mutex_);
  for (const Stretch& stretch : stretches_) {
    if (frame >= stretch.first && frame - stretch.first < stretch.moments.size())
      return stretch.moments[frame - stretch.first];
  }
  if (stretches_.size() == 3) stretches_.pop_front();
  const Stretch& stretch = stretches_.emplace_back(read_stretch(frame));
  return stretch.moments[frame - stretch.first];
}

std::string CaptureReplay::damage() const {
  const std::scoped_lock lock(mutex_);
  return damage_;
}

}  // namespace earshot
