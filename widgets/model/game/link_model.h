#pragma once

#include "core/runtime/link/capture_file.h"
#include "widgets/model/game/game_follower.h"
#include "widgets/model/game/level_sender.h"

namespace earshot {

/// The live link to a running game. It has the editor follow the game, sends the game each edit of the design, and
/// records captures.
class LinkModel : public QObject {
  Q_OBJECT
 public:
  struct Models {
    const Document& document;
    Messages& messages;
    const Baker& baker;
    const DesignModel& design;
    GameFollower& follower;
  };

  explicit LinkModel(const Models& models);
  ~LinkModel() override { finish_recording(); }

  void connect_to(const LinkAddress& address) { client_.open(address); }
  void disconnect_from_game();
  [[nodiscard]] const LinkClient& client() const { return client_; }
  [[nodiscard]] const LevelSender& level_sender() const { return sender_; }

  /// Returns the game's latest frame, or null until the connected game has sent one.
  [[nodiscard]] const std::shared_ptr<const GameMoment>& moment() const { return moment_; }
  [[nodiscard]] bool has_level() const { return moment_ && moment_->level.handle != 0; }
  /// These three functions compare the game's level with the project.
  [[nodiscard]] bool has_same_geometry() const;
  [[nodiscard]] bool has_same_bake() const;
  [[nodiscard]] bool has_same_design() const;
  /// Returns whether edits go to the game. They do not if it has another level, until the user has sent it something.
  [[nodiscard]] bool sends_edits() const {
    return has_level() && (has_same_geometry() || adopted_level_ == moment_->level.handle);
  }

  void send_design();
  /// Sends the project's saved bake, and then the design.
  void send_bake();

  void start_recording(const std::filesystem::path& file);
  void stop_recording();
  /// Returns nothing while no capture is being recorded.
  [[nodiscard]] std::optional<double> recorded_s() const {
    return writer_ ? std::optional(writer_->duration_s()) : std::nullopt;
  }

 Q_SIGNALS:
  void changed();

 private:
  void take(const std::vector<GameFrame>& frames);
  void follow_design();
  /// Returns the error if the end of the capture could not be written.
  std::optional<std::string> finish_recording();

  Models models_;
  LinkClient client_;
  LevelSender sender_{client_};
  std::shared_ptr<const GameMoment> moment_;
  SceneHandle adopted_level_ = 0;
  /// If this is set, a game that starts again, or loads the level again, is sent the design again.
  bool has_sent_design_ = false;
  std::shared_ptr<const Design> design_;
  mutable std::optional<uint64_t> design_hash_;
  std::optional<CaptureWriter> writer_;
};

}  // namespace earshot
