#include "tests/fuzz/live_targets.h"

#include "core/base/os/files.h"
#include "core/live/route_map.h"
#include "core/runtime/format/bake_format.h"
#include "core/runtime/link/link_session.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

GameFrame seed_frame(double time_s) {
  const EmitterTraits traits{.name = "guard", .category = "speech", .cone_outer_deg = 200};
  return {time_s,
          {{static_cast<float>(time_s), 1.6F, 0}},
          0.4F,
          1000,
          {{1, {}, 7, 8, 9, {{"vestry", 0.5F}}, {{"night", 0.5F, true}}}},
          {{{5, {3, 1, 2}, {0, 0, -1}, -3, std::make_shared<EmitterTraits>(traits)}, -10, -12}}};
}

/// Hears a moment in free field, as the editor would.
void hear_moment(const GameMoment& moment) {
  static const auto design =
      std::make_shared<Design>(DesignData{.states = {{"night", {2}}}, .doors = {{.name = "vestry", .state = "night"}}});
  const Listening listening = moment.applied_to({design});
  for (const GameSource& one : moment.sources) {
    const Answer answer{Status::ok, {.initial_db = 0}, glm::distance(one.source.position, moment.listener.position)};
    const Hearing hearing = hearing_of(one.source, one.source.position, answer, moment.listener, listening);
    if (!std::isfinite(hearing.mix.dry_db + hearing.mix.lowpass_hz + hearing.head_direction.x))
      throw std::logic_error("what is heard of a frame is not finite");
  }
}

void receive_as_editor(std::string_view bytes) {
  MessageSplitter splitter("the game");
  splitter.add(bytes);
  while (const std::optional<LinkMessage> message = splitter.next()) {
    ByteReader reader = splitter.reader_of(*message);
    if (message->kind == MessageKind::frame) hear_moment(GameMoment::of(GameFrame::read(reader), 7));
  }
}

}  // namespace

void fuzz_link(std::string_view bytes, const Bake& bake) {
  if (bytes.size() < 6) throw Error("the editor sent too little");
  const auto choice = static_cast<uint8_t>(bytes[0]);
  bytes.remove_prefix(1);
  if (choice % 2 == 1) {
    receive_as_editor(bytes);
    return;
  }
  const auto world = std::make_shared<World>(bake);
  const LinkHost host{"game", "secret", [&](SceneHandle level) { return level == 1 ? world : nullptr; },
                      [] { return false; }};
  LinkSession session(host);
  std::string replies;
  // The bytes arrive in pieces, whose size the first byte chooses too.
  const size_t piece = 1 + 16 * size_t{choice};
  for (size_t start = 0; start < bytes.size(); start += piece) session.receive(bytes.substr(start, piece), 0, replies);
  World::Moment moment;
  world->update(moment);
  fingerprint_of(*moment.design);
}

void fuzz_capture(std::string_view bytes, const std::filesystem::path& name) {
  Warnings warnings;
  const auto replay =
      std::make_shared<CaptureReplay>(Capture(ByteSource::hold(std::string(bytes), name), warnings), 7, warnings);
  for (const RoutePoint& point : replay->capture().route()) hear_moment(*replay->moment_at(point.time_s));
  RouteMap::of({replay});
}

std::vector<std::string> link_inputs(const Bake& bake, std::string_view design) {
  std::string file;
  serialize_bake(bake, [&](std::string_view part) { file += part; });
  ByteWriter frame;
  seed_frame(1).write(frame);
  const std::string hello = LinkMessage::hello("secret").bytes();
  return {
      "@" + hello + LinkMessage().bytes() + LinkMessage::design(1, design).bytes(),
      "@" + hello + LinkMessage::bake_start(1, file.size()).bytes() + LinkMessage{MessageKind::bake_part, file}.bytes(),
      "A" + hello + LinkMessage{MessageKind::frame, frame.bytes()}.bytes() + LinkMessage{MessageKind::done}.bytes()};
}

std::vector<std::string> capture_inputs() {
  const ScratchFolder folder;
  CaptureWriter writer(folder / "seed.capture");
  for (const double time_s : {0.0, 0.5, 1.0, 1.5}) writer.add(seed_frame(time_s));
  writer.flush();
  return {read_file(folder / "seed.capture")};
}

}  // namespace earshot
