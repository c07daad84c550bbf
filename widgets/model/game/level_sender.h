#pragma once

#include "core/runtime/format/byte_source.h"
#include "widgets/model/game/link_client.h"

namespace earshot {

/// Sends designs and bakes over the live link, one message at a time. A design that has not been sent yet is replaced
/// by a newer one, so a drag never builds up a queue.
class LevelSender : public QObject {
  Q_OBJECT
 public:
  /// The client must outlive the sender.
  explicit LevelSender(LinkClient& client);

  void send_design(SceneHandle level, const DesignData& design);
  /// Throws if the file cannot be read or is too large. A design that is sent after this waits for the bake.
  void send_bake(SceneHandle level, const std::filesystem::path& file);

  [[nodiscard]] bool is_busy() const { return is_waiting_ || design_ || bake_; }
  /// Returns how much of the bake has been sent, or nothing if none is being sent.
  [[nodiscard]] std::optional<int> bake_percent() const;

 Q_SIGNALS:
  void failed(const std::string& problem);

 private:
  struct OutgoingBake {
    SceneHandle level = 0;
    std::shared_ptr<const ByteSource> source;
    std::optional<uint64_t> sent;  ///< There is no count until the bake has been announced.
  };

  void send_next();
  [[nodiscard]] std::optional<LinkMessage> next_message();

  LinkClient& client_;
  bool is_waiting_ = false;
  std::optional<std::pair<SceneHandle, DesignData>> design_;
  std::optional<OutgoingBake> bake_;
  QTimer pause_;  ///< Keeps designs within the game's limit on the rate of messages.
};

}  // namespace earshot
