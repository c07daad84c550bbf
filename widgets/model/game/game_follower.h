#pragma once

#include <QTimer>

#include "core/live/game_poses.h"
#include "widgets/model/sound/voice_model.h"

namespace earshot {

/// Makes the editor show and play a moment of a live game or a capture: its listener, sources, doors and game states.
class GameFollower : public QObject {
  Q_OBJECT
 public:
  struct Models {
    Document& document;
    DesignModel& design;
    PoseModel& poses;
    VoiceModel& voices;
  };

  explicit GameFollower(const Models& models);

  /// If `is_jump` is set, the sources and the game states change at once.
  void follow(std::shared_ptr<const GameMoment> moment, std::shared_ptr<const PoseSource> poses, bool is_jump);
  /// Gives the editor its own listener, sources, doors and game states back.
  void release();

  /// Returns null while nothing is followed.
  [[nodiscard]] const std::shared_ptr<const GameMoment>& moment() const { return moment_; }

 Q_SIGNALS:
  void changed();

 private:
  void show_sources();
  void switch_states_to(const std::vector<std::string>& states_on, bool at_once) const;

  Models models_;
  std::shared_ptr<const GameMoment> moment_;
  std::shared_ptr<const GameMoment> shown_cast_;  ///< The moment whose sources the document shows.
  std::vector<std::string> own_states_;
  /// Every panel follows a change of the sources, so they change only a few times a second.
  QTimer cast_timer_;
};

}  // namespace earshot
