#pragma once

#include "core/runtime/scene/acoustic_scene.h"

namespace earshot {

struct LinkOptions {
  std::string address;
  uint16_t port = 0;  ///< 0 selects any free port.
  std::string secret;
  std::string game_name;
};

struct LinkReport {
  uint16_t port = 0;
  bool is_connected = false;
  uint32_t refusals = 0;
  std::string last_refusal;
};

/// Listens for the editor on a thread of its own, and sends it the scene's frames.
class LinkServer {
 public:
  /// Throws std::invalid_argument for a bad address or secret, and an Error if the port cannot be used.
  LinkServer(std::shared_ptr<AcousticScene> scene, const LinkOptions& options);
  LinkServer(const LinkServer&) = delete;
  LinkServer& operator=(const LinkServer&) = delete;
  ~LinkServer();

  /// Any thread may call this.
  [[nodiscard]] LinkReport report() const;

 private:
  class Sockets;
  std::unique_ptr<Sockets> sockets_;
};

}  // namespace earshot
