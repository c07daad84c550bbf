#include "widgets/model/game/level_sender.h"

#include <fmt/format.h>

#include "core/runtime/design_json/design_file.h"

namespace earshot {

LevelSender::LevelSender(LinkClient& client) : client_(client) {
  pause_.setSingleShot(true);
  pause_.setInterval(std::chrono::milliseconds(20));
  connect(&pause_, &QTimer::timeout, this, &LevelSender::send_next);
  connect(&client, &LinkClient::state_changed, this, [this] {
    is_waiting_ = false;
    design_.reset();
    bake_.reset();
  });
  connect(&client, &LinkClient::done, this, [this](const std::string& warning) {
    is_waiting_ = false;
    if (!warning.empty()) Q_EMIT failed(warning);
    send_next();
  });
}

void LevelSender::send_design(SceneHandle level, const DesignData& design) {
  design_.emplace(level, design);
  send_next();
}

void LevelSender::send_bake(SceneHandle level, const std::filesystem::path& file) {
  std::shared_ptr<const ByteSource> source = ByteSource::open(file);
  if (source->size() > max_sent_bake_bytes)
    throw Error(file, fmt::format("is larger than the {} GB that the live link can send; export it instead",
                                  max_sent_bake_bytes >> 30));
  bake_ = {level, std::move(source)};
  send_next();
}

std::optional<int> LevelSender::bake_percent() const {
  return bake_ ? std::optional(
                     static_cast<int>(100 * bake_->sent.value_or(0) / std::max<uint64_t>(bake_->source->size(), 1)))
               : std::nullopt;
}

std::optional<LinkMessage> LevelSender::next_message() {
  if (bake_) {
    const ByteSource& source = *bake_->source;
    const std::optional<uint64_t> sent = std::exchange(bake_->sent, 0);
    if (!sent) return LinkMessage::bake_start(bake_->level, source.size());
    LinkMessage part{MessageKind::bake_part,
                     source.read(*sent, std::min<uint64_t>(source.size() - *sent, bake_part_bytes))};
    bake_->sent = *sent + part.body.size();
    if (bake_->sent == source.size()) bake_.reset();
    return part;
  }
  if (!design_ || pause_.isActive()) return std::nullopt;
  pause_.start();
  auto [level, design] = std::move(*design_);
  design_.reset();
  // A game never opens a recording, and knows it by its name alone.
  for (auto& [name, set] : design.reverb_sets) {
    for (ReverbSlot& slot : set.rows[0]) slot.response = slot.response.filename();
    for (ReverbSlot& slot : set.rows[1]) slot.response = slot.response.filename();
  }
  return LinkMessage::design(level, format_json_line(write_design({std::move(design)}, {})));
}

void LevelSender::send_next() {
  if (is_waiting_ || client_.state() != LinkClient::State::connected) return;
  try {
    const std::optional<LinkMessage> message = next_message();
    is_waiting_ = message.has_value();
    if (message) client_.send(*message);
  } catch (const Error& problem) {
    bake_.reset();
    Q_EMIT failed(problem.what());
  }
}

}  // namespace earshot
