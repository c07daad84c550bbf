#pragma once

#include "core/runtime/link/earshot_link.h"
#include "tests/support/game_scene.h"

namespace earshot {

/// A game's live link at a free port on this machine.
class GameLink {
 public:
  explicit GameLink(GameScene& game, EarshotLinkSettings settings = {.port = EARSHOT_ANY_FREE_PORT}) {
    settings.size = sizeof settings;
    game.expect_ok(earshot_link_open(game.scene, &settings, &link_, &game.message));
  }
  GameLink(const GameLink&) = delete;
  GameLink& operator=(const GameLink&) = delete;
  ~GameLink() { earshot_link_close(link_); }

  [[nodiscard]] EarshotLinkStatus status() const {
    EarshotLinkStatus latest{sizeof latest};
    earshot_link_status(link_, &latest);
    return latest;
  }

 private:
  EarshotLink* link_ = nullptr;
};

}  // namespace earshot
