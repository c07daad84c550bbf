// Queries from three threads and plays a scene on four more, while another moves a door, fades a state and reloads the
// design.
// usage: earshot-thread-check BAKE DESIGN, for two rooms with the door "vestry" and the state "night".
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#include "audio/game/earshot_renderer.h"

namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fputs(what, stderr);
  std::abort();
}

void ask_often(EarshotWorld* world, float z) {
  EarshotQuerier* querier = nullptr;
  require(earshot_querier_open(world, &querier, nullptr) == EARSHOT_OK, "no querier");
  // The cache budget is so small that every thread keeps reading the file.
  earshot_set_cache_budget(querier, 1, nullptr);
  for (int step = 0; step < 150; ++step) {
    const EarshotVector listener{-5 + 0.06F * static_cast<float>(step), 1.6F, z};
    const EarshotSource source{{4, 1, 2}};
    EarshotResult result{};
    EarshotWallEchoes echoes{};
    require(earshot_query(querier, listener, &source, &result, nullptr) == EARSHOT_OK && result.mix.dry_db > -100,
            "no answer");
    require(earshot_wall_echoes(querier, listener, 0, &echoes, nullptr) == EARSHOT_OK, "no echoes");
    earshot_prefetch(querier, listener, 3, nullptr);
  }
  earshot_querier_close(querier);
}

/// Uses a scene and its renderer as a game does: from a game, a job, a loading and an audio thread.
void play_scene(EarshotWorld* world) {
  EarshotScene* scene = nullptr;
  EarshotRenderer* renderer = nullptr;
  EarshotRendererSettings settings{.size = sizeof settings, .sample_rate_hz = 44'100};
  const EarshotPose ears{{-3, 1.6F, 1}};
  earshot_scene_open(nullptr, &scene, nullptr);
  earshot_listener_add(scene, &ears, &settings.listener, nullptr);
  require(earshot_renderer_open(scene, &settings, &renderer, nullptr) == EARSHOT_OK, "no renderer");
  const std::vector<float> samples(1000, 0.1F);
  const EarshotSound sound{.size = sizeof sound, .channels = 1, .samples = samples.data(), .frames = samples.size()};
  std::atomic<EarshotEmitter> latest = 0;
  std::atomic<int> results_read = 0;
  const auto repeat = [](const auto& work) {
    return std::jthread([work](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) work();
    });
  };
  {
    const std::jthread job =
        repeat([&] { require(earshot_scene_update(scene, 0.01F, 1, nullptr) == EARSHOT_OK, "no update"); });
    const std::jthread audio = repeat([&] {
      std::array<float, 200> output{};
      earshot_renderer_render(renderer, output.data(), output.size() / 2);
      results_read += earshot_emitter_read(scene, latest, settings.listener, nullptr, nullptr);
    });
    const std::jthread loading = repeat([&] {
      EarshotLevel level = 0;
      require(earshot_scene_add_level(scene, world, nullptr, &level, nullptr) == EARSHOT_OK, "no level");
      earshot_renderer_load_reverbs(renderer, nullptr, 0, nullptr);
      std::this_thread::sleep_for(std::chrono::milliseconds(30));
      earshot_scene_remove_level(scene, level, nullptr);
    });
    for (int frame = 0; results_read < 300; ++frame) {
      const EarshotPose pose{{4, 1, 0.1F * static_cast<float>(frame % 20)}};
      if (EarshotEmitter emitter = 0; frame % 20 == 0) {
        earshot_emitter_add(scene, &pose, nullptr, &emitter, nullptr);
        earshot_emitter_remove(scene, latest.exchange(emitter), nullptr);
        require(earshot_renderer_play(renderer, emitter, &sound, nullptr, nullptr) == EARSHOT_OK, "no voice");
      }
      earshot_emitter_set_pose(scene, latest, &pose, nullptr);
      earshot_scene_set_door(scene, "vestry", 0.5F, nullptr);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  earshot_scene_close(scene);
  earshot_renderer_close(renderer);
}

}  // namespace

int main(int argc, char** argv) {
  EarshotWorld* world = nullptr;
  require(argc == 3 && earshot_world_open_file(argv[1], &world, nullptr) == EARSHOT_OK, "no bake");
  std::atomic<int> asking = 4;
  std::vector<std::jthread> threads;
  for (const float z : {-0.3F, 0.0F, 0.3F}) {
    threads.emplace_back([&, z] {
      ask_often(world, z);
      --asking;
    });
  }
  threads.emplace_back([&] {
    play_scene(world);
    --asking;
  });
  for (int round = 0; asking > 0; ++round) {
    require(earshot_world_load_design_file(world, argv[2], nullptr) == EARSHOT_OK, "no design");
    require(earshot_world_set_door(world, "vestry", static_cast<float>(round % 5) / 4, nullptr) == EARSHOT_OK,
            "no door");
    require(earshot_world_set_state(world, "night", round % 2, 0, nullptr) == EARSHOT_OK, "no state");
    earshot_world_advance(world, 0.1F, nullptr);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  threads.clear();
  earshot_world_close(world);
}
