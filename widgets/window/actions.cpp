#include "widgets/window/actions.h"

#include <QDialog>
#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

#include "widgets/commands/object_commands.h"
#include "widgets/commands/soundscape_commands.h"
#include "widgets/commands/table_import_dialog.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/prompts.h"
#include "widgets/scene/picking.h"
#include "widgets/window/personal_state.h"
#include "widgets/window/room_actions.h"
#include "widgets/window/view_actions.h"

namespace earshot {
namespace {

constexpr float nearby_bake_radius_m = 15;

void add_file_menu(ActionTable& table, const ActionTargets& targets) {
  QWidget& window = targets.window;
  DocumentFlow& flow = targets.flow;
  ExportFlow& exports = targets.exports;
  Session& session = targets.session;
  const auto has_level = [&] { return session.document.has_level(); };
  QMenu* menu = table.add_menu(
      "&File",
      {{"new", "&New from Mesh…", "Ctrl+N", "mesh", "Make a project from meshes",
        [&] { flow.open(ask_for_files(&window, "Choose the level's meshes", {FileKind::mesh}, true)); }},
       {"open", "&Open…", "Ctrl+O", "open", "Open a project, a mesh or a bake",
        [&] {
          flow.open(ask_for_files(&window, "Open", {FileKind::project, FileKind::mesh, FileKind::bake}, false));
        }},
       {"open_bake", "Open &Bake…", "", "bake", "View and listen to a bake file other than the project's own",
        [&] { flow.open(ask_for_files(&window, "Open a bake", {FileKind::bake}, false)); }},
       {"demo", "Open the &Demo", "", nullptr, "Open the main demo, a ruined church",
        [&] { flow.open_demo("church"); }},
       {"warehouse", "Open the &Warehouse Demo", "", nullptr,
        "Open the impacts demo, with collapsing stacks and rolling barrels", [&] { flow.open_demo("warehouse"); }},
       {"station", "Open the S&tation Demo", "", nullptr,
        "Open the crowds and ambience demo, with a queue and rain outside", [&] { flow.open_demo("station"); }},
       {},
       {"save", "&Save", "Ctrl+S", "save", "Save the project", [&] { flow.save(); }, has_level},
       {"save_as", "Save &As…", "Ctrl+Shift+S", nullptr, "Save the project under another name", [&] { flow.save_as(); },
        has_level},
       {},
       {"export", "&Export…", "Ctrl+Shift+E", "export", "Write the design for a game, middleware or a spreadsheet",
        [&] { exports.choose_and_export(); }, has_level},
       {"export_again", "Export A&gain", "Ctrl+E", nullptr, "Run all of the project's export presets",
        [&] { exports.export_again(); }, has_level},
       {"send_to_wwise", "Send to Wwise…", "", nullptr,
        "Create or update the design's objects in the project that is open in Wwise",
        [&] { exports.show_wwise_dialog(); }, has_level},
       {"import_tables", "&Import Tables…", "", nullptr, "Import tables that were edited in a spreadsheet",
        [&] {
          import_tables_into(session.document, &window,
                             ask_for_files(&window, "Choose tables", {FileKind::table}, true));
        },
        has_level},
       {"picture", "Save &Heatmap as PNG…", "", "picture", "Save the heatmap with its legend and a scale bar",
        [&] { flow.save_picture(); }, [&] { return session.heatmap.layer() != nullptr; }},
       {},
       {"close", "&Close", "Ctrl+W", nullptr, "Close the project and return to the start page",
        [&] {
          if (flow.may_close()) session.document.start_unsaved({});
        },
        [&] { return session.is_open(); }},
       {"quit", "&Quit", "Ctrl+Q", nullptr, "Quit", [&] { window.close(); }}});

  auto* recent = new QMenu("Open &Recent", menu);
  menu->insertMenu(table["open_bake"], recent);
  QObject::connect(menu, &QMenu::aboutToShow, recent, [recent, &flow] {
    recent->clear();
    for (const auto& file : recent_projects()) {
      recent->addAction(path_to_qt(file).replace('&', "&&"), [&flow, file] { flow.open({file}); });
    }
    recent->setEnabled(!recent->isEmpty());
  });
}

void add_edit_menu(ActionTable& table, const ActionTargets& targets) {
  Session& session = targets.session;
  Document& document = session.document;
  Viewport& viewport = targets.viewport;
  const auto is_open = [&] { return session.is_open(); };
  const auto has_objects = [&] { return has_selected_objects(session); };
  const auto has_markers = [&] {
    return std::ranges::any_of(document.selection(),
                               [&](const Selected& what) { return has_marker(document.shown(), what.id); });
  };
  const auto has_points = [&] {
    return !selected_points(document.shown(), document.selection()).empty() && !session.view.is_selection_locked();
  };
  const auto delete_selected = [&](const QString& step_name) {
    document.edit(step_name, [&](Project& project) { delete_selection(project, document.selection()); });
  };
  const auto gizmo = [&](const char* name, const QString& text, const QString& key, const QString& tip,
                         GizmoMode mode) {
    const auto choose = [&session, mode] {
      session.view.change_options([&](ViewOptions& view) {
        view.gizmo = mode;
        view.tool = Tool::select;
      });
    };
    return ActionSpec{name, text,   key,     name,
                      tip,  choose, is_open, [&session, mode] { return session.view.options().gizmo == mode; }};
  };
  table.add_menu(
      "&Edit",
      {{"undo", "&Undo", "Ctrl+Z", "undo", "Undo", [&] { document.undo(); },
        [&] { return document.history().canUndo(); }},
       {"redo", "&Redo", "Ctrl+Shift+Z", "redo", "Redo", [&] { document.redo(); },
        [&] { return document.history().canRedo(); }},
       {},
       {"cut", "Cu&t", "Ctrl+X", nullptr, "Cut",
        [&session, delete_selected] {
          copy_selection(session);
          delete_selected("Cut");
        },
        [&session, has_objects] { return has_objects() && !session.view.is_selection_locked(); }},
       {"copy", "&Copy", "Ctrl+C", nullptr, "Copy the selection, to paste into this project or another",
        [&] { copy_selection(session); }, has_objects},
       {"paste", "&Paste", "Ctrl+V", nullptr, "Paste", [&] { paste(session); }, is_open},
       {"duplicate", "D&uplicate", "Ctrl+D", nullptr, "Duplicate", [&] { duplicate_selection(session); }, has_objects},
       {"delete", "&Delete", "Del", nullptr, "Delete objects or path points",
        [delete_selected] { delete_selected("Delete"); },
        [&] { return !document.selection().empty() && !session.view.is_selection_locked(); }},
       {},
       {"hide", "&Hide or Show", "Shift+H", nullptr,
        "Hide the selection in the viewport, or show it again. Hidden objects still sound",
        [&] { toggle_selection_in(session, &ViewOptions::hidden); }, has_markers},
       {"show_all", "Sho&w All", "Ctrl+H", nullptr, "Show every hidden object",
        [&] { session.view.change_options([](ViewOptions& view) { view.hidden.clear(); }); },
        [&] { return !session.view.options().hidden.empty(); }},
       {"lock", "&Lock or Unlock", "Ctrl+L", nullptr,
        "Keep the selection from being picked, dragged or deleted, or unlock it",
        [&] { toggle_selection_in(session, &ViewOptions::locked); }, has_markers},
       {"folder", "Move to &Folder…", "Ctrl+G", nullptr,
        "Put the selection in a folder of the Outliner. Folders do not change the sound",
        [&session, &window = targets.window] { move_selection_to_folder(session, window); },
        [&] { return !document.selection().empty(); }},
       {},
       {"select_all", "Select &All", "Ctrl+A", nullptr, "Select every source and listener",
        [&] { select_all(session); }, is_open},
       {"escape", "Cancel or Deselect", "Esc", nullptr,
        "Cancel the drag, leave the tool, end the visit to a finding, or deselect, in that order",
        [&] { viewport.escape(); }, is_open},
       {},
       gizmo("move", "&Move", "W", "Move", GizmoMode::move),
       gizmo("rotate", "R&otate", "E", "Rotate a listener, a mesh, a volume, a door, a path or a group",
             GizmoMode::rotate),
       gizmo("scale", "&Scale", "R", "Scale a volume, a door, a path or a group", GizmoMode::scale),
       {"snap", "S&nap", "X", "snap", "Snap to 0.25 m, 15° and 10%. Hold Ctrl to invert snapping",
        [&] { session.view.change_options([](ViewOptions& view) { view.snapping = !view.snapping; }); }, is_open,
        [&] { return session.view.options().snapping; }},
       {"drop", "Drop onto Sur&face", "End", nullptr, "Put sources on the surface below, and listeners at head height",
        [&] { drop_selection(session); }, has_points}});
  table["redo"]->setShortcuts({table["redo"]->shortcut(), QKeySequence("Ctrl+Y")});
  for (const auto& [name, signal] :
       {std::pair("undo", &QUndoStack::undoTextChanged), std::pair("redo", &QUndoStack::redoTextChanged)}) {
    QAction* action = table[name];
    QObject::connect(&document.history(), signal, action,
                     [action, verb = action->text()](const QString& step) { action->setText(verb + " " + step); });
  }
}

void add_add_menu(ActionTable& table, const ActionTargets& targets) {
  Session& session = targets.session;
  Viewport& viewport = targets.viewport;
  const auto has_place = [&] { return session.view.place() != nullptr; };
  const auto has_own_level = [&] { return session.view.place() && session.document.has_level(); };
  const auto add_sources = [&] {
    const Vec2 pixel = viewport.aim();
    add_sources_at(session, ask_for_sounds(&viewport, true), pixel);
  };
  const auto has_one_object = [&] {
    const Selection& selection = session.document.selection();
    const Project& project = session.document.shown();
    return selection.size() == 1 && !selected_points(project, selection).empty() &&
           (find_object(project.sources, selection[0].id) != nullptr ||
            find_object(project.listeners, selection[0].id) != nullptr);
  };
  table.add_menu(
      "&Add",
      {{"source", "&Source…", "Shift+S", "source", "Add a source for each chosen sound", add_sources, has_place},
       {"listener", "&Listener", "Shift+L", "listener", "Add a listener",
        [&] { add_listener_at(session, viewport.aim()); }, has_place},
       tool_action(session, Tool::draw_path,
                   {"path",
                    "&Path",
                    "P",
                    "path",
                    "Draw a movement path for the selected source or listener",
                    {},
                    has_one_object}),
       {"bookmark", "&Bookmark", "B", "bookmark", "Bookmark the camera and the listener", targets.add_bookmark,
        has_own_level},
       {},
       {"volume", "&Override Volume", "Shift+V", "override", "Add a box that overrides the acoustics inside it",
        [&] {
          add_override_volume(
              session, {.name = "volume", .center = place_at(session, viewport.aim(), 1.75F), .size = {6, 4, 6}});
        },
        has_place},
       tool_action(session, Tool::fit_volume,
                   {"fit_volume",
                    "Volume: Fit to &Room",
                    "Shift+R",
                    "room",
                    "Make the room that you click an override volume",
                    {},
                    has_place}),
       tool_action(session, Tool::draw_volume,
                   {"draw_volume",
                    "Volume: &Draw Outline",
                    "Shift+O",
                    nullptr,
                    "Draw an override volume, corner by corner",
                    {},
                    has_place}),
       tool_action(session, Tool::fit_door,
                   {"door", "Door", "Shift+D", "door", "Fit a door into the opening that you click", {}, has_place}),
       {},
       {"prop", "Prop", "", "prop", "Add a physics object, or a stack of objects, that makes impact sounds",
        [&] { add_prop_at(session, viewport.aim()); }, has_own_level},
       tool_action(session, Tool::paint_crowd,
                   {"crowd", "&Crowd", "Shift+C", "crowd", "Paint the area that a crowd occupies", {}, has_own_level}),
       tool_action(session, Tool::paint_scatter,
                   {"scatter",
                    "Sca&tter Zone",
                    "",
                    "scatter",
                    "Paint an area in which random one-shots play around the listener",
                    {},
                    has_own_level}),
       {"bed", "Ambience Bed", "", "bed", "Add a loop that plays all around the listener", [&] { add_bed(session); },
        has_own_level},
       {},
       {"mesh", "&Mesh…", "", "mesh", "Add meshes to the level",
        [&] { add_meshes(session, ask_for_files(&viewport, "Add meshes", {FileKind::mesh}, true)); }, has_own_level},
       {"pin", "P&inned Probe", "Shift+P", "pin", "Add a probe at a position that you choose",
        [&] { add_pinned_probe_at(session, viewport.aim()); }, has_own_level},
       {"bake_volume", "Bake &Volume", "Shift+B", "volume",
        "Add a box that changes the probes, the quality or the clutter in part of the level",
        [&] { add_bake_volume_at(session, viewport.aim()); }, has_own_level}});
}

void add_design_menu(ActionTable& table, Session& session) {
  DesignModel& design = session.design;
  const auto is_open = [&] { return session.is_open(); };
  const auto has_held = [&] { return design.has_held(); };
  const auto next_mode = [&] {
    design.set_mode(static_cast<ListeningMode>((static_cast<size_t>(design.listening().mode) + 1) %
                                               listening_mode_names.names.size()));
  };
  const auto hold = [&] {
    design.hold();
    Q_EMIT session.messages.said("The design is stored as version B. Keep editing, and press K to compare");
  };
  table.add_menu("&Design", {{"mode", "Designed", "M", nullptr,
                              "Cycle the listening mode: designed, physical or acoustics off", next_mode, is_open},
                             {},
                             {"hold", "S&tore as Version B", "Shift+K", nullptr,
                              "Store a copy of the current design as version B, for A/B comparison", hold, is_open},
                             {"hear_held", "Hear &B", "K", nullptr, "Switch between the current design and version B",
                              [&] { design.hear_held(!design.is_hearing_held()); }, has_held,
                              [&] { return design.is_hearing_held(); }},
                             {"swap_held", "&Swap with B", "", nullptr,
                              "Make version B the project's design, and store the current design as version B",
                              [&] { design.swap_with_held(); }, has_held}});
  const auto show_mode = [&table, &design] {
    const QString mode =
        std::array{"Designed", "Physical", "Acoustics Off"}.at(static_cast<size_t>(design.listening().mode));
    table["mode"]->setText("&Mode: " + mode);
    table["mode"]->setIconText(mode);
    table["hear_held"]->setChecked(design.is_hearing_held());
  };
  QObject::connect(&design, &DesignModel::changed, table["mode"], show_mode);
  show_mode();
}

void add_sound_menus(ActionTable& table, const ActionTargets& targets) {
  Session& session = targets.session;
  Transport& transport = session.transport;
  DocumentFlow& flow = targets.flow;
  const auto has_place = [&] { return session.view.place() != nullptr; };
  table.add_menu(
      "&Play",
      {{"play", "&Play", "Space", "play", "Play or pause the sources",
        [&] { transport.set_playing(!transport.is_playing()); }, has_place, [&] { return transport.is_playing(); }},
       {"stop", "&Stop", "Shift+Space", "stop", "Stop, and go back to the start", [&] { transport.stop(); }, has_place},
       {"record", "&Record…", "Ctrl+R", "record", "Start or stop recording the output to a WAV file",
        [&] { flow.record(); }, [&] { return session.is_open() && session.output.playout() != nullptr; },
        [&] { return session.output.recording().has_value(); }},
       {"pan_from_camera", "Hear Directions from the Ca&mera", "", nullptr,
        "Pan sounds relative to the viewport's camera, as in a third-person game. The acoustics stay those at the "
        "listener",
        [&] { session.view.change_options([](ViewOptions& view) { view.pans_from_camera = !view.pans_from_camera; }); },
        has_place, [&] { return session.view.options().pans_from_camera; }},
       {},
       {"clap", "&Clap", "C", "clap", "Play a clap at the selected source or in front of the listener",
        [&] { session.voices.fire(TestSound::clap); }, has_place},
       {"speak", "Speak a &Line", "V", "speak", "Play a spoken line at the selected source or in front of the listener",
        [&] { session.voices.fire(TestSound::spoken_line); }, has_place},
       {"swing_door", "Open or Close &Door", "O", "door",
        "Open or close the selected door, or else the nearest door. The change is not saved",
        [&] { session.voices.send(SwingDoor{session.poses.focused_door()->id}); },
        [&] { return session.poses.focused_door() != nullptr; }},
       {"solo_echoes", "Solo the &Echoes", "I", nullptr, "Hear only the wall echoes and the late echoes",
        [&] { session.voices.set_echo_solo(!session.voices.is_echo_solo()); }, has_place,
        [&] { return session.voices.is_echo_solo(); }}});
  QIcon play_or_pause = table["play"]->icon();
  play_or_pause.addFile(icon_file("pause"), {}, QIcon::Normal, QIcon::On);
  table["play"]->setIcon(play_or_pause);
  table.add_menu("&Rooms", room_actions(session, [&](const BakeArea& area) { flow.bake(area); }));
  table.add_menu(
      "&Bake",
      {{"bake", "&Bake", "Ctrl+B", "bake", "Simulate every probe and write the project's bake", [&] { flow.bake(); },
        [&] { return session.baker.can_bake(); }},
       {"bake_nearby", "Bake &Near the Listener", "Ctrl+Shift+B", nullptr,
        QString("Bake only the probes within %1 m, to try one area of a large level").arg(nearby_bake_radius_m),
        [&] { flow.bake({nearby_bake_radius_m}); }, [&] { return session.baker.can_bake(); }},
       {"cancel_bake", "&Cancel", "", nullptr, "Stop simulating. Finished probes are kept for next time.",
        [&] { session.baker.cancel(); }, [&] { return session.baker.activity() != Baker::Activity::idle; }}});
}

void show_shortcuts(const ActionTable& table, QWidget& window) {
  std::vector<std::pair<QString, QString>> rows{
      {"Right-drag", "Look around. While dragging, WASD flies, Q and E descend and rise, and the wheel sets the speed"},
      {"Right-click", "Open a menu for the object or the surface"},
      {"Alt-drag", "Orbit"},
      {"Middle-drag", "Pan"},
      {"Wheel", "Zoom toward the pointer"},
      {"Double-click", "Put the listener on the clicked floor, or show the clicked probe's heatmap"}};
  std::ranges::copy(table.shortcuts(), std::back_inserter(rows));
  QDialog dialog(&window);
  dialog.setWindowTitle("Mouse and keys");
  auto* list = new QTreeWidget;
  list->setColumnCount(2);
  list->setHeaderHidden(true);
  list->setRootIsDecorated(false);
  list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  for (const auto& [keys, meaning] : rows) list->addTopLevelItem(new QTreeWidgetItem({keys, meaning}));
  (new QVBoxLayout(&dialog))->addWidget(list);
  dialog.resize(620, 600);
  dialog.exec();
}

}  // namespace

void add_editor_menus(ActionTable& table, const ActionTargets& targets) {
  add_file_menu(table, targets);
  add_edit_menu(table, targets);
  add_add_menu(table, targets);
  table.add_menu("&View", view_actions(targets.session));
  add_design_menu(table, targets.session);
  add_sound_menus(table, targets);
}

QList<QAction*> object_menu_actions(const ActionTable& table) {
  return table.list({"frame", "hide", "show_all", "lock", "folder", "cut", "copy", "paste", "duplicate", "delete"});
}

void add_help_menu(ActionTable& table, QWidget& window) {
  table.add_menu("&Help", {{"shortcuts", "&Mouse and Keys", "F1", nullptr, "List the shortcuts",
                            [&] { show_shortcuts(table, window); }}});
}

}  // namespace earshot
