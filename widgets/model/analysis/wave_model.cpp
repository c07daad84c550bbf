#include "widgets/model/analysis/wave_model.h"

namespace earshot {

WaveModel::WaveModel(const Models& models)
    : models_(models), worker_([this](const std::string& problem) {
        problem_ = problem;
        take(nullptr);
      }) {
  rest_timer_.setSingleShot(true);
  rest_timer_.setInterval(std::chrono::milliseconds(300));
  connect(&rest_timer_, &QTimer::timeout, this, &WaveModel::simulate);
  play_timer_.setInterval(std::chrono::milliseconds(33));
  connect(&play_timer_, &QTimer::timeout, this, [this] {
    move_to(position_ + static_cast<double>(since_step_.restart()) / 1000 / slowness_ / movie_->frame_s);
  });
  connect(&models.level, &LevelModel::changed, this, &WaveModel::follow);
  connect(&models.hearing, &HearingModel::changed, this, &WaveModel::follow);
  connect(&models.heatmap, &HeatmapModel::settings_changed, this, &WaveModel::follow);
}

void WaveModel::set_watched(bool is_watched) {
  is_watched_ = is_watched;
  follow();
}

void WaveModel::follow() {
  Request wanted;
  if (is_watched_ && models_.level.loaded()) {
    wanted = {models_.level.loaded(), models_.poses.listener_pose().position, axis_of(models_.heatmap.settings().slice),
              models_.heatmap.slice_position_m()};
  }
  if (std::exchange(requested_, wanted) == wanted) return;
  worker_.cancel();
  rest_timer_.stop();
  problem_.clear();
  if (wanted.level) rest_timer_.start();
  take(nullptr);
}

void WaveModel::simulate() {
  worker_.submit([this, request = requested_](const std::stop_token& stop) {
    return [this, movie = std::make_shared<WaveMovie>(record_wave(request.level->scene, request.from, request.axis,
                                                                  request.position_m, stop))] { take(movie); };
  });
}

void WaveModel::take(std::shared_ptr<const WaveMovie> movie) {
  movie_ = std::move(movie);
  picture_.reset();
  position_ = 0;
  set_playing(true);
}

void WaveModel::move_to(double position) {
  const auto last = static_cast<double>(movie_->frames.size() - 1);
  position_ = std::min(position, last);
  if (position >= last) play_timer_.stop();
  picture_ = wave_picture(*movie_, frame());
  Q_EMIT changed();
}

void WaveModel::seek(size_t frame) {
  play_timer_.stop();
  if (movie_) move_to(static_cast<double>(frame));
}

void WaveModel::set_playing(bool is_playing) {
  play_timer_.stop();
  if (!is_playing || !movie_) {
    Q_EMIT changed();
    return;
  }
  since_step_.start();
  play_timer_.start();
  move_to(frame() + 1 < movie_->frames.size() ? position_ : 0);
}

}  // namespace earshot
