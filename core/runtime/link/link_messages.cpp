#include "core/runtime/link/link_messages.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/error.h"

namespace earshot {
namespace {

constexpr size_t message_header_bytes = 5;

}  // namespace

std::string LinkMessage::bytes() const {
  ByteWriter writer;
  writer.put(kind);
  writer.put_list(body);
  return writer.bytes();
}

LinkMessage LinkMessage::hello(std::string_view text) {
  ByteWriter writer;
  writer.put_bytes(link_magic);
  writer.put(link_version);
  writer.put_bytes(text);
  return {MessageKind::hello, writer.bytes()};
}

LinkMessage LinkMessage::design(uint64_t level, std::string_view text) {
  return {MessageKind::design, std::string(bytes_of(std::array{level})).append(text)};
}

LinkMessage LinkMessage::bake_start(uint64_t level, uint64_t size) {
  return {MessageKind::bake_start, std::string(bytes_of(std::array{level, size}))};
}

void MessageSplitter::add(std::string_view bytes) {
  bytes_.erase(0, std::exchange(taken_, 0));
  bytes_.append(bytes);
}

void MessageSplitter::refuse(std::string_view deed) const {
  throw Error(fmt::format("{} {}", sender_, deed));
}

void MessageSplitter::unwrap_hello(LinkMessage& hello) const {
  if (!hello.body.starts_with(link_magic)) refuse("does not speak Earshot's live link");
  ByteReader reader = reader_of(hello);
  reader.get_bytes(link_magic.size());
  if (const auto version = reader.get<uint32_t>(); version != link_version) {
    refuse(
        fmt::format("speaks version {} of the live link, and this end speaks {}; use one release of Earshot for both",
                    version, link_version));
  }
  hello.body = std::string(reader.rest());
}

std::optional<LinkMessage> MessageSplitter::next() {
  const std::string_view waiting = std::string_view(bytes_).substr(taken_);
  if (waiting.size() < message_header_bytes) return std::nullopt;
  ByteReader header(waiting, {});
  const auto kind = header.get<MessageKind>();
  const size_t size = header.get<uint32_t>();
  // A stranger gets to send only a short message.
  constexpr size_t most_greeting_bytes = 1024;
  if (!has_greeted_ && ((kind != MessageKind::hello && kind != MessageKind::goodbye) || size > most_greeting_bytes))
    refuse("does not speak Earshot's live link");
  if (size > max_link_message_bytes)
    refuse(fmt::format("sent a message of {} bytes, and the limit is {}", size, max_link_message_bytes));
  if (header.rest().size() < size) return std::nullopt;
  LinkMessage message{kind, std::string(header.get_bytes(size))};
  taken_ += message_header_bytes + size;
  if (kind != MessageKind::hello) return message;
  if (std::exchange(has_greeted_, true)) refuse("sent a second hello");
  unwrap_hello(message);
  return message;
}

}  // namespace earshot
