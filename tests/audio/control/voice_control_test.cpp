#include <atomic>

#include "audio/control/voice_controller.h"
#include "audio/control/voice_thread.h"
#include "core/project/library.h"
#include "core/signal/files/sound_file.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

using namespace std::chrono_literals;

/// A pose source from outside the project, as a running game would be. It turns the listener on the spot.
class TurningPoses final : public PoseSource {
 public:
  [[nodiscard]] Pose listener_at(double /*time_s*/) const override { return {{-3, 1.6F, 0}, yaw_deg}; }
  [[nodiscard]] bool moves() const override { return true; }

  std::atomic<float> yaw_deg = 0;
};

/// Two rooms with a door between them. The radio is in the other room, to the listener's right.
class VoiceControlThreads : public testing::Test {
 protected:
  VoiceControlThreads() {
    Project project{.sources = {{"radio", {3, 1.6F, 0}, resource_file("projects/church/sounds/footsteps.ogg")}}};
    project.tuning.states["fight"].fade_s = 2;
    project.doors = {{.name = "door", .doorway = {.center = {0, 1.05F, 0}, .size = {1.2F, 2.1F}, .yaw_deg = 90}}};
    give_missing_ids(project);
    world.set_bake(std::make_shared<Bake>(bake_probes(two_rooms().scene(0.2F), {{-3, 1.6F, 0}}, Quality::draft)));
    SoundBank sounds;
    Warnings warnings;
    load_sounds(sound_files_of(project), sounds, warnings);
    scene = {std::make_shared<Project>(project), poses, std::make_shared<SoundBank>(sounds),
             std::make_shared<Design>(design_data_of(project))};
    scene.mixer = std::make_shared<Mixer>();
  }

  /// Renders blocks, as a device would, until one channel is 10 dB louder than the other. Returns false after a minute.
  [[nodiscard]] bool is_heard_on(size_t channel) const {
    std::vector<float> block(2 * block_frames);
    for (const auto end = std::chrono::steady_clock::now() + 1min; std::chrono::steady_clock::now() < end;) {
      scene.mixer->render(block);
      std::array<double, 2> energy{};
      for (size_t sample = 0; sample < block.size(); ++sample) energy.at(sample % 2) += block[sample] * block[sample];
      if (energy.at(channel) > 10 * energy.at(1 - channel) + 1e-9) return true;
      std::this_thread::sleep_for(1ms);
    }
    return false;
  }

  World world{World::MissingStates::remember};
  std::shared_ptr<TurningPoses> poses = std::make_shared<TurningPoses>();
  VoiceScene scene;
};

TEST_F(VoiceControlThreads, TheSoundFollowsThePosesWhileNobodyCallsTheThread) {
  VoiceThread thread(world, [] {});
  scene.clock.started_at = std::chrono::steady_clock::now();
  thread.publish(scene);
  EXPECT_TRUE(is_heard_on(1));
  poses->yaw_deg = 180;
  EXPECT_TRUE(is_heard_on(0));
}

TEST_F(VoiceControlThreads, ReportsAreMergedUntilOneIsTakenAndNoCommandIsDropped) {
  std::atomic<int> notices = 0;
  VoiceThread thread(world, [&] { ++notices; });
  uint64_t count = 0;
  for (int clap = 0; clap < 20; ++clap) {
    thread.publish(scene);
    count = thread.send(
        PlayOneShot{{.name = "clap", .cue = {{{.files = {scene.sounds->begin()->first}}}}}, {.position = {-2, 1, 0}}});
  }
  std::this_thread::sleep_for(100ms);
  EXPECT_LE(notices, 1);
  ControlReport report;
  for (const auto end = std::chrono::steady_clock::now() + 1min;
       (report.input_count < count || report.voices->size() < 20) && std::chrono::steady_clock::now() < end;) {
    report = thread.take_report().value_or(report);
    std::this_thread::sleep_for(1ms);
  }
  EXPECT_EQ(report.voices->size(), 20);
}

TEST_F(VoiceControlThreads, StatesAndDoorsMoveThroughTheWorldAndThenTheControllerRests) {
  VoiceController controller(world);
  controller.set_scene(scene);
  const SteadyTime start;
  EXPECT_TRUE(controller.step(start).is_at_rest);

  // The idle hour must not count toward the fade.
  world.set_state("fight", true, false);
  controller.carry_out(SwingDoor{scene.project->doors[0].id});
  EXPECT_FALSE(controller.step(start + 1h).is_at_rest);
  const ControlReport halfway = controller.step(start + 1h + 750ms);
  EXPECT_NEAR(world.state("fight").level, 0.375, 0.001);
  EXPECT_NEAR(halfway.heard->listening.door_openness.at(0), 0.5, 0.001);

  const ControlReport end = controller.step(start + 1h + 3s);
  EXPECT_TRUE(end.is_at_rest);
  EXPECT_NEAR(end.heard->hearings.at(0).answer.doors.loss_db, -Door().closed_db, 0.1);
}

TEST_F(VoiceControlThreads, ADoorThatStopsCyclingGoesBackToTheDesign) {
  VoiceController controller(world);
  VoiceScene cycling = scene;
  DesignData data = design_data_of(*scene.project);
  data.doors[0].cycle_s = 4;
  cycling.design = std::make_shared<Design>(data);
  cycling.clock.start_s = 2;
  controller.set_scene(cycling);
  EXPECT_NEAR(controller.step({}).heard->listening.door_openness.at(0), 0, 0.001);
  controller.set_scene(scene);
  EXPECT_EQ(controller.step({}).heard->listening.door_openness.at(0), 1);
}

TEST_F(VoiceControlThreads, APropThatIsThrownAfterAJumpInTimeStays) {
  VoiceController controller(world);
  scene.level = two_rooms().level();
  scene.clock = {60, SteadyTime()};
  controller.set_scene(scene);
  controller.carry_out(AddProp{{.name = "crate", .position = {-2, 1, 0}}});
  controller.step({});
  const auto soundscape = controller.step(SteadyTime() + 100ms).heard->soundscape;
  EXPECT_EQ(soundscape ? soundscape->pieces.size() : 0, 1);
}

TEST(World, OnlyTheEditorsWorldRemembersAStateThatADesignLacks) {
  const DesignData with_state{.states = {{"fight", {}}}};
  for (const auto missing : {World::MissingStates::remember, World::MissingStates::forget}) {
    World world(missing);
    world.set_design(with_state);
    world.set_state("fight", true, true);
    world.set_design(DesignData());
    world.set_design(with_state);
    EXPECT_EQ(world.state("fight").is_on, missing == World::MissingStates::remember);
  }
}

}  // namespace
}  // namespace earshot
