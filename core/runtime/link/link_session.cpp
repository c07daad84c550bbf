#include "core/runtime/link/link_session.h"

#include <fmt/format.h>

#include "core/runtime/design_json/design_file.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {
namespace {

constexpr std::string_view level_is_gone = "the game has unloaded the level";

/// Takes equally long wherever the two differ, so that its time tells nothing about the secret.
bool is_same_secret(std::string_view given, std::string_view secret) {
  size_t difference = given.size() ^ secret.size();
  for (size_t index = 0; index < secret.size(); ++index)
    difference |= static_cast<uint8_t>(secret[index] ^ (index < given.size() ? given[index] : 0));
  return difference == 0;
}

}  // namespace

void LinkSession::admit(const LinkMessage& hello) {
  if (hello.kind != MessageKind::hello) splitter_.refuse("does not speak Earshot's live link");
  if (!host_.secret.empty() && !is_same_secret(hello.body, host_.secret)) splitter_.refuse("gave a wrong secret");
  if (host_.has_editor()) splitter_.refuse("cannot connect, because another editor is connected");
  is_admitted_ = true;
}

void LinkSession::limit_rate(MessageKind kind, double time_s) {
  constexpr double messages_per_s = 100;
  constexpr double burst_s = 2;
  // The parts of a bake are limited by its size instead.
  if (kind == MessageKind::bake_part) return;
  busy_until_s_ = std::max(busy_until_s_, time_s) + 1 / messages_per_s;
  if (busy_until_s_ > time_s + burst_s)
    splitter_.refuse(fmt::format("sent more than {} messages a second", messages_per_s));
}

std::string LinkSession::take_design(const LinkMessage& message) const {
  ByteReader reader = splitter_.reader_of(message);
  const std::shared_ptr<World> world = host_.world_of(reader.get<SceneHandle>());
  const DesignFile design = parse_design(reader.rest(), "the design from the editor");
  if (!world) return std::string(level_is_gone);
  world->set_design(design.data);
  return {};
}

std::string LinkSession::start_bake(const LinkMessage& message) {
  ByteReader reader = splitter_.reader_of(message);
  const auto [level, size] = reader.get<std::array<uint64_t, 2>>();
  if (size > max_sent_bake_bytes)
    splitter_.refuse(fmt::format("offered a bake of {} bytes, and the limit is {}", size, max_sent_bake_bytes));
  bake_ = {level, size};
  return {};
}

std::string LinkSession::take_bake_part(const LinkMessage& message) {
  if (!bake_ || message.body.size() != std::min<uint64_t>(bake_->size - bake_->bytes.size(), bake_part_bytes))
    splitter_.refuse("sent a part of a bake that it had not announced");
  bake_->bytes += message.body;
  if (bake_->bytes.size() < bake_->size) return {};
  const std::shared_ptr<World> world = host_.world_of(bake_->level);
  auto bake = std::make_shared<Bake>(read_bake(ByteSource::hold(std::move(bake_->bytes), "the bake from the editor")));
  bake_.reset();
  if (!world) return std::string(level_is_gone);
  world->set_bake(std::move(bake));
  return {};
}

void LinkSession::receive(std::string_view bytes, double time_s, std::string& replies) {
  splitter_.add(bytes);
  while (const std::optional<LinkMessage> message = splitter_.next()) {
    limit_rate(message->kind, time_s);
    const auto answer = [&](std::string text) { replies += LinkMessage{MessageKind::done, std::move(text)}.bytes(); };
    if (!is_admitted_) {
      admit(*message);
      replies += LinkMessage::hello(host_.game_name).bytes();
    } else if (message->kind == MessageKind::design) {
      answer(take_design(*message));
    } else if (message->kind == MessageKind::bake_start) {
      answer(start_bake(*message));
    } else if (message->kind == MessageKind::bake_part) {
      answer(take_bake_part(*message));
    } else if (message->kind != MessageKind::ping) {
      splitter_.refuse(
          fmt::format("sent a message of kind {}, which a game does not take", static_cast<int>(message->kind)));
    }
  }
}

}  // namespace earshot
