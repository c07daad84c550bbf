#include "widgets/model/game/capture_model.h"

namespace earshot {

CaptureModel::CaptureModel(const Models& models) : models_(models), worker_(models.messages.warner()) {
  connect(&models.document, &Document::replaced, this, &CaptureModel::close);
  connect(&models.transport, &Transport::changed, this, [this] { follow_transport(true); });
  connect(&models.transport, &Transport::ticked, this, [this] { follow_transport(false); });
  connect(&models.link.client(), &LinkClient::state_changed, this, [this] {
    if (models_.link.client().state() != LinkClient::State::closed) close();
  });
}

void CaptureModel::open(const std::vector<std::filesystem::path>& files) {
  const Bake* bake = models_.baker.shown();
  if (files.empty()) return;
  if (bake == nullptr) {
    models_.messages.warn(path_to_utf8(files.front()) + ": a capture is played in its level; open that project first");
    return;
  }
  worker_.submit([this, files, geometry_hash = bake->inputs.geometry_hash](const std::stop_token&) {
    Warnings warnings;
    CaptureReplays opened;
    for (const std::filesystem::path& file : files) {
      try {
        opened.push_back(
            std::make_shared<CaptureReplay>(Capture(ByteSource::open(file), warnings), geometry_hash, warnings));
      } catch (const Error& problem) {
        warnings.emplace_back(problem.what());
      }
    }
    return [this, opened, warnings, routes = RouteMap::of(opened)] {
      models_.messages.warn_of(warnings);
      if (opened.empty()) return;
      models_.link.disconnect_from_game();
      replays_ = opened;
      routes_ = routes;
      play(0);
    };
  });
}

void CaptureModel::close() {
  worker_.cancel();
  if (!std::exchange(playing_, nullptr)) return;
  replays_.clear();
  routes_ = {};
  poses_.reset();
  models_.follower.release();
  models_.transport.stop();
  Q_EMIT changed();
}

void CaptureModel::play(size_t number) {
  playing_ = replays_.at(number);
  poses_ = std::make_shared<GamePoses>([replay = playing_](double time_s) { return replay->moment_at(time_s); });
  models_.transport.stop();
  Q_EMIT changed();
}

void CaptureModel::set_shows_routes(bool is_shown) {
  shows_routes_ = is_shown;
  Q_EMIT changed();
}

void CaptureModel::follow_transport(bool is_jump) {
  if (!playing_) return;
  Transport& transport = models_.transport;
  const double duration_s = playing_->capture().duration_s();
  if (transport.time_s() > duration_s && transport.is_playing()) {
    transport.set_playing(false);
    transport.seek(duration_s);
    return;
  }
  models_.follower.follow(playing_->moment_at(transport.time_s()), poses_, is_jump);
  if (std::exchange(reported_damage_, playing_->damage()) != playing_->damage() && !reported_damage_.empty())
    models_.messages.warn(reported_damage_);
}

}  // namespace earshot
