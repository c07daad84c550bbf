#include "widgets/model/game/link_model.h"

#include <fmt/format.h>

#include "widgets/qt_text.h"

namespace earshot {

LinkModel::LinkModel(const Models& models) : models_(models), design_(models.design.listening().design) {
  connect(&models.document, &Document::replaced, this, &LinkModel::disconnect_from_game);
  connect(&models.design, &DesignModel::changed, this, &LinkModel::follow_design);
  connect(&client_, &LinkClient::received, this, &LinkModel::take);
  connect(&client_, &LinkClient::state_changed, this, [this] {
    if (std::exchange(moment_, nullptr)) models_.follower.release();
    adopted_level_ = 0;
    if (client_.state() == LinkClient::State::closed) {
      stop_recording();
      has_sent_design_ = false;
      if (!client_.problem().isEmpty()) models_.messages.warn(client_.problem().toStdString());
    }
    Q_EMIT changed();
  });
  connect(&sender_, &LevelSender::failed, this,
          [this](const std::string& problem) { models_.messages.warn("Not sent to the game: " + problem); });
}

void LinkModel::disconnect_from_game() {
  if (client_.state() != LinkClient::State::closed) client_.close();
}

bool LinkModel::has_same_geometry() const {
  const Bake* bake = models_.baker.shown();
  return moment_ && bake != nullptr && bake->inputs.geometry_hash == moment_->level.geometry_hash;
}

bool LinkModel::has_same_bake() const {
  const std::optional<Bake>& saved = models_.baker.saved();
  return moment_ && saved && saved->file_hash == moment_->level.bake_hash;
}

bool LinkModel::has_same_design() const {
  if (!design_hash_) design_hash_ = fingerprint_of(*design_);
  return moment_ && design_hash_ == moment_->level.design_hash;
}

void LinkModel::follow_design() {
  if (design_ == models_.design.listening().design) return;
  design_ = models_.design.listening().design;
  design_hash_.reset();
  if (sends_edits()) send_design();
}

void LinkModel::send_design() {
  if (!has_level()) return;
  adopted_level_ = moment_->level.handle;
  has_sent_design_ = true;
  sender_.send_design(adopted_level_, models_.design.current_data());
}

void LinkModel::send_bake() {
  if (!has_level() || !models_.baker.saved()) return;
  try {
    sender_.send_bake(moment_->level.handle, models_.baker.saved_file());
  } catch (const Error& problem) {
    models_.messages.warn(problem.what());
    return;
  }
  // Volumes that are rooms must be placed again in the new bake's rooms.
  send_design();
}

void LinkModel::take(const std::vector<GameFrame>& frames) {
  try {
    for (const GameFrame& frame : frames) {
      if (writer_) writer_->add(frame);
    }
  } catch (const Error& problem) {
    writer_.reset();
    models_.messages.warn(fmt::format("{}; the capture ends there", problem.what()));
  }
  const Bake* bake = models_.baker.shown();
  const SceneHandle level_before = moment_ ? moment_->level.handle : 0;
  moment_ =
      std::make_shared<GameMoment>(GameMoment::of(frames.back(), bake != nullptr ? bake->inputs.geometry_hash : 0));
  if (has_sent_design_ && moment_->level.handle != level_before && sends_edits()) send_design();
  models_.follower.follow(moment_, std::make_shared<GamePoses>(moment_), false);
  Q_EMIT changed();
}

void LinkModel::start_recording(const std::filesystem::path& file) {
  try {
    writer_.emplace(file);
  } catch (const Error& problem) {
    models_.messages.warn(problem.what());
  }
  Q_EMIT changed();
}

std::optional<std::string> LinkModel::finish_recording() {
  std::optional<CaptureWriter> finished = std::exchange(writer_, std::nullopt);
  try {
    if (finished) finished->flush();
  } catch (const Error& problem) {
    return problem.what();
  }
  return std::nullopt;
}

void LinkModel::stop_recording() {
  const std::optional<double> duration_s = recorded_s();
  if (!duration_s) return;
  if (const std::optional<std::string> problem = finish_recording()) {
    models_.messages.warn(*problem);
  } else {
    Q_EMIT models_.messages.said(to_qt(fmt::format("Recorded a capture of {:.1f} s", *duration_s)));
  }
  Q_EMIT changed();
}

}  // namespace earshot
