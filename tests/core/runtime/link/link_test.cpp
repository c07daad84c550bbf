#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>
#include <thread>

#include "core/runtime/design_json/design_file.h"
#include "core/runtime/format/bake_format.h"
#include "core/runtime/link/game_frame.h"
#include "core/runtime/link/link_messages.h"
#include "tests/support/game_link.h"
#include "tests/support/test_bakes.h"

namespace earshot {
namespace {

/// Stands in for the editor. While it waits for a message, it keeps the game running.
class RawEditor {
 public:
  RawEditor(GameScene& game, const GameLink& link) : game_(game) {
    socket_.connect({asio::ip::address_v4::loopback(), static_cast<uint16_t>(link.status().port)});
  }

  void send(std::string_view bytes) { asio::write(socket_, asio::buffer(bytes.data(), bytes.size())); }
  void send(const LinkMessage& message) { send(message.bytes()); }

  /// Returns the body of the next message of this kind.
  std::string await(MessageKind kind) {
    for (int round = 0; round < 60'000; ++round) {
      while (const std::optional<LinkMessage> message = splitter_.next()) {
        if (message->kind == kind) return message->body;
        if (message->kind == MessageKind::goodbye) throw std::runtime_error(message->body);
      }
      std::string bytes(socket_.available(), '\0');
      splitter_.add(std::string_view(bytes).substr(0, socket_.read_some(asio::buffer(bytes))));
      game_.update();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    throw std::runtime_error("the message did not come");
  }

  GameFrame await_frame(const std::function<bool(const GameFrame&)>& is_wanted = [](const GameFrame&) {
    return true;
  }) {
    for (int count = 0; count < 2000; ++count) {
      const std::string body = await(MessageKind::frame);
      ByteReader reader(body, "a frame");
      if (GameFrame frame = GameFrame::read(reader); is_wanted(frame)) return frame;
    }
    throw std::runtime_error("the frame did not come");
  }

 private:
  GameScene& game_;
  asio::io_context context_;
  asio::ip::tcp::socket socket_{context_};
  MessageSplitter splitter_{"the game"};
};

class LiveLink : public testing::Test {
 protected:
  static std::string file_of(const Bake& bake) {
    std::string bytes;
    serialize_bake(bake, [&](std::string_view part) { bytes += part; });
    return bytes;
  }

