#pragma once

#include <set>

#include "render/gizmo.h"
#include "render/scene_view.h"
#include "widgets/model/analysis/heatmap_model.h"
#include "widgets/model/analysis/room_model.h"
#include "widgets/model/view/panel_id.h"

namespace earshot {

enum class Tool : uint8_t { select, draw_path, draw_volume, fit_volume, fit_door, paint_crowd, paint_scatter, walk };

/// What a click on a surface selects. It follows the panel that is in front.
enum class SurfacePick : uint8_t { nothing, material, part };

/// How the viewport looks and behaves. These options are personal, and are not saved in the project.
struct ViewOptions {
  bool cutaway = true;
  bool probes = true;
  bool materials = false;   ///< Colours the surfaces by their absorption.
  bool own_colors = false;  ///< Colours the surfaces as their mesh files do.
  bool outlines = true;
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
  std::set<std::string> highlighted_parts;
  SurfacePick surface_pick = SurfacePick::nothing;
  /// The height of the floor that the cut, the probes and the tables show. If it is unset, the view follows the
  /// listener.
  std::optional<float> floor_y;
  float cut_above_floor_m = 1.8F;      ///< The default lies below the lintels, so that doorways show as gaps.
  std::optional<float> visited_cut_y;  ///< Replaces the height of the cut while a finding or a probe is visited.
  std::optional<TurnedBox> section;    ///< Everything outside this box is cut away.
  /// A hidden object is not drawn, but still sounds. A locked one cannot be picked, moved or deleted in the viewport.
  std::set<ObjectId> hidden;
  std::set<ObjectId> locked;

  /// Returns whether a view of the surfaces is on. The heatmap would cover such a view, so it fades.
  [[nodiscard]] bool shows_surfaces() const {
    return materials || own_colors || grid || walkable || coverage || has_highlight();
  }
  [[nodiscard]] bool has_highlight() const { return !highlighted_materials.empty() || !highlighted_parts.empty(); }
};

/// What the window shows: the level, the camera, the tool and the view options.
class ViewModel : public QObject {
  Q_OBJECT
 public:
  struct Models {
    const Document& document;
    const LevelModel& level;
    const Baker& baker;
    const PoseModel& poses;
    const RoomModel& rooms;
    HeatmapModel& heatmap;
  };

  explicit ViewModel(const Models& models);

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

  /// Turns to an orthographic view from this side. A view from a side switches to the vertical slice that faces it.
  void look_from(Vec3 direction);

  /// Returns what is cut away. With a vertical slice, the cut lies just beyond the slice, on the camera's side.
  [[nodiscard]] Cutaway cutaway() const;
  /// Returns the height of the floor that is shown, which is the listener's unless one has been chosen.
  [[nodiscard]] float floor_y() const;
  /// Moves the cut and the heatmap to a floor, or makes them follow the listener again.
  void show_floor(std::optional<float> floor_y);
  /// Moves the cut to just above this height, until another floor is shown.
  void cut_at(float y) {
    change_options([&](ViewOptions& view) { view.visited_cut_y = y + 0.2F; });
  }
  /// Returns the storey of floor_y(), or nothing until the rooms have been found.
  [[nodiscard]] std::optional<uint32_t> storey() const;
  /// Shows the storey that is this many storeys higher, if there is one.
  void step_storey(int steps);
  /// Returns whether a table lists something that stands on a floor of this height. The tables list every storey while
  /// the view follows the listener.
  [[nodiscard]] bool lists_floor(float floor_y) const;

  /// Adds the objects to the hidden or the locked ones, or removes them if all are in that set already.
  void toggle_in(std::set<ObjectId> ViewOptions::*set, const std::set<ObjectId>& ids);
  /// Returns whether any of the selected objects is locked.
  [[nodiscard]] bool is_selection_locked() const;
  /// Returns whether a followed game or capture places any of the selected objects. Those count as locked.
  [[nodiscard]] bool is_selection_the_games() const;

  /// Brings a panel to the front.
  void show_panel(PanelId panel) { Q_EMIT panel_wanted(panel); }

 Q_SIGNALS:
  void options_changed();
  void floor_changed();  ///< Another floor has been chosen. This signal follows options_changed().
  void camera_changed();
  void place_changed();
  void panel_wanted(PanelId panel);

 private:
  void follow_place();

  Models models_;
  ViewOptions options_;
  Camera camera_;
  std::shared_ptr<const Place> last_place_;
};

}  // namespace earshot
