#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "render/wave_picture.h"
#include "widgets/model/analysis/heatmap_model.h"

namespace earshot {

/// Plays a movie of a pulse that spreads from the listener across the heatmap's slice. While it is watched, the movie
/// is simulated again whenever the listener or the slice has come to rest somewhere else.
class WaveModel : public QObject {
  Q_OBJECT
 public:
  struct Models {
    const LevelModel& level;
    const PoseModel& poses;
    const HearingModel& hearing;
    const HeatmapModel& heatmap;
  };

  explicit WaveModel(const Models& models);

  void set_watched(bool is_watched);
  [[nodiscard]] bool is_watched() const { return is_watched_; }
  [[nodiscard]] bool is_simulating() const { return worker_.is_busy() || rest_timer_.isActive(); }
  /// Returns why there is no movie, or an empty string.
  [[nodiscard]] const std::string& problem() const { return problem_; }

  /// These two are empty while there is no movie to show.
  [[nodiscard]] const std::shared_ptr<const WaveMovie>& movie() const { return movie_; }
  [[nodiscard]] const std::optional<SlicePicture>& picture() const { return picture_; }

  [[nodiscard]] size_t frame() const { return static_cast<size_t>(position_); }
  void seek(size_t frame);
  [[nodiscard]] bool is_playing() const { return play_timer_.isActive(); }
  /// Playback stops at the end, and starts again from the beginning.
  void set_playing(bool is_playing);
  /// Sets how many times slower than sound the movie plays.
  void set_slowness(float times) { slowness_ = times; }

 Q_SIGNALS:
  void changed();

 private:
  struct Request {
    std::shared_ptr<const LoadedLevel> level;
    Vec3 from{0};
    int axis = 1;
    float position_m = 0;

    bool operator==(const Request&) const = default;
  };

  void follow();
  void simulate();
  void take(std::shared_ptr<const WaveMovie> movie);
  void move_to(double position);

  Models models_;
  bool is_watched_ = false;
  Request requested_;
  std::string problem_;
  std::shared_ptr<const WaveMovie> movie_;
  std::optional<SlicePicture> picture_;
  double position_ = 0;  ///< The place in the movie, in frames.
  float slowness_ = 50;
  QElapsedTimer since_step_;
  QTimer play_timer_;
  QTimer rest_timer_;
  Worker worker_;
};

}  // namespace earshot
