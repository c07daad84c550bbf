#include <QSignalSpy>

#include "core/base/os/system.h"
#include "core/project/edits/tuning_edits.h"
#include "core/project/file/project_file.h"
#include "core/project/library.h"
#include "core/runtime/api/c_api.h"
#include "core/runtime/link/earshot_link.h"
#include "tests/bench/large_town.h"
#include "tests/bench/timing.h"
#include "tests/support/door_building.h"
#include "tests/support/editor_driver.h"
#include "tests/support/virtual_sound_card.h"
#include "widgets/window/theme.h"

namespace earshot {
namespace {

/// Times every event that the window handles, and counts the time spent drawing separately.
class TimedApplication : public QApplication {
 public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override {
    if (QThread::currentThread() != thread()) return QApplication::notify(receiver, event);
    const bool draws =
        event->type() == QEvent::UpdateRequest || event->type() == QEvent::Expose || event->type() == QEvent::Paint;
    const double drawn_before_ms = drawing_ms;
    bool handled = false;
    const double took_ms = milliseconds_for([&] { handled = QApplication::notify(receiver, event); });
    if (draws) {
      drawing_ms = drawn_before_ms + took_ms;
      longest_drawing_ms = std::max(longest_drawing_ms, took_ms);
    }
    longest_event_ms = std::max(longest_event_ms, took_ms - (drawing_ms - drawn_before_ms));
    return handled;
  }

  double drawing_ms = 0;
  double longest_drawing_ms = 0;
  double longest_event_ms = 0;
};

/// Sets up the application on the current display, with a new user's empty settings.
class FreshEditor {
 public:
  FreshEditor() {
    ScratchHome::wipe();
    apply_theme();
  }

  [[nodiscard]] TimedApplication& application() { return application_; }

 private:
  static int& prepared_argument_count() {
    prepare_application();
    static int count = 1;
    return count;
  }

