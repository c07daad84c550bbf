#include "widgets/viewport/navigation.h"

#include <QGuiApplication>
#include <utility>

namespace earshot {
namespace {

constexpr float walk_speed_m_s = 2.2F;
constexpr float sprint_factor = 2.5F;

/// Returns the key that an American keyboard has in the same place, if that is a movement key. The keys then lie
/// together on every layout, such as AZERTY, Dvorak or a Cyrillic one.
int key_by_position(const QKeyEvent& event) {
  static const std::map<quint32, int> by_scan_code{{16, Qt::Key_Q}, {17, Qt::Key_W}, {18, Qt::Key_E},
                                                   {30, Qt::Key_A}, {31, Qt::Key_S}, {32, Qt::Key_D}};
  // X11 and Wayland add 8 to the keyboard's own codes.
  const quint32 offset = QGuiApplication::platformName() == "windows" ? 0 : 8;
  if (const auto found = by_scan_code.find(event.nativeScanCode() - offset); found != by_scan_code.end())
    return found->second;
  const bool is_other_letter = event.nativeScanCode() != 0 && event.key() >= Qt::Key_A && event.key() <= Qt::Key_Z;
  return is_other_letter ? Qt::Key_unknown : event.key();
}

/// Returns the key's direction as (right, up, forward), or zero if it is not a movement key.
Vec3 movement_of(int key) {
  static const std::map<int, Vec3> movements{
      {Qt::Key_W, {0, 0, 1}},  {Qt::Key_Up, {0, 0, 1}},    {Qt::Key_S, {0, 0, -1}}, {Qt::Key_Down, {0, 0, -1}},
      {Qt::Key_A, {-1, 0, 0}}, {Qt::Key_Left, {-1, 0, 0}}, {Qt::Key_D, {1, 0, 0}},  {Qt::Key_Right, {1, 0, 0}},
      {Qt::Key_E, {0, 1, 0}},  {Qt::Key_Q, {0, -1, 0}}};
  return movements.contains(key) ? movements.at(key) : Vec3(0);
}

}  // namespace

Navigation::Navigation(Session& session) : session_(session) {
  connect(&session.view, &ViewModel::options_changed, this, &Navigation::follow_tool);
  timer_.setInterval(std::chrono::milliseconds(16));
  connect(&timer_, &QTimer::timeout, this, &Navigation::advance);
}

bool Navigation::press(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, Vec2 pixel) {
  Motion motion = Motion::none;
  if (button == Qt::LeftButton && modifiers.testFlag(Qt::AltModifier)) motion = Motion::orbit;
  if (button == Qt::RightButton) motion = session_.view.camera().is_orthographic() ? Motion::pan : Motion::look;
  if (button == Qt::MiddleButton) motion = Motion::pan;
  if (walk_) motion = Motion::look;
  if (motion == Motion::none) return false;
  motion_ = motion;
  button_ = button;
  last_pixel_ = pixel;
  dragged_px_ = 0;
  return true;
}

bool Navigation::move(Vec2 pixel) {
  if (motion_ == Motion::none) return false;
  const Vec2 drag_px = pixel - std::exchange(last_pixel_, pixel);
  dragged_px_ += glm::length(drag_px);
  Camera camera = session_.view.camera();
  if (motion_ == Motion::look) camera.look(drag_px);
  if (motion_ == Motion::orbit) camera.orbit(drag_px);
  if (motion_ == Motion::pan) camera.pan(drag_px);
  set_camera(camera);
  return true;
}

bool Navigation::release(Qt::MouseButton button) {
  if (motion_ == Motion::none || button != button_) return false;
  motion_ = Motion::none;
  if (!walk_) release_all();
  return true;
}

void Navigation::turn_wheel(float notches, Vec2 pixel) {
  if (walk_) return;
  if (is_flying()) {
    fly_speed_m_s_ = std::clamp(fly_speed_m_s_ * std::pow(1.25F, notches), 0.5F, 200.0F);
    return;
  }
  Camera camera = session_.view.camera();
  camera.zoom(std::pow(0.85F, notches), pixel);
  set_camera(camera);
}

bool Navigation::wants_key(const QKeyEvent& event) const {
  return (is_flying() || walk_) && !event.modifiers().testFlag(Qt::ControlModifier) &&
         movement_of(key_by_position(event)) != Vec3(0);
}

bool Navigation::press_key(const QKeyEvent& event) {
  if (event.key() == Qt::Key_Shift) held_keys_.insert(event.key());
  if (!wants_key(event)) return false;
  held_keys_.insert(key_by_position(event));
  dragged_px_ = infinity;
  if (!timer_.isActive()) {
    since_advance_.start();
    timer_.start();
  }
  return true;
}

void Navigation::release_key(const QKeyEvent& event) {
  if (!event.isAutoRepeat()) held_keys_.erase(key_by_position(event));
}

void Navigation::release_all() {
  motion_ = Motion::none;
  held_keys_.clear();
}

void Navigation::set_camera(const Camera& camera) {
  if (!is_in_world(camera.position)) return;
  session_.view.set_camera(camera);
  if (!walk_) return;
  walk_->has_moved = true;
  session_.poses.set_walk_pose(Pose{walk_->feet + head_height_m * world_up, camera.yaw_deg});
}

void Navigation::advance() {
  const float elapsed_s = std::min(static_cast<float>(since_advance_.restart()) / 1000, 0.25F);
  Vec3 movement(0);
  for (const int key : held_keys_) movement += movement_of(key);
  movement = unit_or(movement, Vec3(0)) * elapsed_s * (held_keys_.contains(Qt::Key_Shift) ? sprint_factor : 1);

  Camera camera = session_.view.camera();
  const auto place = session_.view.place();
  bool is_settling = false;
  if (walk_ && place) {
    walk_->feet = place->floors.walk(
        walk_->feet, walk_speed_m_s * (movement.x * camera.right() + movement.z * facing(camera.yaw_deg)));
    // The camera's height is smoothed, so that it glides up and down steps.
    const Vec3 head = walk_->feet + head_height_m * world_up;
    camera.position = {head.x, glm::mix(head.y, camera.position.y, std::exp(-12 * elapsed_s)), head.z};
    is_settling = std::abs(camera.position.y - head.y) > 0.005F;
  } else {
    camera.position +=
        fly_speed_m_s_ * (movement.x * camera.right() + movement.y * world_up + movement.z * camera.forward());
  }
  set_camera(camera);
  if (!is_settling && std::ranges::all_of(held_keys_, [](int key) { return key == Qt::Key_Shift; })) timer_.stop();
}

void Navigation::follow_tool() {
  const bool should_walk = session_.view.options().tool == Tool::walk;
  if (should_walk && !walk_) start_walking();
  if (!should_walk && walk_) stop_walking();
}

void Navigation::start_walking() {
  const Pose pose = session_.poses.listener_pose();
  const auto place = session_.view.place();
  const auto feet = place ? place->floors.nearest(pose.position - head_height_m * world_up) : std::nullopt;
  if (!feet) {
    Q_EMIT session_.messages.said("This level has no floor to walk on; check its unit and up axis");
    session_.view.set_tool(Tool::select);
    return;
  }
  walk_ = {session_.view.camera(), *feet};
  session_.view.show_floor(std::nullopt);
  const Vec3 head = *feet + head_height_m * world_up;
  session_.view.set_camera({head, pose.yaw_deg, 0, 5, false, session_.view.camera().size_px});
  session_.poses.set_walk_pose(Pose{head, pose.yaw_deg});
}

void Navigation::stop_walking() {
  std::optional<Walk> walk = std::exchange(walk_, std::nullopt);
  if (!walk) return;
  release_all();
  // The whole walk becomes one undo step, unless it ended because the document was replaced.
  if (walk->has_moved && session_.view.place()) session_.poses.move_listener("Walk", session_.poses.listener_pose());
  session_.poses.set_walk_pose(std::nullopt);
  walk->camera_before.size_px = session_.view.camera().size_px;
  session_.view.set_camera(walk->camera_before);
}

}  // namespace earshot
