#include "core/base/os/files.h"
#include "core/live/route_map.h"
#include "core/live/stand_ins.h"
#include "core/project/file/project_file.h"
#include "core/project/library.h"
#include "core/runtime/format/bake_format.h"
#include "core/runtime/link/earshot_link.h"
#include "core/signal/files/sound_file.h"
#include "tests/support/cli.h"
#include "tests/support/game_scene.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"
#include "tests/support/steps_between.h"

namespace earshot {
namespace {

/// Provides a baked project of two rooms, and records a game in it. The game has the level turned by 90° and moved.
class Captures : public testing::Test {
 protected:
  static constexpr float step_s = 0.04F;
  static constexpr Vec3 level_at{40, 2, -10};

  void SetUp() override {
    give_missing_ids(project);
    save_project(project, file);
    cli_output({"bake", file});
    bake = read_verified_bake(bake_file_of(file));
  }

  static EarshotVector in_game(Vec3 own) { return c_api::vector_of(level_at + yaw_rotation(90) * own); }

  /// Records one frame for each of the listener's places. `each_frame` is called before each update.
  void record(const std::vector<Vec3>& places, const std::function<void(GameScene&, size_t)>& each_frame) {
    GameScene game(EarshotPose{in_game(places[0])});
    game.add_level(world_of(bake, design_data_of(project)), {c_api::vector_of(level_at), {0, 1, 0, 1}});
    EarshotCapture* recording = nullptr;
    game.expect_ok(earshot_capture_open(game.scene, path_to_utf8(capture).c_str(), &recording, &game.message));
    for (size_t frame = 0; frame < places.size(); ++frame) {
      game.move_listener({in_game(places[frame])});
      each_frame(game, frame);
      game.update(step_s);
    }
    game.expect_ok(earshot_capture_close(recording, &game.message));
  }

  [[nodiscard]] CaptureReplay replay(const std::filesystem::path& path) {
    return {Capture(ByteSource::open(path), warnings), bake.inputs.geometry_hash, warnings};
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "rooms.earshot";
  std::filesystem::path capture = folder / "play.capture";
  Project project{
      .meshes = {{folder.write("rooms.obj", two_rooms().to_obj())}},
      .tuning = {.categories = {{"speech", {.curves = {{.points = {{0, 0}, {10, -5}}}}}}}, .states = {{"night", {2}}}},
      .bake = {.quality = Quality::draft},
      .sources = {{"hum", {3, 1, 2}, folder.write("hum.wav", wav_bytes(sine(500), 1)), "speech"}},
      .volumes = {{.name = "night", .size = Vec3(30), .state = "night", .wet_db = -7}},
      .doors = {
          {.name = "vestry", .doorway = {{0, 1.05F, 0}, {1.2F, 2.1F}, 90}, .state = "night", .open_in_state = 0.2F}}};
  Bake bake;
  Warnings warnings;
};

TEST_F(Captures, AReplayThroughTheSameDesignGivesTheGamesOwnValues) {
  const std::vector<Vec3> places = steps_between({-4, 1.6F, 1.5F}, {3, 1.6F, -1});
  EarshotEmitter guard = 0;
  std::vector<EarshotMix> played;
  record(places, [&](GameScene& game, size_t frame) {
    const float share = static_cast<float>(frame) / static_cast<float>(places.size());
    if (frame > 0) played.push_back(game.heard(guard).result.mix);
    if (frame == 0) guard = game.add_emitter({});
    const EarshotEmitterSettings settings{.size = sizeof settings,
                                          .gain_db = -40 * share,
                                          .category = "speech",
                                          .name = "guard",
                                          .cone_inner_deg = 60,
                                          .cone_outer_deg = 300,
                                          .cone_outer_db = -15};
    earshot_emitter_configure(game.scene, guard, &settings, nullptr);
    game.move(guard, {in_game({5 - 2 * share, 1, 2}), c_api::vector_of(facing(500 * share) + 0.3F * world_up)});
    earshot_scene_set_door(game.scene, "vestry", std::abs(std::cos(5 * share)), nullptr);
    if (frame == 40) earshot_scene_set_state(game.scene, "night", 1, 0, nullptr);
  });
  const CaptureReplay again = replay(capture);
  EXPECT_THAT(warnings, testing::IsEmpty());
  ASSERT_EQ(again.capture().route().size(), places.size());
  Query query(bake);
  float largest_db = 0;
  for (size_t frame = 0; frame < played.size(); ++frame) {
    const std::shared_ptr<const GameMoment> moment = again.moment_at(step_s * (static_cast<double>(frame) + 0.5));
    EXPECT_LT(glm::distance(moment->listener.position, places[frame]), 1e-3);
    const GameSource& source = moment->sources.at(0);
    const Mix mix = hear_source(source.source, moment->listener, listener_stencil(bake, moment->listener.position), 0,
                                query, moment->applied_to({std::make_shared<Design>(design_data_of(project))}))
                        .mix;
    for (const float error_db :
         {mix.dry_db - played[frame].dry_db, mix.wet_db - played[frame].wet_db, source.dry_db - played[frame].dry_db})
      largest_db = std::max(largest_db, std::abs(error_db));
  }
  EXPECT_LT(measured("largest error dB", largest_db), 0.1);
  EXPECT_EQ(sources_with_stand_ins(*again.moment_at(0), project).at(0).sound, project.sources[0].sound);
}

TEST_F(Captures, ACaptureThatIsCutShortOrDamagedOpensUpToThatPlace) {
  record(std::vector<Vec3>(130, {-3, 1.6F, 1}), [](GameScene& game, size_t frame) {
    if (frame == 0) game.add_emitter({in_game({3, 1, 2})});
  });
  const std::string whole = read_file(capture);
  double longest_s = 0;
  for (size_t size = whole.size() / 3; size <= whole.size(); ++size) {
    warnings.clear();
    const Capture cut(ByteSource::hold(whole.substr(0, size), "cut.capture"), warnings);
    EXPECT_GE(cut.duration_s(), longest_s);
    // Only a cut between two blocks leaves no trace.
    if (std::exchange(longest_s, cut.duration_s()) == cut.duration_s()) {
      EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("cut.capture: is cut short; the first")));
    }
    EXPECT_EQ(cut.stretch_around(cut.route().size() - 1).frames.back().emitters.size(), 1);
  }
  EXPECT_NEAR(longest_s, 129 * step_s, 1e-3);
  EXPECT_NEAR(replay(folder.write("zeros.capture", whole + std::string(4096, '\0'))).capture().duration_s(), longest_s,
              1e-9);