  std::string name_ = "earshot";
  std::array<char*, 2> arguments_{name_.data(), nullptr};
  ScratchHome home_;
  NoSoundCard no_sound_card_;
  TimedApplication application_{prepared_argument_count(), arguments_.data()};
};

void wait_for_values(const Session& session) {
  wait_until("a heatmap has values", [&] {
    const auto& layer = session.heatmap.layer();
    return layer && std::ranges::count(layer->map.cells, CellState::has_value, &HeatmapCell::state) > 0;
  });
}

/// Times opening a project that has no bake and no cached probes, until its heatmap has values.
void time_first_heatmap(benchmark::State& state, Project project, BakeEngine engine) {
  const ScratchFolder folder;
  project.bake.engine = engine;
  save_project(project, folder / "level.earshot");
  const FreshEditor fresh;
  EditorDriver editor;
  for ([[maybe_unused]] const auto round : state) {
    editor.window.start({folder / "level.earshot"});
    wait_for_values(editor.session);
  }
}

void first_heatmap_demo(benchmark::State& state, BakeEngine engine) {
  Warnings warnings;
  time_first_heatmap(state, load_project(demo_project_file(), warnings), engine);
}
BENCHMARK_CAPTURE(first_heatmap_demo, hybrid, BakeEngine::hybrid)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(first_heatmap_demo, waves, BakeEngine::waves)->Iterations(1)->Unit(benchmark::kSecond);

void first_heatmap_arena(benchmark::State& state, BakeEngine engine) {
  if (has_large_level(state)) time_first_heatmap(state, large_project(), engine);
}
BENCHMARK_CAPTURE(first_heatmap_arena, hybrid, BakeEngine::hybrid)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(first_heatmap_arena, waves, BakeEngine::waves)->Iterations(1)->Unit(benchmark::kSecond);

struct Responsiveness {
  std::vector<double> refresh_ms;
  double longest_event_ms = 0;
};

/// Measures responsiveness while moving the listener, and while performing every other action that starts work.
Responsiveness work_for_a_while(EditorDriver& editor, TimedApplication& application) {
  Session& session = editor.session;
  Responsiveness measured;
  application.longest_event_ms = 0;
  for (int move = 0; move < 31; ++move) {
    wait_until("the map is up to date", [&] { return session.heatmap.is_up_to_date(); });
    // Software rendering would delay the worker's reply, and is not what this measures.
    editor.window.setUpdatesEnabled(false);
    Pose pose = session.poses.listener_pose();
    pose.position += Vec3(0.04F, 0, 0.03F) * (move % 20 < 10 ? 1.0F : -1.0F);
    measured.refresh_ms.push_back(milliseconds_for([&] {
      session.poses.move_listener("Move", pose);
      wait_until("the map follows", [&] { return session.heatmap.is_up_to_date(); });
    }));
    editor.window.setUpdatesEnabled(true);
  }
  const Vec2 listener = editor.pixel_at(session.poses.listener_pose().position);
  editor.drag(listener, listener + Vec2(12, 8));
  editor.click_row(editor.find<QAbstractItemView>("materials"), "");
  editor.choose("library", "Carpet");
  for (const char* keys :
       {"Esc", "Ctrl+Z", "]", "[",   "3",      "4",      "5",      "6",   "7",      "3",     "4",     "5",
        "6",   "7",      "G", "Esc", "Ctrl+A", "Ctrl+D", "Ctrl+Z", "Esc", "Ctrl+Z", "Space", "Space", "Ctrl+S"}) {
    editor.key(keys);
    QTest::qWait(200);
  }
  measured.longest_event_ms = application.longest_event_ms;
  return measured;
}

void editor_while_baking(benchmark::State& state) {
  if (!has_large_level(state)) return;
  const ScratchFolder folder;
  Project project = large_project();
  project.listeners[0].position += Vec3(1, 0, 1);
  save_project(project, folder / "large.earshot");

  FreshEditor fresh;
  EditorDriver editor;
  editor.window.start({folder / "large.earshot"});
  wait_until("the listener's probes are done", [&] {
    const auto* bake = editor.session.baker.shown();
    return bake && bake->probes_done() >= 8;
  });
  editor.key("Ctrl+B");
  for ([[maybe_unused]] const auto round : state) {
    const Responsiveness baking = work_for_a_while(editor, fresh.application());
    if (editor.session.baker.activity() != Baker::Activity::baking) state.SkipWithError("the bake was not running");
    editor.session.baker.cancel();
    QTest::qWait(2000);
    const Responsiveness resting = work_for_a_while(editor, fresh.application());
    QTest::qWait(1000);
    const QSignalSpy frames(&editor.window.viewport(), &QOpenGLWidget::frameSwapped);
    QTest::qWait(3000);
    state.counters = {{"baking_longest_event_ms", baking.longest_event_ms},
                      {"baking_refresh_median_ms", median(baking.refresh_ms)},
                      {"baking_refresh_worst_ms", std::ranges::max(baking.refresh_ms)},
                      {"resting_longest_event_ms", resting.longest_event_ms},
                      {"resting_refresh_median_ms", median(resting.refresh_ms)},
                      {"longest_drawing_ms", fresh.application().longest_drawing_ms},
                      {"idle_frames", static_cast<double>(frames.count())}};
  }
}
BENCHMARK(editor_while_baking)->Iterations(1)->Unit(benchmark::kSecond);

/// Times whole frames of the window while the camera orbits, with the outlines and cut lines and without them.
void viewport_frame(benchmark::State& state, bool is_arena) {
  if (is_arena && !has_large_level(state)) return;
  const ScratchFolder folder;
  Warnings warnings;
  Project project = is_arena ? large_project() : load_project(demo_project_file(), warnings);
  project.bake.quality = Quality::draft;
  save_project(project, folder / "level.earshot");
  const FreshEditor fresh;
  EditorDriver editor;
  editor.window.start({folder / "level.earshot"});
  wait_for_values(editor.session);
  editor.session.baker.cancel();
  editor.wait_until_settled();
  QTest::qWait(2000);
  const auto frame_ms = [&] {
    Camera camera = editor.session.view.camera();
    camera.orbit({2, 0});
    editor.session.view.set_camera(camera);
    const QSignalSpy frames(&editor.window.viewport(), &QOpenGLWidget::frameSwapped);
    return milliseconds_for([&] {
      while (frames.empty()) QApplication::processEvents();
    });
  };
  for ([[maybe_unused]] const auto round : state) {
    std::array<std::vector<double>, 2> times_ms;
    for (size_t turn = 0; turn < 120; ++turn) {
      times_ms.at(turn % 2).push_back(frame_ms());
      editor.window.findChild<QAction*>("outlines")->trigger();
    }
    state.counters = {{"frame_ms", median(times_ms[0])}, {"plain_frame_ms", median(times_ms[1])}};
  }
}
BENCHMARK_CAPTURE(viewport_frame, demo, false)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(viewport_frame, arena, true)->Iterations(1)->Unit(benchmark::kSecond);

/// Times opening and editing a town of the usual size, and one ten times as large. Each edit's time is a median, and
/// excludes drawing.
void editor_at_scale(benchmark::State& state) {
  const std::filesystem::path file = large_town(static_cast<int>(state.range(0)));
  FreshEditor fresh;
  const auto seconds_to_open = [&](EditorDriver& opening) {
    return milliseconds_for([&] {
             opening.window.start({file});
             wait_for_values(opening.session);
           }) /
           1000;
  };
  std::filesystem::remove_all(user_cache_folder() / "levels");
  state.counters["first_open_s"] = seconds_to_open(*std::make_unique<EditorDriver>());
  EditorDriver editor;
  Session& session = editor.session;
  TimedApplication& application = fresh.application();
  for ([[maybe_unused]] const auto round : state) {
    application.longest_event_ms = application.drawing_ms = 0;
    state.counters["second_open_s"] = seconds_to_open(editor);
    state.counters["drawing_while_opening_s"] = application.drawing_ms / 1000;
    state.counters["longest_event_while_opening_ms"] = application.longest_event_ms;
    const auto time_of = [&](const char* name, const std::function<void(int)>& work) {
      std::vector<double> times_ms;
      times_ms.reserve(7);
      for (int turn = 0; turn < 7; ++turn) {
        const double drawn_ms = application.drawing_ms;
        const double all_ms = milliseconds_for([&] {
          work(turn);
          QApplication::processEvents();
        });
        times_ms.push_back(all_ms - (application.drawing_ms - drawn_ms));
      }
      state.counters[name] = median(times_ms);
    };
    const Project& project = editor.document.project();
    time_of("select_ms", [&](int turn) { editor.document.select({{project.sources[turn].id}}); });
    time_of("move_source_ms", [&](int turn) {
      editor.document.edit("Move", [&](Project& edited) { edited.sources[turn].position.x += 1; });
    });
    time_of("move_volume_ms", [&](int turn) {
      editor.document.edit("Move", [&](Project& edited) { edited.volumes[turn].center.x += 1; });
    });
    time_of("undo_ms", [&](int /*turn*/) { editor.document.undo(); });
    time_of("move_listener_ms", [&](int turn) {
      session.poses.move_listener("Move", {{1.1F + 0.1F * static_cast<float>(turn), 1.6F, 1}});
    });
    time_of("select_all_ms", [&](int /*turn*/) {
      editor.document.select({});
      editor.key("Ctrl+A");
    });
    state.counters["longest_drawing_ms"] = application.longest_drawing_ms;
  }
}
BENCHMARK(editor_at_scale)->ArgName("times")->Arg(1)->Arg(10)->Iterations(1)->Unit(benchmark::kSecond);

/// Drags a door of a building with 799 doors, and a source for comparison, while the source plays.
void dragging_a_door(benchmark::State& state) {
  const ScratchFolder folder;
  const DoorBuilding building(21, 20);
  Project project{.meshes = {{folder.write("building.obj", building.mesh.to_obj())}},
                  .bake = {.quality = Quality::draft},
                  .listeners = {{"player", {2.5F, 1.6F, 2.5F}}},
                  .sources = {{"steps", {12.5F, 1.6F, 7.5F}, resource_file("projects/church/sounds/footsteps.ogg")}},
                  .doors = building.doors};
  for (Door& door : project.doors) door.open = 0.5F;
  give_missing_ids(project);
  save_project(project, folder / "building.earshot");
  FreshEditor fresh;
  EditorDriver editor;
  editor.window.start({folder / "building.earshot"});
  wait_for_values(editor.session);
  editor.session.baker.cancel();
  editor.key("Space");
  const auto longest_event_ms = [&](const ObjectId& id, const std::function<void(Project&)>& move) {
    editor.document.select({{id}});
    QTest::qWait(1000);
    fresh.application().longest_event_ms = 0;
    double longest_ms = 0;
    for (int step = 0; step < 60; ++step) {
      longest_ms = std::max(longest_ms, milliseconds_for([&] { editor.document.edit("Move", move); }));
      QTest::qWait(16);
    }
    return std::max(longest_ms, fresh.application().longest_event_ms);
  };
  for ([[maybe_unused]] const auto round : state) {
    const size_t door = project.doors.size() / 2;
    state.counters["door_ms"] = longest_event_ms(
        project.doors[door].id, [&](Project& edited) { edited.doors[door].doorway.center.x += 0.01F; });
    state.counters["source_ms"] =
        longest_event_ms(project.sources[0].id, [](Project& edited) { edited.sources[0].position.x += 0.01F; });
  }
}
BENCHMARK(dragging_a_door)->Iterations(1)->Unit(benchmark::kSecond);

/// Times an edit of a curve in the demo, until a game's results have it. The game runs at 60 frames a second on a
/// thread of its own, and the window follows it. The baseline is the same edit until the editor's own voices have it.
void edit_reaching_a_game(benchmark::State& state) {
  const FreshEditor fresh;
  EditorDriver editor;
  editor.window.start({demo_project_file()});
  wait_until("the level is loaded", [&] { return editor.session.baker.shown() != nullptr; });
  editor.session.baker.set_previews(false);
  editor.wait_until_settled();
  EarshotWorld world{std::make_shared<World>(*editor.session.baker.shown())};
  const EarshotPose ears{c_api::vector_of(in_the_nave)};
  const EarshotPose mouth{c_api::vector_of(in_the_nave + facing(0))};
  const EarshotLinkSettings settings{sizeof settings, EARSHOT_ANY_FREE_PORT};
  EarshotScene* scene = nullptr;
  EarshotLink* link = nullptr;
  EarshotLevel level = 0;
  EarshotListener listener = 0;
  EarshotEmitter emitter = 0;
  EarshotLinkStatus status{sizeof status};
  earshot_scene_open(nullptr, &scene, nullptr);
  earshot_scene_add_level(scene, &world, nullptr, &level, nullptr);
  earshot_listener_add(scene, &ears, &listener, nullptr);
  earshot_emitter_add(scene, &mouth, nullptr, &emitter, nullptr);
  earshot_link_open(scene, &settings, &link, nullptr);
  earshot_link_status(link, &status);
  std::atomic<std::chrono::steady_clock::time_point> changed_at;
  std::jthread game([&](const std::stop_token& stop) {
    EarshotHeard heard{sizeof heard};
    for (float before_db = 0; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::microseconds(16'667))) {
      // A long step leaves the smoothing out.
      earshot_scene_update(scene, 1, 0.5F, nullptr);
      earshot_emitter_read(scene, emitter, listener, &heard, nullptr);
      if (std::abs(std::exchange(before_db, heard.result.mix.dry_db) - heard.result.mix.dry_db) > 1)
        changed_at = std::chrono::steady_clock::now();
    }
  });
  editor.session.link.connect_to({"127.0.0.1", static_cast<uint16_t>(status.port)});
  wait_until("the game is followed", [&] { return editor.session.link.sends_edits(); });
  for ([[maybe_unused]] const auto round : state) {
    std::array<std::vector<double>, 2> times_ms;
    for (int edit = 0; edit < 40; ++edit) {
      QTest::qWait(100 + edit);
      const auto start = std::chrono::steady_clock::now();
      times_ms[1].push_back(milliseconds_for([&] {
        editor.document.edit("curve", [&](Project& project) {
          put_curve(project, "default", {.points = {{0, edit % 2 == 0 ? -20.0F : -10.0F}}});
        });
        editor.wait_until_heard();
      }));
      wait_until("the game has the edit", [&] { return changed_at.load() > start; });
      times_ms[0].push_back(std::chrono::duration<double, std::milli>(changed_at.load() - start).count());
    }
    state.counters.insert({{"median_ms", median(times_ms[0])},
                           {"worst_ms", std::ranges::max(times_ms[0])},
                           {"own_voices_median_ms", median(times_ms[1])}});
  }
  game = {};
  earshot_link_close(link);
  earshot_scene_close(scene);
}
BENCHMARK(edit_reaching_a_game)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
