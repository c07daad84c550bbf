// The messages of the live link, as docs/live-link.md describes them.
#pragma once

#include <optional>

#include "core/base/bytes.h"

namespace earshot {

inline constexpr uint32_t link_version = 1;
inline constexpr std::string_view link_magic = "EARSHOT-LINK";
inline constexpr size_t max_secret_bytes = 200;
inline constexpr size_t max_link_message_bytes = size_t{32} << 20;
/// Every part of a bake but the last has this size.
inline constexpr size_t bake_part_bytes = size_t{1} << 20;
inline constexpr uint64_t max_sent_bake_bytes = uint64_t{2} << 30;

/// The numbers are sent, and must not change.
enum class MessageKind : uint8_t {
  hello = 1,       ///< Each end's first message. It has the secret from the editor, and the game's name from the game.
  ping = 2,        ///< Each end sends this once a second.
  goodbye = 3,     ///< The reason why the game closes the connection.
  frame = 4,       ///< A GameFrame.
  design = 5,      ///< A level's handle, and the text of its new design.
  bake_start = 6,  ///< A level's handle, and the size of its new bake.
  bake_part = 7,
  done = 8,  ///< The game has taken a design, or a bake's start or part. The text is a warning, or empty.
};

struct LinkMessage {
  MessageKind kind = MessageKind::ping;
  std::string body;

  [[nodiscard]] std::string bytes() const;

  static LinkMessage hello(std::string_view text);
  static LinkMessage design(uint64_t level, std::string_view text);
  static LinkMessage bake_start(uint64_t level, uint64_t size);
};

/// Splits the bytes from the other end into messages.
class MessageSplitter {
 public:
  /// `sender` names the other end in error messages.
  explicit MessageSplitter(std::string sender) : sender_(std::move(sender)) {}

  void add(std::string_view bytes);
  /// Returns the next whole message. Throws as soon as a message is known to be too large, or if the first one is not a
  /// hello of this version. The body of that hello is reduced to its text.
  std::optional<LinkMessage> next();

  [[nodiscard]] ByteReader reader_of(const LinkMessage& message) const {
    return {message.body, "a message from " + sender_};
  }
  /// Throws an Error that begins with the sender.
  [[noreturn]] void refuse(std::string_view deed) const;

 private:
  void unwrap_hello(LinkMessage& hello) const;

  std::string sender_;
  std::string bytes_;
  size_t taken_ = 0;
  bool has_greeted_ = false;
};

}  // namespace earshot
