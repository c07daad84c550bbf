#include <cstring>
#include "core/bake/store/bake_file.h"
#include "core/base/os/child_process.h"
#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "core/export/export.h"
#include "core/runtime/api/earshot.h"
#include "core/runtime/format/bake_format.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

class CApi : public testing::Test {
 protected:
  static constexpr EarshotVector ears{-3, 1.6F, 1};
  static constexpr EarshotSource next_door{{4, 1, 2}, "physical"};

  void SetUp() override {
    save_bake(bake_probes(two_rooms().scene(0.1F), {{-3, 1.6F, 1}, {3, 1.6F, 0}}, Quality::draft), file);
    ASSERT_EQ(earshot_world_open_file(path_to_utf8(file).c_str(), &world, &message), EARSHOT_OK) << message.text;
    ASSERT_EQ(earshot_querier_open(world, &querier, &message), EARSHOT_OK);
  }
  void TearDown() override {
    // The world is closed first on purpose, because a querier may outlive its world.
    earshot_world_close(world);
    if (querier != nullptr) ask(next_door);
    earshot_querier_close(querier);
  }

  [[nodiscard]] std::string design_text(bool names_bake = true) const {
    return make_export(project, "level.earshot", names_bake ? read_bake_if_present(file) : std::nullopt, {})
        .files.at("design.json");
  }
  EarshotCode load(const std::string& text) {
    return earshot_world_load_design_memory(world, text.data(), text.size(), &message);
  }
  EarshotResult ask(const EarshotSource& source) {
    EarshotResult result{};
    EXPECT_EQ(earshot_query(querier, ears, &source, &result, &message), EARSHOT_OK) << message.text;
    return result;
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "rooms.bake";
  Project project{.tuning = {.states = {{"night", {2}}}},
                  .volumes = {{.center = {-3, 1, 1}, .size = Vec3(3), .state = "night", .dry_db = -8}},
                  .doors = {{.name = "vestry", .doorway = {{0, 1.05F, 0}, {1.2F, 2.1F}, 90}, .id = "d1"}}};
  EarshotWorld* world = nullptr;
  EarshotQuerier* querier = nullptr;
  EarshotMessage message{};
};

TEST_F(CApi, TheBandsComeInStructsOfTheCallersSize) {
  project.doors[0].material = "wood_door";
  project.doors[0].open = 0;
  ASSERT_EQ(load(design_text()), EARSHOT_OK) << message.text;
  const std::array sources{next_door, next_door};
  std::array<EarshotResult, 2> results{};
  std::array<EarshotBandAcoustics, 2> acoustics{{{sizeof(EarshotBandAcoustics)}}};
  std::array<EarshotBandMix, 2> mixes{{{sizeof(EarshotBandMix)}}};
  const auto query = [&](EarshotBandAcoustics* baked, void* played) {
    return earshot_query_bands(querier, ears, sources.data(), 2, results.data(), baked,
                               static_cast<EarshotBandMix*>(played), &message);
  };
  ASSERT_EQ(query(acoustics.data(), mixes.data()), EARSHOT_OK) << message.text;
  EXPECT_EQ(mixes[1].dry_db.mid, ask(next_door).mix.dry_db);
  EXPECT_NEAR(acoustics[1].door_loss_db.high, 40.5, 0.1);
  EXPECT_NEAR(
      mixes[1].dry_db.high,
      acoustics[1].initial_db.high - acoustics[1].door_loss_db.high - distance_loss_db(results[1].acoustics.distance_m),
      0.01);
  EXPECT_NEAR(mixes[1].decay_s.low, acoustics[1].late_decay_s.low, 0.001);
  EXPECT_EQ(mixes[1].lowpass_hz, open_lowpass_hz);
  EXPECT_LT(results[1].mix.lowpass_hz, 3000) << "a game without bands still hears the door's muffling";

  struct Shorter {
    uint32_t size;
    EarshotBands dry_db;
  };
  std::array<Shorter, 3> shorter{{{sizeof(Shorter)}}};
  ASSERT_EQ(query(nullptr, shorter.data()), EARSHOT_OK);
  EXPECT_EQ(shorter[1].dry_db.high, mixes[1].dry_db.high);
  EXPECT_EQ(shorter[2].dry_db.low, 0);
  struct Longer {
    EarshotBandMix known;
    float later;
  };
  std::array<Longer, 2> longer{{{{sizeof(Longer)}, 7}}};
  ASSERT_EQ(query(nullptr, longer.data()), EARSHOT_OK);
  EXPECT_EQ(longer[1].known.wet_db.low, mixes[1].wet_db.low);
  EXPECT_EQ(longer[0].later, 7);
  mixes[0].size = 0;
  EXPECT_EQ(query(nullptr, mixes.data()), EARSHOT_BAD_ARGUMENT);
  EXPECT_THAT(message.text, HasSubstr("mixes[0].size is 0"));
}

TEST_F(CApi, AFileMemoryAndAReaderGiveOneAnswerAndADamagedBakeIsACode) {
  struct Disk {
    std::string bytes;
    int closings = 0;
  } disk{read_file(file)};
  const EarshotReader reader{
      &disk, disk.bytes.size(),
      [](void* user, uint64_t offset, void* bytes, size_t count) {
        const std::string& held = static_cast<Disk*>(user)->bytes;
        return offset + count <= held.size() && held.copy(static_cast<char*>(bytes), count, offset) == count ? 0 : 7;
      },
      [](void* user) { ++static_cast<Disk*>(user)->closings; }};
  std::array<EarshotWorld*, 2> others{};
  ASSERT_EQ(earshot_world_open_memory(disk.bytes.data(), disk.bytes.size(), others.data(), nullptr), EARSHOT_OK);
  ASSERT_EQ(earshot_world_open_reader(&reader, &others[1], nullptr), EARSHOT_OK);
  for (EarshotWorld* other : others) {
    EarshotQuerier* asker = nullptr;
    EarshotResult result{};
    earshot_querier_open(other, &asker, nullptr);
    EXPECT_EQ(earshot_query(asker, ears, &next_door, &result, nullptr), EARSHOT_OK);
    EXPECT_EQ(result.mix.wet_db, ask(next_door).mix.wet_db);
    if (other == others[1]) {
      disk.bytes.resize(10);
      earshot_set_cache_budget(asker, 0, nullptr);
      EXPECT_EQ(earshot_query(asker, {3, 1.6F, 0}, &next_door, &result, &message), EARSHOT_BAD_BAKE);
      EXPECT_THAT(message.text, HasSubstr("failed with 7"));
      EXPECT_EQ(result.mix.dry_db, silence_db);
    }
    earshot_querier_close(asker);
    earshot_world_close(other);
  }
  EXPECT_EQ(earshot_world_open_reader(&reader, others.data(), &message), EARSHOT_BAD_BAKE);
  EXPECT_EQ(others[0], nullptr);
  EXPECT_EQ(disk.closings, 2);
  EXPECT_EQ(earshot_world_open_file("nowhere.bake", others.data(), &message), EARSHOT_BAD_BAKE);
  EXPECT_STREQ(message.text, "nowhere.bake: no such file");
}

TEST_F(CApi, DoorsAndStatesOutliveAReloadAndABadDesignChangesNothing) {
  const float open_db = ask(next_door).mix.dry_db;
  EXPECT_EQ(earshot_world_set_door(world, "vestry", 0, &message), EARSHOT_UNKNOWN_NAME);
  EXPECT_EQ(load(design_text()), EARSHOT_OK);
  EXPECT_STREQ(message.text, "");
  EXPECT_EQ(earshot_world_set_door(world, "vestry", 0.6F, nullptr), EARSHOT_OK);
  EXPECT_EQ(earshot_world_set_state(world, "night", 1, 0, nullptr), EARSHOT_OK);
  earshot_world_advance(world, 0.5F, nullptr);
  EXPECT_NEAR(ask(next_door).mix.dry_db - open_db, -10 - 2, 0.01);

  project.doors[0].closed_db = -50;
  project.tuning.states["alarm"] = {};
  EXPECT_EQ(load(design_text(false)), EARSHOT_OK);
  EXPECT_THAT(message.text, HasSubstr("tuned on another bake"));
  EXPECT_NEAR(ask(next_door).mix.dry_db - open_db, -20 - 2, 0.01);
  for (const auto& [text, cause] : {std::pair("{", "not valid JSON"),
                                    {R"({"format": 1, "level": {}})", "is not an exported design"},
                                    {R"({"kind": "earshot-design", "format": 2})", "newer Earshot"}}) {
    EXPECT_EQ(load(text), EARSHOT_BAD_DESIGN);
    EXPECT_THAT(message.text, HasSubstr(cause));
  }
  earshot_world_set_door(world, "d1", 1, nullptr);
  earshot_world_set_state(world, "night", 1, 1, nullptr);
  EXPECT_NEAR(ask(next_door).mix.dry_db - open_db, -8, 0.01);
}

TEST_F(CApi, BadArgumentsAreCodes) {
  EarshotResult result{};
  EXPECT_EQ(earshot_query(nullptr, ears, &next_door, &result, &message), EARSHOT_BAD_ARGUMENT);
  EXPECT_STREQ(message.text, "querier is NULL");
  EXPECT_EQ(earshot_query(querier, {0, std::nanf(""), 0}, &next_door, &result, &message), EARSHOT_BAD_ARGUMENT);
  EXPECT_EQ(earshot_query(querier, ears, nullptr, &result, nullptr), EARSHOT_BAD_ARGUMENT);
  EXPECT_EQ(earshot_world_set_door(world, "vestry", 2, nullptr), EARSHOT_BAD_ARGUMENT);
  EXPECT_EQ(earshot_world_open_file(path_to_utf8(file).c_str(), nullptr, nullptr), EARSHOT_BAD_ARGUMENT);
  const float default_db = ask({next_door.position}).mix.dry_db;
  EXPECT_EQ(ask({next_door.position, std::string(2000, 'x').c_str()}).mix.dry_db, default_db);
  EXPECT_THAT(message.text, AllOf(HasSubstr("no category"), testing::EndsWith("xx")));
}

TEST_F(CApi, PrefetchFillsTheCacheWithinItsBudget) {
  EXPECT_EQ(earshot_prefetch(querier, ears, 15, nullptr), EARSHOT_OK);
  const size_t fetched = earshot_cache_bytes(querier);
  EXPECT_GT(fetched, 0);
  const float wet_db = ask(next_door).mix.wet_db;
  ask({{-5, 2, -2}});
  EXPECT_EQ(earshot_cache_bytes(querier), fetched);
  earshot_set_cache_budget(querier, fetched / 3, nullptr);
  EXPECT_LE(earshot_cache_bytes(querier), fetched / 3);
  EXPECT_EQ(ask(next_door).mix.wet_db, wet_db);
}

TEST_F(CApi, SendsAndMiddlewareValuesAddUpToTheMix) {
  for (const EarshotSource& source :
       {next_door, EarshotSource{{-3, 1.6F, 0.5F}}, EarshotSource{{5, 1, -2.5F}, nullptr, -30, 1249}}) {
    const EarshotResult result = ask(source);
    size_t count = 0;
    const EarshotReverbBus* buses = earshot_reverb_buses(querier, &count);
    ASSERT_EQ(count, 14);
    ASSERT_GE(result.send_count, 2);
    EXPECT_LE(std::min(buses[result.sends[0].bus].decay_s, buses[result.sends[1].bus].decay_s), result.mix.decay_s);
    EXPECT_GE(std::max(buses[result.sends[0].bus].decay_s, buses[result.sends[1].bus].decay_s), result.mix.decay_s);
    const EarshotWwise wwise = earshot_to_wwise(&result);
    EXPECT_NEAR(wwise.volume_db - 100 * (wwise.occlusion + wwise.obstruction), result.mix.dry_db, 0.01);
    EXPECT_NEAR(wwise.volume_db - 100 * wwise.occlusion + energy_to_db(energy_of(wwise.send_values)), result.mix.wet_db,
                0.01);
    EXPECT_NEAR(wwise.send_lowpass, source.lowpass_hz > 0 ? 50 : 0, 0.1);
    const EarshotFmod fmod = earshot_to_fmod(&result);
    EXPECT_NEAR(20 * std::log10(fmod.volume * (1 - fmod.direct_occlusion)), result.mix.dry_db, 0.01);
    EXPECT_NEAR(20 * std::log10(fmod.volume * (1 - fmod.reverb_occlusion)), result.mix.wet_db, 0.01);
    EXPECT_NEAR(20 * std::log10(fmod.volume) + energy_to_db(energy_of(fmod.send_levels)), result.mix.wet_db, 0.01);
    for (const float share :
         {wwise.occlusion, wwise.obstruction, wwise.send_values[0], fmod.direct_occlusion, fmod.reverb_occlusion}) {
      EXPECT_NEAR(share, 0.5, 0.50001);
    }
  }
  EarshotWallEchoes echoes{};
  EXPECT_EQ(earshot_wall_echoes(querier, ears, 45, &echoes, nullptr), EARSHOT_OK);
  EXPECT_NEAR(echoes.taps[EARSHOT_ECHO_LOUD][0].delay_s, 6.0 / 343, 1e-4);
  float outdoorness = 1;
  EXPECT_EQ(earshot_outdoorness(querier, ears, &outdoorness, nullptr), EARSHOT_OK);
  EXPECT_LT(outdoorness, 0.01);
}

TEST_F(CApi, ThreadsAreCleanUnderThreadSanitizer) {
  SKIP_ON_WINDOWS(needs_shell);
  // Address randomisation is disabled where that is permitted, because it breaks the sanitizer on some kernels.
  const std::string program = path_to_utf8(program_folder() / "earshot-thread-check");
  const ChildResult result =
      run_child("/bin/sh", {"-c", R"(setarch -R true 2>/dev/null && exec setarch -R "$@"; exec "$@")", "sh", program,
                            path_to_utf8(file), path_to_utf8(folder.write("design.json", design_text()))});
  EXPECT_EQ(result.errors, "");
  EXPECT_EQ(result.exit_status, 0);
}

TEST_F(CApi, ABadSourceInABatchIsNamedAndTheOthersAreAnswered) {
  std::array<EarshotSource, 5> sources{next_door, next_door, next_door, next_door, next_door};
  sources[1].position.y = std::nanf("");
  sources[2].gain_db = -infinity;
  sources[3].gain_db = std::nanf("");
  std::array<EarshotResult, 5> results{};
  EXPECT_EQ(earshot_query_batch(querier, ears, sources.data(), 5, results.data(), &message), EARSHOT_BAD_ARGUMENT);
  EXPECT_THAT(message.text, AllOf(testing::StartsWith("sources[1]: position"), HasSubstr("1 later source failed")));
  const float heard_db = ask(next_door).mix.dry_db;
  EXPECT_GT(heard_db, -60);
  for (size_t index = 0; index < results.size(); ++index)
    EXPECT_EQ(results.at(index).mix.dry_db, index % 4 == 0 ? heard_db : silence_db) << index;

  const EarshotResult muted = ask(sources[2]);
  EXPECT_EQ(muted.status, EARSHOT_STATUS_OK);
  EXPECT_EQ(std::max({muted.mix.dry_db, muted.mix.wet_db, muted.mix.echo_db}), silence_db);
  EXPECT_EQ(muted.send_count, 0);
}

}  // namespace
}  // namespace earshot
