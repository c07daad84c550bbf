#pragma once

#include "core/live/route_map.h"
#include "widgets/model/game/link_model.h"

namespace earshot {

/// Holds the captures that are open. One of them plays on the transport, and the routes of all can be shown.
class CaptureModel : public QObject {
  Q_OBJECT
 public:
  struct Models {
    const Document& document;
    Messages& messages;
    const Baker& baker;
    Transport& transport;
    GameFollower& follower;
    LinkModel& link;
  };

  explicit CaptureModel(const Models& models);

  /// Opens the files in the background, in place of any open captures, and disconnects from a live game.
  void open(const std::vector<std::filesystem::path>& files);
  void close();
  [[nodiscard]] bool is_opening() const { return worker_.is_busy(); }

  [[nodiscard]] const CaptureReplays& all() const { return replays_; }
  /// Returns null while no capture is open.
  [[nodiscard]] const CaptureReplay* playing() const { return playing_.get(); }
  void play(size_t number);

  [[nodiscard]] const RouteMap& routes() const { return routes_; }
  [[nodiscard]] bool shows_routes() const { return shows_routes_; }
  void set_shows_routes(bool is_shown);

 Q_SIGNALS:
  void changed();

 private:
  void follow_transport(bool is_jump);

  Models models_;
  CaptureReplays replays_;
  std::shared_ptr<const CaptureReplay> playing_;
  std::shared_ptr<const PoseSource> poses_;
  RouteMap routes_;
  bool shows_routes_ = false;
  std::string reported_damage_;
  Worker worker_;
};

}  // namespace earshot
