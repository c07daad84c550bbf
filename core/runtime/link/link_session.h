#pragma once

#include <functional>

#include "core/runtime/link/link_messages.h"
#include "core/runtime/scene/scene_inputs.h"
#include "core/runtime/world/world.h"

namespace earshot {

/// What all of a game's connections share.
struct LinkHost {
  std::string game_name;
  std::string secret;
  /// Returns null for a level that the scene does not have.
  std::function<std::shared_ptr<World>(SceneHandle)> world_of;
  std::function<bool()> has_editor;
};

/// The game's end of one connection, apart from its socket. It does all that a client can make a game do: it replaces a
/// level's design or bake with one that was sent. It never opens a file.
class LinkSession {
 public:
  /// The host must outlive the session.
  explicit LinkSession(const LinkHost& host) : host_(host) {}

  /// Acts on the bytes that arrived at `time_s`, and appends the answers to `replies`. Throws an Error with the reason
  /// if the connection must be closed.
  void receive(std::string_view bytes, double time_s, std::string& replies);
  [[nodiscard]] bool is_admitted() const { return is_admitted_; }

 private:
  struct ComingBake {
    SceneHandle level = 0;
    uint64_t size = 0;
    std::string bytes;
  };

  void admit(const LinkMessage& hello);
  void limit_rate(MessageKind kind, double time_s);
  /// These functions return the text of the answer.
  [[nodiscard]] std::string take_design(const LinkMessage& message) const;
  std::string start_bake(const LinkMessage& message);
  std::string take_bake_part(const LinkMessage& message);

  const LinkHost& host_;
  MessageSplitter splitter_{"the editor"};
  bool is_admitted_ = false;
  double busy_until_s_ = 0;
  std::optional<ComingBake> bake_;
};

}  // namespace earshot
