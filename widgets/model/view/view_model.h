#pragma once

#include <set>

#include "render/gizmo.h"
#include "render/scene_view.h"
#include "widgets/model/analysis/heatmap_model.h"
#include "widgets/model/view/panel_id.h"

namespace earshot {

enum class Tool : uint8_t { select, draw_path, draw_volume, fit_volume, fit_door, paint_crowd, paint_scatter, walk };

/// How the viewport looks and behaves. These options are personal, and are not saved in the project.
struct ViewOptions {
  bool cutaway = true;
  bool probes = true;
  bool materials = false;
  bool grid = false;
  bool walkable = false;
  bool coverage = false;
  bool weights = false;
  bool directions = false;
  bool air_path = true;
  bool echo_rays = false;
  bool volumes = true;
  bool rooms = false;
  bool soundscape = true;
  bool snapping = false;
  bool pans_from_camera = false;
  GizmoMode gizmo = GizmoMode::move;
  Tool tool = Tool::select;
  std::set<std::string> highlighted_materials;

  /// Returns whether a view of the surfaces is on. The heatmap would cover such a view, so it fades.
  [[nodiscard]] bool shows_surfaces() const {
    return materials || grid || walkable || coverage || !highlighted_materials.empty();
  }
};

/// What the window shows: the level, the camera, the tool and the view options.
class ViewModel : public QObject {
  Q_OBJECT
 public:
  ViewModel(const Document& document, const LevelModel& level, const Baker& baker, const HeatmapModel& heatmap);

  /// Returns the level that is shown, which is the other bake's if one is open. Returns null until there is a level.
  [[nodiscard]] std::shared_ptr<const Place> place() const;

  [[nodiscard]] const ViewOptions& options() const { return options_; }
  void change_options(const std::function<void(ViewOptions&)>& change);
  void set_tool(Tool tool);
  void clear_highlight();

  [[nodiscard]] const Camera& camera() const { return camera_; }
  void set_camera(const Camera& camera);
  void frame(const Box& box);
  /// Frames the box from above.
  void look_down_at(const Box& box);

  /// Returns the plane that cuts the level open. It lies just beyond the heatmap's slice, on the camera's side.
  [[nodiscard]] Cutaway cutaway() const;

  /// Brings a panel to the front.
  void show_panel(PanelId panel) { Q_EMIT panel_wanted(panel); }

 Q_SIGNALS:
  void options_changed();
  void camera_changed();
  void place_changed();
  void panel_wanted(PanelId panel);

 private:
  void follow_place();

  const LevelModel& level_;
  const Baker& baker_;
  const HeatmapModel& heatmap_;
  ViewOptions options_;
  Camera camera_;
  std::shared_ptr<const Place> last_place_;
};

}  // namespace earshot
