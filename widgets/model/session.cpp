#include "widgets/model/session.h"

namespace earshot {

Session::Session() {
  // These connections lead from a model back to one above it, so the models cannot make them.
  QObject::connect(&hearing, &HearingModel::changed, &baker,
                   [this] { baker.set_focus(poses.listener_pose().position); });
  QObject::connect(&captures, &CaptureModel::changed, &checks, [this] { checks.set_captures(captures.all()); });
  const auto follow_camera = [this] {
    const Camera& camera = view.camera();
    const PanningCamera ears{camera.position, {camera.right(), camera.up(), -camera.forward()}};
    voices.set_camera(view.options().pans_from_camera ? std::optional(ears) : std::nullopt);
  };
  QObject::connect(&view, &ViewModel::camera_changed, &voices, follow_camera);
  QObject::connect(&view, &ViewModel::options_changed, &voices, follow_camera);
}

}  // namespace earshot
