#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>
#include <thread>

#include "core/live/route_map.h"
#include "core/runtime/api/c_scene.h"
#include "core/runtime/link/earshot_link.h"
#include "core/runtime/link/link_messages.h"
#include "core/signal/noise.h"
#include "tests/bench/timing.h"

namespace earshot {
namespace {

/// Times the updates of 256 moving emitters in a scene without a level, whose queries take little and equal time. Every
/// second update hands a frame to the link. The baseline is a second scene without a link, updated in turn.
void link_cost(benchmark::State& state) {
  struct Game {
    EarshotScene* scene = nullptr;
    std::vector<EarshotEmitter> emitters = std::vector<EarshotEmitter>(256);
    std::array<std::vector<double>, 2> times_ms;
  };
  std::array<Game, 2> games;
  for (Game& game : games) {
    const EarshotPose origin{};
    const EarshotEmitterSettings named{.size = sizeof named, .category = "default", .name = "a guard's footsteps"};
    EarshotListener listener = 0;
    earshot_scene_open(nullptr, &game.scene, nullptr);
    earshot_listener_add(game.scene, &origin, &listener, nullptr);
    for (EarshotEmitter& emitter : game.emitters) earshot_emitter_add(game.scene, &origin, &named, &emitter, nullptr);
  }
  const EarshotLinkSettings settings{sizeof settings, EARSHOT_ANY_FREE_PORT};
  EarshotLink* link = nullptr;
  EarshotLinkStatus status{sizeof status};
  earshot_link_open(games[1].scene, &settings, &link, nullptr);
  earshot_link_status(link, &status);
  asio::io_context context;
  asio::ip::tcp::socket editor(context);
  editor.connect({asio::ip::address_v4::loopback(), static_cast<uint16_t>(status.port)});
  asio::write(editor, asio::buffer(LinkMessage::hello("").bytes()));
  const bool is_reading = state.range(0) != 0;
  for ([[maybe_unused]] const auto round : state) {
    for (int frame = 0; frame < 1200; ++frame) {
      for (Game& game : games) {
        const EarshotPose pose{{static_cast<float>(frame), 0, 1}};
        for (const EarshotEmitter emitter : game.emitters)
          earshot_emitter_set_pose(game.scene, emitter, &pose, nullptr);
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
        game.times_ms.at(frame % 2).push_back(
            milliseconds_for([&] { earshot_scene_update(game.scene, 1.0F / 60, infinity, nullptr); }));
      }
      if (frame % 60 == 0) asio::write(editor, asio::buffer(LinkMessage().bytes()));
      std::string bytes(is_reading ? editor.available() : 0, '\0');
      editor.read_some(asio::buffer(bytes));
    }
  }
  earshot_link_status(link, &status);
  const auto slower_half_ms = [](const Game& game) {
    return std::max(median(game.times_ms[0]), median(game.times_ms[1]));
  };
  state.counters.insert({{"connected", status.is_connected},
                         {"with_link_ms", slower_half_ms(games[1])},
                         {"without_link_ms", slower_half_ms(games[0])}});
  earshot_link_close(link);
  for (const Game& game : games) earshot_scene_close(game.scene);
}
BENCHMARK(link_cost)->ArgName("editor_reads")->Arg(1)->Arg(0)->Iterations(1)->Unit(benchmark::kSecond);

/// Opens an hour's capture of 256 emitters, a quarter of which move. The baseline reads all of its frames.
void open_an_hours_capture(benchmark::State& state) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "hour.capture";
  Noise noise(1);
  GameFrame frame{.levels = {{.geometry_hash = 1}}};
  for (SceneHandle handle = 1; handle <= 256; ++handle) {
    frame.emitters.push_back(
        {{handle,
          {noise.between(0, 80), 1, noise.between(0, 80)},
          facing(0),
          0,
          std::make_shared<EmitterTraits>(EmitterTraits{fmt::format("guard {}", handle), "footsteps"})}});
  }
  CaptureWriter writer(file);
  for (; frame.time_s < 3600; frame.time_s += 1.0 / 30) {
    const auto time_s = static_cast<float>(frame.time_s);
    frame.listener.position = {40 + 38 * std::sin(time_s / 13), 1.6F, 40 + 38 * std::sin(time_s / 17.3F)};
    for (FrameEmitter& emitter : std::span(frame.emitters).first(64)) {
      emitter.input.position += Vec3(noise.white(), 0, noise.white()) / 10.0F;
      emitter.dry_db = emitter.wet_db = noise.between(-60, 0);
    }
    writer.add(frame);
  }
  writer.flush();
  for ([[maybe_unused]] const auto round : state) {
    Warnings warnings;
    std::shared_ptr<const CaptureReplay> replay;
    state.counters["open_ms"] = milliseconds_for([&] {
      replay = std::make_shared<CaptureReplay>(Capture(ByteSource::open(file), warnings), 1, warnings);
      benchmark::DoNotOptimize(RouteMap::of({replay}));
      benchmark::DoNotOptimize(replay->moment_at(0));
    });
    state.counters["seek_ms"] = milliseconds_for([&] { benchmark::DoNotOptimize(replay->moment_at(1800)); });
    state.counters["read_all_ms"] = milliseconds_for([&] {
      for (size_t next = 0; next < replay->capture().route().size();)
        next += replay->capture().stretch_around(next).frames.size();
    });
    state.counters["file_mb"] = static_cast<double>(file_size(file)) / 1e6;
  }
}
BENCHMARK(open_an_hours_capture)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
