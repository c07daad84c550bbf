#pragma once

#include "render/heatmap_layer.h"
#include "widgets/model/analysis/comparison.h"
#include "widgets/model/sound/hearing_model.h"

namespace earshot {

struct HeatmapSettings {
  bool shown = true;
  Field field = Field::loudness;
  Band band = Band::mid;
  Viewpoint::Kind viewpoint = Viewpoint::Kind::listener;
  uint32_t probe = 0;
  SliceKind slice = SliceKind::horizontal;
  std::optional<float> position_m;  ///< The slice's position along its axis. If unset, the slice follows the listener.
  MapVersion wanted_version = MapVersion::physical;

  bool contours = false;
  bool shows_change = true;  ///< Whether to map the change from the earlier bake, while there is one to compare with.

  /// Returns `wanted_version` if the field has that version, and otherwise a version that the field does have.
  [[nodiscard]] MapVersion version() const {
    if (has_version(field, wanted_version)) return wanted_version;
    return has_version(field, MapVersion::physical) ? MapVersion::physical : MapVersion::designed;
  }
};

/// Keeps a heatmap up to date in the background. Its settings are per user, and are not saved in the project.
class HeatmapModel : public QObject {
  Q_OBJECT
 public:
  struct Models {
    const Document& document;
    Messages& messages;
    const LevelModel& level;
    const Baker& baker;
    const DesignModel& design;
    const Transport& transport;
    const PoseModel& poses;
    const HearingModel& hearing;
    const Comparison& comparison;
  };

  explicit HeatmapModel(const Models& models);

  [[nodiscard]] const HeatmapSettings& settings() const { return settings_; }
  void change(const std::function<void(HeatmapSettings&)>& change);

  [[nodiscard]] bool shows_change() const { return settings_.shows_change && models_.comparison.earlier(); }
  /// Returns the colour scale. A map of differences widens its default scale to fit its values.
  [[nodiscard]] ColorScale scale() const;
  /// Sets the colour scale of the map that is shown now. Pass nullopt to restore the default scale.
  void set_scale(std::optional<ColorScale> scale);

  /// Returns the slice's current position along its axis.
  [[nodiscard]] float slice_position_m() const;

  /// Returns the latest finished map, or null while the heatmap is hidden or there is nothing to show.
  [[nodiscard]] const std::shared_ptr<const HeatmapLayer>& layer() const { return layer_; }
  [[nodiscard]] bool is_up_to_date() const { return !worker_.is_busy(); }

  /// Describes the heatmap's viewpoint, such as "heard by player", or tells the user what to add to get a heatmap.
  [[nodiscard]] std::string subject() const;

  /// Writes the picture that `earshot-cli heatmap` draws.
  void save_picture(const std::filesystem::path& file);

 Q_SIGNALS:
  void settings_changed();
  void layer_changed();

 private:
  /// Everything that a map depends on.
  struct Request {
    Slice slice;
    Field field = Field::initial;
    Viewpoint viewpoint;
    MapStyle style;
    std::optional<MapDesign> design;
    std::shared_ptr<const ProbeLayout> layout;
    std::vector<ProbePointer> probes;
    std::shared_ptr<const Comparison::Earlier> earlier;
    Band band = Band::mid;
    bool widens_scale = false;
    std::shared_ptr<const Place> place;

    bool operator==(const Request&) const = default;
  };

  [[nodiscard]] std::optional<ColorScale> own_scale() const;
  [[nodiscard]] ColorScale default_scale() const;
  /// Runs on the worker's thread.
  std::shared_ptr<const HeatmapLayer> make_layer(const Request& request, const Bake& bake);
  [[nodiscard]] std::optional<MapDesign> map_design() const;
  [[nodiscard]] std::optional<Viewpoint> viewpoint(const Bake& bake) const;
  void refresh();

  Models models_;
  HeatmapSettings settings_;
  /// The user's custom colour scales, keyed by field, version, and whether the map shows a change.
  std::map<std::tuple<Field, MapVersion, bool>, std::optional<ColorScale>> scales_;
  std::optional<Request> requested_;
  std::shared_ptr<const HeatmapLayer> layer_;
  std::pair<Slice, std::shared_ptr<const Place>> footings_for_;
  std::vector<Footing> footings_;
  HeatmapMaker maker_;
  HeatmapMaker earlier_maker_;
  Worker picture_worker_;
  Worker worker_;
};

}  // namespace earshot