  std::string damaged = whole;
  damaged.back() ^= 1;
  const CaptureReplay partly = replay(folder.write("damaged.capture", damaged));
  EXPECT_EQ(partly.moment_at(0)->sources.size(), 1);
  EXPECT_EQ(partly.moment_at(longest_s)->sources.size(), 0);
  EXPECT_THAT(partly.damage(), HasSubstr("damaged.capture"));
  EXPECT_THAT(cli_refusal({"check", file, "--capture", file}), HasSubstr("rooms.earshot: is not a capture"));

  GameScene game(EarshotPose{});
  EarshotCapture* again = nullptr;
  EXPECT_EQ(earshot_capture_open(game.scene, path_to_utf8(capture).c_str(), &again, &game.message), EARSHOT_IO_FAILED);
  EXPECT_EQ(read_file(capture), whole);
}

TEST_F(Captures, TheCommandLineChecksTheRoutesAndRendersThem) {
  // The player walks along the east room, and is then put far outside the level for two seconds.
  std::vector<Vec3> places = steps_between({4, 1.6F, -2.5F}, {4, 1.6F, 1});
  const size_t walked = places.size();
  places.insert(places.end(), 50, {60, 1.6F, 0});
  record(places, [](GameScene& game, size_t frame) {
    if (frame == 0) game.add_emitter({in_game({1, 1.6F, 2.5F})}, {.category = "speech", .name = "guard"});
  });
  const auto findings = [&] {
    return Json::parse(cli({"check", file, "--capture", capture, "--json"}).output)["findings"];
  };
  const Json before = findings();
  ASSERT_EQ(before.size(), 1);
  EXPECT_EQ(before[0]["check"].get<std::string>(), "route-coverage");
  EXPECT_THAT(before[0]["message"].get<std::string>(), HasSubstr("spent 2.0 s where no probe is in sight"));
  EXPECT_THAT(before[0]["message"].get<std::string>(),
              HasSubstr(fmt::format("at {:.1f} s of {}", step_s * static_cast<double>(walked),
                                    path_to_utf8(std::filesystem::path(capture).filename()))));
  EXPECT_NEAR(before[0]["position"][0].get<double>(), 60, 0.01);
  double seconds = 0;
  for (const RouteMap::Cell& cell :
       RouteMap::of({std::make_shared<CaptureReplay>(Capture(ByteSource::open(capture), warnings),
                                                     bake.inputs.geometry_hash, warnings)})
           .cells)
    seconds += cell.center.x < 5 ? cell.seconds : 0;
  EXPECT_NEAR(seconds, step_s * static_cast<double>(walked - 1), 1e-3);

  // Today's design has a volume with a hard edge across the route, which is heard and reported.
  const auto level_db = [&](const char* from_s) {
    cli_output({"render", file, "--capture", capture, "--from", from_s, "--seconds", "0.3", "--only", "dry", "-o",
                folder / "heard.wav"});
    return energy_to_db(energy_of(read_sound(folder / "heard.wav").samples));
  };
  const std::array untuned_db{level_db("0"), level_db("2.3")};
  project.volumes.push_back(
      {.name = "edge", .center = {4, 1, 2}, .size = Vec3(5), .fade_m = 0.05F, .wet_db = -25, .dry_db = -25});
  give_missing_ids(project);
  save_project(project, file);
  EXPECT_NEAR(level_db("0"), untuned_db[0], 0.01);
  EXPECT_NEAR(level_db("2.3"), untuned_db[1] - 25, 0.1);
  const Json after = findings();
  ASSERT_EQ(after.size(), 2);
  EXPECT_THAT(after[1]["message"].get<std::string>(),
              AllOf(HasSubstr(R"("guard" jumps)"), HasSubstr("s of play.capture")));
  EXPECT_NEAR(after[1]["position"][2].get<double>(), -0.5, 0.5);
  EXPECT_THAT(cli_refusal({"check", file, "--only", "route-jump"}), HasSubstr("needs --capture"));
}

}  // namespace
}  // namespace earshot
