#include "widgets/viewport/viewport.h"

#include <fmt/format.h>

#include <QOpenGLContext>

#include <QMenu>
#include "widgets/commands/object_commands.h"
#include "widgets/controls/controls.h"
#include "widgets/scene/picking.h"
#include "widgets/scene/scenery.h"
#include "widgets/viewport/annotations.h"

namespace earshot {

Viewport::Viewport(Session& session) : session_(session), navigation_(session), pointer_(session), grid_(session) {
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(400, 260);
  const auto redraw = [this] { update(); };
  connect(&session.view, &ViewModel::camera_changed, this, redraw);
  connect(&session.view, &ViewModel::options_changed, this, redraw);
  connect(&session.level, &LevelModel::changed, this, redraw);
  connect(&session.baker, &Baker::status_changed, this, redraw);
  connect(&session.hearing, &HearingModel::changed, this, redraw);
  connect(&session.heatmap, &HeatmapModel::settings_changed, this, redraw);
  connect(&session.heatmap, &HeatmapModel::layer_changed, this, redraw);
  connect(&session.rooms, &RoomModel::changed, this, redraw);
  connect(&session.rooms, &RoomModel::choice_changed, this, redraw);
  connect(&session.captures, &CaptureModel::changed, this, redraw);
  connect(&session.wave, &WaveModel::changed, this, redraw);
  connect(&grid_, &GridView::changed, this, redraw);
  connect(&session.coverage, &CoverageModel::changed, this, redraw);
  connect(&session.checks, &CheckModel::status_changed, this, redraw);
  connect(&session.view, &ViewModel::options_changed, this, [this] {
    if (session_.view.options().tool != Tool::select) setFocus();
    const Tool tool = session_.view.options().tool;
    setCursor(tool == Tool::select || tool == Tool::walk ? Qt::ArrowCursor : Qt::CrossCursor);
    if (tool != Tool::draw_volume) pointer_.forget_outline();
  });
}

Viewport::~Viewport() {
  if (context() != nullptr) context()->disconnect(this);
  release_renderer();
}

void Viewport::release_renderer() {
  makeCurrent();
  renderer_.reset();
  doneCurrent();
}

void Viewport::escape() {
  update();
  if (pointer_.cancel()) return;
  if (session_.view.options().tool != Tool::select) {
    session_.view.set_tool(Tool::select);
  } else if (session_.poses.visit()) {
    session_.visits.end();
  } else {
    session_.document.select({});
    session_.view.clear_highlight();
    session_.rooms.choose_rooms({});
    session_.rooms.choose_openings({});
  }
}

void Viewport::initializeGL() {
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::release_renderer);
  try {
    renderer_ = std::make_unique<Renderer>(
        [](const char* name) { return QOpenGLContext::currentContext()->getProcAddress(name); });
  } catch (const Error& problem) {
    on_failure(problem.what());
  }
}

std::string Viewport::hint() const {
  if (session_.view.options().tool == Tool::walk) {
    return "WASD walks · Shift hurries · drag looks around · C claps · V speaks · Esc stops";
  }
  if (session_.view.options().tool == Tool::draw_path) {
    return "Click floors to add points to the path · Esc or a double-click ends it";
  }
  if (session_.view.options().tool == Tool::draw_volume) {
    return "Click the corners on the floor · the first corner or a double-click ends it · Esc cancels";
  }
  if (session_.view.options().tool == Tool::fit_volume) return "Click the floor of a room · Esc cancels";
  if (session_.view.options().tool == Tool::paint_crowd || session_.view.options().tool == Tool::paint_scatter) {
    return "Drag over the floor to paint the selected zone, or a new one · Ctrl erases · Esc ends";
  }
  if (session_.view.options().tool == Tool::fit_door) return "Click in an opening, or on a shut door · Esc cancels";
  if (navigation_.is_flying()) {
    return fmt::format("WASD flies · Q and E sink and rise · the wheel sets the speed, {:.3g} m/s",
                       navigation_.fly_speed_m_s());
  }
  if (session_.poses.visit())
    return "Space plays · C claps · drag the listener or the source to try nearby positions · Esc goes back";
  if (!selected_points(session_.document.shown(), session_.document.selection()).empty()) {
    if (gizmo_of(session_)) {
      return "Drag it or a handle · W moves, E rotates, R scales · Ctrl snaps · End drops it · F frames it";
    }
    if (session_.view.is_selection_the_games()) return "The game moves this object · F frames it";
    if (session_.view.is_selection_locked()) return "The selection is locked: unlock it in the Outliner to move it";
    return "A single point can only be moved: press W, or select a path or several objects";
  }
  return "Space plays · double-click a floor to listen there · right-drag looks · Alt-drag orbits · middle-drag pans";
}

