#include "core/runtime/scene/query_order.h"
#include "core/signal/noise.h"
#include "tests/support/allocations.h"
#include "tests/support/game_scene.h"
#include "tests/support/scenes.h"
#include "tests/support/steps_between.h"
#include "tests/support/test_bakes.h"

namespace earshot {
namespace {

using c_api::vector_of;

const Bake& baked_two_rooms() {
  static const Bake bake = test_bake(TestBake::both_rooms);
  return bake;
}

DesignData design_with_vestry() {
  return {.states = {{"night", {2}}},
          .volumes = {{.center = {-3, 1, 1}, .size = Vec3(3), .state = "night", .dry_db = -8}},
          .doors = {{.name = "vestry", .doorway = {{0, 1.05F, 0}, {1.2F, 2.1F}, 90}}}};
}

constexpr EarshotVector west_ears{-3, 1.6F, 1};
constexpr EarshotVector east_voice{4, 1, 2};

EarshotResult queried_directly(EarshotWorld world, EarshotVector ears, const EarshotSource& source) {
  EarshotQuerier* querier = nullptr;
  EarshotResult result{};
  earshot_querier_open(&world, &querier, nullptr);
  EXPECT_EQ(earshot_query(querier, ears, &source, &result, nullptr), EARSHOT_OK);
  earshot_querier_close(querier);
  return result;
}

void expect_same_mix(const EarshotResult& one, const EarshotResult& other) {
  EXPECT_NEAR(one.mix.dry_db, other.mix.dry_db, 0.02);
  EXPECT_NEAR(one.mix.wet_db, other.mix.wet_db, 0.02);
  EXPECT_NEAR(one.mix.decay_s, other.mix.decay_s, 0.005);
  ASSERT_EQ(one.send_count, other.send_count);
  for (uint32_t send = 0; send < one.send_count; ++send) {
    EXPECT_EQ(one.sends[send].bus, other.sends[send].bus);
    EXPECT_NEAR(one.sends[send].gain, other.sends[send].gain, 0.01 * one.sends[0].gain);
  }
}

TEST(GameScene, AnEmitterIsHeardAsItsQueryInAnyAxesAndAtAnyPlacement) {
  const EarshotWorld world = world_of(baked_two_rooms());
  const EarshotResult wanted = queried_directly(world, west_ears, {east_voice, "", -6});
  ASSERT_GT(wanted.send_count, 0);
  const Vec3 arrival = vec3_of(wanted.acoustics.direction);
  // Unreal has Z up and centimetres. The level is turned by 90° about that Z, which takes X to Y, and then moved.
  const auto turned = [](Vec3 own) { return Vec3(-own.z, own.x, own.y); };
  const auto in_unreal = [&](EarshotVector own) {
    return vector_of(100.0F * turned(vec3_of(own)) + Vec3(5000, -700, 300));
  };
  GameScene game({in_unreal(west_ears), vector_of(turned({1, 0, 0})), {0, 0, 1}},
                 {.units_per_m = 100, .axes = "x,z,y"});
  const EarshotLevel level = game.add_level(world, {{5000, -700, 300}, {0, 0, 1, 1}});
  const EarshotEmitter voice = game.add_emitter({in_unreal(east_voice)}, {.gain_db = -6});
  EXPECT_FALSE(game.has_result(voice));
  game.update();
  const EarshotHeard heard = game.heard(voice);
  expect_same_mix(heard.result, wanted);
  EXPECT_EQ(heard.level, level);
  EXPECT_LT(glm::distance(vec3_of(heard.result.acoustics.direction), turned(arrival)), 0.01);
  // The listener faces the level's +X, so the level's +Z is on its right.
  EXPECT_LT(glm::distance(vec3_of(heard.head_direction), Vec3(arrival.z, arrival.y, -arrival.x)), 0.01);
  EXPECT_LT(glm::distance(vec3_of(heard.head_true_direction), glm::normalize(Vec3(1, -0.6F, -7))), 0.001);
}

TEST(GameScene, WithoutALevelAnEmitterIsHeardAsInFreeFieldThroughItsCone) {
  GameScene game(EarshotPose{});
  const EarshotEmitter horn =
      game.add_emitter({{10, 0, 0}, {-1, 0, 0}}, {.cone_inner_deg = 90, .cone_outer_deg = 270, .cone_outer_db = -12});
  game.update();
  EXPECT_NEAR(game.heard(horn).result.mix.dry_db, -20, 0.01);
  EXPECT_EQ(game.heard(horn).result.status, EARSHOT_STATUS_NOT_BAKED);
  game.move(horn, {{10, 0, 0}, {0, 0, 1}});
  game.update(1);
  EXPECT_NEAR(game.heard(horn).result.mix.dry_db, -26, 0.01);
}

TEST(GameScene, ASlammedDoorIsSmoothedAndAStillSceneCostsNoQueries) {
  const EarshotWorld world = world_of(baked_two_rooms(), design_with_vestry());
  GameScene game({west_ears});
  game.add_level(world);
  const EarshotEmitter voice = game.add_emitter({east_voice});
  game.update(0.005F);
  const float open_db = game.heard(voice).result.mix.dry_db;
  game.expect_ok(earshot_scene_set_door(game.scene, "vestry", 0, &game.message));
  const EarshotResult shut = queried_directly(world, west_ears, {east_voice});
  ASSERT_LT(shut.mix.dry_db, open_db - 6);
  for (int frame = 1; frame <= 6; ++frame) {
    game.update(0.005F);
    EXPECT_NEAR(game.heard(voice).result.mix.dry_db, std::lerp(open_db, shut.mix.dry_db, frame / 6.0), 0.01);
    EXPECT_EQ(game.stats().queried, frame == 1 ? 1 : 0);
  }
  const EarshotEmitterSettings quieter{sizeof quieter, -10};
  game.expect_ok(earshot_emitter_configure(game.scene, voice, &quieter, &game.message));
  game.update();
  expect_same_mix(game.heard(voice).result, queried_directly(world, west_ears, {east_voice, "", -10}));
  EXPECT_EQ(game.stats().queried, 0);
  EXPECT_EQ(game.heard(voice).age_s, 0);
}

TEST(GameScene, DoorsAndStatesAreKeptForLevelsAndDesignsThatComeLater) {
  GameScene game({west_ears});
  EXPECT_EQ(earshot_scene_set_door(game.scene, "vestry", 0, &game.message), EARSHOT_UNKNOWN_NAME);
  EXPECT_EQ(earshot_scene_set_state(game.scene, "night", 1, 0, &game.message), EARSHOT_UNKNOWN_NAME);
  EarshotWorld wanted = world_of(baked_two_rooms(), design_with_vestry());
  wanted.shared->set_door("vestry", 0);
  wanted.shared->set_state("night", true, true);
  const EarshotEmitter voice = game.add_emitter({east_voice}, {.category = "whispers"});

  const EarshotLevel first = game.add_level(world_of(baked_two_rooms(), design_with_vestry()));
  game.update();
  EXPECT_THAT(game.message.text, HasSubstr(R"(no category "whispers")"));
  expect_same_mix(game.heard(voice).result, queried_directly(wanted, west_ears, {east_voice}));
  game.expect_ok(earshot_scene_remove_level(game.scene, first, &game.message));

  const EarshotWorld untuned = world_of(baked_two_rooms());
  game.add_level(untuned);
  game.update(1);
  untuned.shared->set_design(design_with_vestry());
  game.update(1);
  expect_same_mix(game.heard(voice).result, queried_directly(wanted, west_ears, {east_voice}));
}

TEST(GameScene, UpdatesWithNoTimeAtAllStillReachTheSameResultsLoudestFirst) {
  const EarshotWorld world = world_of(baked_two_rooms(), design_with_vestry());
  world.shared->set_door("vestry", 0.5F);
  GameScene game({west_ears});
  game.add_level(world);
  Noise noise(1);
  std::vector<EarshotSource> sources(20);
  std::vector<EarshotEmitter> emitters;
  for (EarshotSource& source : sources) {
    source = {{noise.between(1, 5), 1, noise.between(-2, 2)}, "", &source == &sources[13] ? 20.0F : 0};
    emitters.push_back(game.add_emitter({source.position}, {.gain_db = source.gain_db}));
  }
  int updates = 0;
  do {
    game.update(GameScene::frame_s, 0);
    EXPECT_LE(game.stats().queried, 2);
    EXPECT_TRUE(game.has_result(emitters[13]) || game.stats().queried == 0);
  } while (game.stats().out_of_date > 0 && ++updates < 1000);
  for (size_t number = 0; number < sources.size(); ++number)
    expect_same_mix(game.heard(emitters[number]).result, queried_directly(world, west_ears, sources[number]));
}

TEST(GameScene, ElevenQueriesAFrameKeepTheLoudestFreshAndStarveNone) {
  std::vector<int> ages(256);
  std::vector<int> oldest(ages.size());
  for (int frame = 0; frame < 2000; ++frame) {
    std::vector<QueryCandidate> candidates;
    for (uint32_t pair = 0; pair < ages.size(); ++pair) {
      oldest[pair] = std::max(oldest[pair], ages[pair]++);
      const float level_db = -0.1F * static_cast<float>(pair);
      candidates.push_back({.pair = pair,
                            .level_db = level_db,
                            .age_s = GameScene::frame_s * static_cast<float>(ages[pair]),
                            .is_out_of_date = true,
                            .possible_db = level_db});
    }
    const std::span due = due_among_loudest(candidates, GameScene::frame_s);
    for (QueryCandidate& chosen : due.first(std::min<size_t>(due.size(), 10))) {
      ages[chosen.pair] = 0;
      chosen.age_s = 0;
    }
    ages[UrgencyQueue(candidates).next()->pair] = 0;
  }
  EXPECT_LE(*std::max_element(oldest.begin(), oldest.begin() + 32), 6);
  EXPECT_LT(std::ranges::max(oldest), 1000);
}

TEST(GameScene, ShortcutsUnderABudgetStayNearTheExactResultsOnAWalkThroughADoor) {
  const EarshotWorld world = world_of(baked_two_rooms(), design_with_vestry());
  world.shared->set_door("vestry", 0.5F);
  // A budget this long never runs out, but allows the shortcuts.
  constexpr float ample_ms = 60'000;
  GameScene game({west_ears});
  game.add_level(world);
  const EarshotEmitter voice = game.add_emitter({east_voice});
  for (const Vec3 place : steps_between({-4, 1.6F, 2}, {2, 1.6F, -1})) {
    game.move_listener({vector_of(place)});
    game.update(0.1F, ample_ms);
    const EarshotResult exact = queried_directly(world, vector_of(place), {east_voice});
    EXPECT_NEAR(game.heard(voice).result.mix.dry_db, exact.mix.dry_db, 1) << place.x;
    EXPECT_NEAR(game.heard(voice).result.acoustics.path_m, exact.acoustics.path_m, 0.05 * exact.acoustics.path_m)
        << place.x;
  }
}

TEST(GameScene, AListenerPassesBetweenLevelsAndSurvivesTheirLoadingWithoutAStep) {
  const Bake corridor = test_bake(TestBake::corridor);
  DesignData drier{.volumes = {{.size = Vec3(100), .wet_db = -15}}, .reverb_set = "own"};
  drier.reverb_sets["own"].rows[0] = {{0.3F}, {3}};
  GameScene game(EarshotPose{{6, 1.6F, 0}});
  const EarshotLevel west = game.add_level(world_of(corridor));
  const EarshotLevel east = game.add_level(world_of(corridor, drier), {{24, 0, 0}});
  const EarshotEmitter voice = game.add_emitter({{7, 1.6F, 1}});
  game.update();
  const EarshotHeard at_start = game.heard(voice);
  EarshotHeard last = at_start;
  float largest_step_db = 0;
  const auto listen = [&] {
    game.update();
    largest_step_db = std::max(largest_step_db, std::abs(game.heard(voice).result.mix.wet_db - last.result.mix.wet_db));
    last = game.heard(voice);
  };
  for (const Vec3 place : steps_between({6, 1.6F, 0}, {18, 1.6F, 0})) {
    game.move_listener({vector_of(place)});
    game.move(voice, {vector_of(place + Vec3(1, 0, 1))});
    listen();
  }
  EXPECT_EQ(at_start.level, west);
  EXPECT_EQ(last.level, east);
  EXPECT_NEAR(last.result.mix.wet_db, at_start.result.mix.wet_db - 15, 1.5);
  EXPECT_LT(measured("largest step dB", largest_step_db), 0.75);
  std::array<EarshotReverbBus, 64> buses{};
  ASSERT_LT(earshot_scene_reverb_buses(game.scene, buses.data(), buses.size()), buses.size());
  EXPECT_THAT(buses.at(at_start.result.sends[0].bus).name, HasSubstr("Earshot_default_"));
  EXPECT_THAT(buses.at(last.result.sends[0].bus).name, HasSubstr("Earshot_own_"));

  // The east level is swapped for a wetter one under the listener's feet.
  game.add_level(world_of(corridor), {{24, 0, 0}});
  game.expect_ok(earshot_scene_remove_level(game.scene, east, &game.message));
  for (int frame = 0; frame < 30; ++frame) listen();
  EXPECT_NEAR(last.result.mix.wet_db, at_start.result.mix.wet_db, 1.5);
  EXPECT_LT(measured("largest step with the swap dB", largest_step_db), 1);
}

TEST(GameScene, EachListenerHasItsOwnResultsWhichAreReadWithoutLocksOrAllocations) {
  const EarshotWorld world = world_of(baked_two_rooms());
  GameScene game({west_ears}, {.max_listeners = 2});
  game.add_level(world);
  const EarshotPose east_ears{{3, 1.6F, 0}};
  EarshotListener second = 0;
  game.expect_ok(earshot_listener_add(game.scene, &east_ears, &second, &game.message));
  const EarshotEmitter voice = game.add_emitter({east_voice});
  game.update();
  EarshotHeard heard{sizeof heard};
  EarshotBandMix bands{sizeof bands};
  EarshotWallEchoes echoes{};
  EarshotSceneStats stats{sizeof stats};
  EXPECT_EQ(slow_calls_during([&] {
              earshot_emitter_read(game.scene, voice, second, &heard, &bands);
              earshot_listener_wall_echoes(game.scene, second, &echoes);
              earshot_scene_stats(game.scene, &stats);
            }),
            0);
  expect_same_mix(heard.result, queried_directly(world, east_ears.position, {east_voice}));
  expect_same_mix(game.heard(voice).result, queried_directly(world, west_ears, {east_voice}));
  EXPECT_EQ(bands.dry_db.mid, heard.result.mix.dry_db);
  EXPECT_GT(echoes.taps[EARSHOT_ECHO_LOUD][0].delay_s, 0);
  EXPECT_EQ(stats.queried, 2);
}

TEST(GameScene, BadHandlesAndValuesAreRefusedByName) {
  GameScene game({}, {.max_emitters = 1});
  const auto expect_refusal = [&](EarshotCode code, EarshotCode wanted, const char* words) {
    EXPECT_EQ(code, wanted);
    EXPECT_THAT(game.message.text, HasSubstr(words));
  };
  const EarshotPose pose{{1, 0, 0}};
  const EarshotEmitter first = game.add_emitter(pose);
  EarshotEmitter other = 1;
  expect_refusal(earshot_emitter_add(game.scene, &pose, nullptr, &other, &game.message), EARSHOT_LIMIT_REACHED,
                 "max_emitters");
  EXPECT_EQ(other, 0);
  game.update();
  game.expect_ok(earshot_emitter_remove(game.scene, first, &game.message));
  const EarshotEmitter second = game.add_emitter(pose);
  EXPECT_FALSE(game.has_result(second));
  game.update();
  EXPECT_TRUE(game.has_result(second));
  for (const EarshotEmitter gone : {first, EarshotEmitter{0}, ~EarshotEmitter{0}}) {
    EXPECT_FALSE(game.has_result(gone));
    expect_refusal(earshot_emitter_set_pose(game.scene, gone, &pose, &game.message), EARSHOT_BAD_HANDLE,
                   "no such emitter");
  }
  const EarshotPose lost{{1, std::nanf(""), 0}};
  expect_refusal(earshot_emitter_set_pose(game.scene, second, &lost, &game.message), EARSHOT_BAD_ARGUMENT, "position");
  expect_refusal(earshot_scene_remove_level(game.scene, 7, &game.message), EARSHOT_BAD_HANDLE, "no such level");
  expect_refusal(earshot_scene_update(game.scene, 0.1F, -1, &game.message), EARSHOT_BAD_ARGUMENT, "budget_ms");
  EarshotScene* scene = nullptr;
  EarshotSceneSettings settings{.axes = "x,x,y"};
  expect_refusal(earshot_scene_open(&settings, &scene, &game.message), EARSHOT_BAD_ARGUMENT, "settings->size is 0");
  settings.size = sizeof settings;
  expect_refusal(earshot_scene_open(&settings, &scene, &game.message), EARSHOT_BAD_ARGUMENT, R"(found "x,x,y")");
}

}  // namespace
}  // namespace earshot