  Bake unbaked = test_bake(TestBake::unbaked_rooms);
  DesignData design{.states = {{"night", {2}}},
                    .doors = {{.name = "vestry", .doorway = {{0, 1.05F, 0}, {1.2F, 2.1F}, 90}, .id = "d1"}}};
  GameScene game{EarshotPose{{-3, 1.6F, 1}}};
  EarshotLevel level = game.add_level(world_of(unbaked, design));
  EarshotEmitter voice = game.add_emitter({{-3, 1.6F, -1}}, {.name = "Glöckner"});
};

TEST_F(LiveLink, TheEditorSeesTheGameAndReplacesItsDesignAndBake) {
  const GameLink link(game, {.port = EARSHOT_ANY_FREE_PORT, .game_name = "Keep"});
  earshot_scene_set_door(game.scene, "vestry", 0.25F, nullptr);
  earshot_scene_set_state(game.scene, "night", 1, 1, nullptr);
  RawEditor editor(game, link);
  editor.send(LinkMessage::hello(""));
  EXPECT_EQ(editor.await(MessageKind::hello), "Keep");
  const GameFrame first = editor.await_frame();
  ASSERT_EQ(first.levels.size(), 1);
  EXPECT_EQ(first.listener.position, Vec3(-3, 1.6F, 1));
  EXPECT_EQ(first.levels[0].design_hash, fingerprint_of(Design(design)));
  EXPECT_THAT(first.levels[0].doors, testing::ElementsAre(FrameLevel::DoorSetting{"d1", 0.25F}));
  EXPECT_EQ(first.levels[0].states.at(0).name, "night");
  EXPECT_EQ(first.emitters.at(0).input.traits->name, "Glöckner");
  EXPECT_NEAR(first.emitters[0].dry_db, -6.02, 0.01);

  design.volumes = {{.size = Vec3(50), .dry_db = -10}};
  ASSERT_NE(fingerprint_of(Design(design)), first.levels[0].design_hash);
  editor.send(LinkMessage::design(level, format_json_line(write_design({design}, {}))));
  EXPECT_EQ(editor.await(MessageKind::done), "");
  editor.await_frame(
      [&](const GameFrame& frame) { return frame.levels[0].design_hash == fingerprint_of(Design(design)); });
  game.update(1);
  EXPECT_NEAR(game.heard(voice).result.mix.dry_db, -16.02, 0.01);

  EXPECT_EQ(game.heard(voice).result.status, EARSHOT_STATUS_NOT_BAKED);
  const std::string baked = file_of(test_bake(TestBake::west_room));
  editor.send(LinkMessage::bake_start(level, baked.size()));
  editor.send(LinkMessage{MessageKind::bake_part, baked});
  editor.await_frame([&](const GameFrame& frame) { return frame.levels[0].bake_hash != first.levels[0].bake_hash; });
  EXPECT_EQ(game.heard(voice).result.status, EARSHOT_STATUS_OK);

  editor.send(LinkMessage::design(level + 1, format_json_line(write_design({design}, {}))));
  while (editor.await(MessageKind::done) != "the game has unloaded the level") {
  }
  EXPECT_EQ(link.status().refusals, 0);
}

TEST_F(LiveLink, ABadMessageClosesItsConnectionWithTheReasonAndTheNextEditorIsServed) {
  const GameLink link(game, {.port = EARSHOT_ANY_FREE_PORT, .secret = "open sesame"});
  const std::string hello = LinkMessage::hello("open sesame").bytes();
  std::string newer = hello;
  ++newer[5 + link_magic.size()];
  std::string flood = hello;
  for (int ping = 0; ping < 1000; ++ping) flood += LinkMessage().bytes();
  const std::vector<std::pair<std::string, const char*>> cases{
      {"GET / HTTP/1.1\r\n\r\n", "does not speak Earshot's live link"},
      {LinkMessage::design(level, "{}").bytes(), "does not speak Earshot's live link"},
      {LinkMessage::hello("open sesam").bytes(), "gave a wrong secret"},
      {newer, "speaks version 2"},
      {hello + std::string("\x05\xff\xff\xff\x7f", 5), "the limit is"},
      {hello + LinkMessage{MessageKind::frame}.bytes(), "which a game does not take"},
      {hello + LinkMessage::design(level, "{\"kind\": ").bytes(), "the design from the editor"},
      {hello + LinkMessage{MessageKind::bake_part, "x"}.bytes(), "had not announced"},
      {hello + LinkMessage::bake_start(level, UINT64_MAX).bytes(), "offered a bake of"},
      {hello + LinkMessage::bake_start(level, 3).bytes() + LinkMessage{MessageKind::bake_part, "bad"}.bytes(),
       "the bake from the editor"},
      {flood, "more than 100 messages a second"}};
  for (const auto& [bytes, reason] : cases) {
    RawEditor editor(game, link);
    editor.send(bytes);
    EXPECT_THAT(editor.await(MessageKind::goodbye), HasSubstr(reason));
    EXPECT_THAT(link.status().last_refusal.text, HasSubstr(reason));
  }
  EXPECT_EQ(link.status().refusals, cases.size());
  RawEditor editor(game, link);
  editor.send(hello);
  EXPECT_EQ(editor.await_frame().levels.at(0).design_hash, fingerprint_of(Design(design)));
  RawEditor second(game, link);
  second.send(hello);
  EXPECT_THAT(second.await(MessageKind::goodbye), HasSubstr("another editor is connected"));
}

TEST_F(LiveLink, AnEditorThatStopsReadingLosesFramesAndThenCatchesUp) {
  const GameLink link(game);
  const std::string long_name(max_frame_name_bytes, 'n');
  for (int count = 0; count < 1000; ++count) game.add_emitter({{1, 1, 1}}, {.name = long_name.c_str()});
  RawEditor editor(game, link);
  editor.send(LinkMessage::hello(""));
  editor.await_frame();
  // These frames are over 100 MB, which is far more than the link and the socket hold.
  constexpr int unread_frames = 400;
  for (int frame = 0; frame < unread_frames; ++frame) {
    game.update(0.04F);
    if (frame % 50 == 0) editor.send(LinkMessage());
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  game.move_listener({{5, 1.6F, 0}});
  int read_frames = 0;
  editor.await_frame([&](const GameFrame& frame) { return ++read_frames > 0 && frame.listener.position.x == 5; });
  EXPECT_LT(read_frames, unread_frames);
}

TEST_F(LiveLink, ItNeedsASecretBeyondLoopbackAndSaysWhyAPortCannotBeUsed) {
  const GameLink first(game);
  EarshotLink* link = nullptr;
  const auto refusal_for = [&](EarshotLinkSettings settings, EarshotCode code) {
    settings.size = sizeof settings;
    EXPECT_EQ(earshot_link_open(game.scene, &settings, &link, &game.message), code);
    EXPECT_EQ(link, nullptr);
    return std::string(game.message.text);
  };
  EXPECT_THAT(refusal_for({.port = EARSHOT_ANY_FREE_PORT, .address = "0.0.0.0"}, EARSHOT_BAD_ARGUMENT),
              HasSubstr("needs a secret"));
  EXPECT_THAT(refusal_for({.port = EARSHOT_ANY_FREE_PORT, .address = "::", .secret = "short"}, EARSHOT_BAD_ARGUMENT),
              HasSubstr("needs a secret"));
  EXPECT_THAT(refusal_for({.address = "my-machine"}, EARSHOT_BAD_ARGUMENT), HasSubstr("expected an IP address"));
  EXPECT_THAT(refusal_for({.port = first.status().port}, EARSHOT_IO_FAILED), HasSubstr("cannot listen at 127.0.0.1"));
}

}  // namespace
}  // namespace earshot