void Viewport::paintGL() {
  if (!renderer_) return;
  Overlay overlay{.hint = hint()};
  SceneView scene = scenery_.describe(session_, overlay);
  grid_.add_to(scene);
  annotate_objects(session_, overlay);
  annotate_state(session_, pointer_.pixel(), overlay);
  pointer_.draw(overlay);
  try {
    renderer_->draw(scene, overlay, static_cast<float>(devicePixelRatioF()));
  } catch (const Error& problem) {
    renderer_.reset();
    on_failure(problem.what());
  }
}

void Viewport::show_menu(Vec2 pixel) {
  auto* menu = new QMenu(this);
  menu->setObjectName("viewport menu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->setToolTipsVisible(true);
  if (const std::optional<Marker> marker = marker_at(session_, pixel)) {
    if (!session_.document.chosen().has(marker->what)) session_.document.select({marker->what});
  } else if (const std::optional<SurfaceNames> names = surface_names_at(session_, pixel)) {
    menu->addAction("Put the Listener Here", [this, place = place_at(session_, pixel, head_height_m)] {
      session_.poses.move_listener("Move listener", {place, session_.poses.listener_pose().yaw_deg});
    });
    const auto add_choice = [&](const QString& text, SurfacePick pick, PanelId panel) {
      return menu->addAction(text, [this, pixel, pick, panel] {
        session_.view.show_panel(panel);
        session_.view.clear_highlight();
        select_surface_at(session_, pixel, pick);
      });
    };
    add_choice("Select Material: " + as_menu_text(names->material), SurfacePick::material, PanelId::materials);
    if (!names->part.empty())
      add_choice("Select Part: " + as_menu_text(names->part), SurfacePick::part, PanelId::parts);
    menu->addSeparator();
  }
  menu->addActions(actions());
  menu->popup(mapToGlobal(QPointF(pixel.x, pixel.y).toPoint()));
}

bool Viewport::handle_mouse(const QMouseEvent& event) {
  const Vec2 pixel = pixel_of(event.position());
  const bool is_left = event.button() == Qt::LeftButton;
  if (event.type() == QEvent::MouseMove) {
    if (!navigation_.move(pixel)) pointer_.move(pixel, event.modifiers());
  } else if (event.type() == QEvent::MouseButtonRelease) {
    if (!navigation_.release(event.button()) && is_left) pointer_.release();
    if (event.button() == Qt::RightButton && navigation_.was_click()) show_menu(pixel);
  } else if (navigation_.press(event.button(), event.modifiers(), pixel)) {
    setFocus();
  } else if (is_left && event.type() == QEvent::MouseButtonDblClick) {
    pointer_.double_click(pixel);
  } else if (is_left) {
    pointer_.press(pixel, event.modifiers());
  }
  update();
  return true;
}

bool Viewport::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
      return handle_mouse(*static_cast<QMouseEvent*>(event));
    case QEvent::Wheel: {
      const auto& wheel = *static_cast<QWheelEvent*>(event);
      navigation_.turn_wheel(static_cast<float>(wheel.angleDelta().y()) / 120, pixel_of(wheel.position()));
      update();
      return true;
    }
    case QEvent::ShortcutOverride:
      event->setAccepted(navigation_.wants_key(*static_cast<QKeyEvent*>(event)));
      return event->isAccepted();
    case QEvent::KeyPress:
      if (navigation_.press_key(*static_cast<QKeyEvent*>(event))) return true;
      break;
    case QEvent::KeyRelease:
      navigation_.release_key(*static_cast<QKeyEvent*>(event));
      break;
    case QEvent::FocusOut:
      navigation_.release_all();
      pointer_.cancel();
      break;
    case QEvent::Leave:
      pointer_.leave();
      update();
      break;
    case QEvent::ContextMenu:
      return true;
    case QEvent::Resize: {
      Camera camera = session_.view.camera();
      camera.size_px = {width(), height()};
      session_.view.set_camera(camera);
      break;
    }
    default:
      break;
  }
  return QOpenGLWidget::event(event);
}

}  // namespace earshot
