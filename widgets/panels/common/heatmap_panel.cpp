#include "widgets/panels/common/heatmap_panel.h"

#include <QAbstractItemView>
#include <QAction>

namespace earshot {
namespace {

uint32_t nearest_probe(const HeatmapPanel::Models& models) {
  const Bake* bake = models.baker.shown();
  if (bake == nullptr) return 0;
  const ListenerStencil stencil = listener_stencil(*bake, models.poses.listener_pose().position);
  return stencil.probes.empty() ? 0 : stencil.probes.begin()->item;
}

}  // namespace

HeatmapPanel::HeatmapPanel(const Models& models, QAction* save_picture)
    : models_(models),
      form_(make_form(this)),
      field_(make_choice(field_titles(), "The acoustic value that the heatmap shows",
                         [this](int index) {
                           change([&](HeatmapSettings& settings) { settings.field = static_cast<Field>(index); });
                         })),
      meaning_(make_label("", "hint")),
      band_(make_choice(
          capitalized(band_names),
          "The frequency band that the heatmap shows: low (125 and 250 Hz), mid (500 Hz and 1 kHz) or high (2 and 4 "
          "kHz)",
          [this](int index) { change([&](HeatmapSettings& settings) { settings.band = static_cast<Band>(index); }); })),
      version_(make_choice(
          capitalized(map_version_names),
          "Physical shows the baked values, Designed applies the design, and Difference is designed minus physical",
          [this](int index) {
            change([&](HeatmapSettings& settings) { settings.wanted_version = static_cast<MapVersion>(index); });
          })),
      category_(new NameChoice("", "The category whose design is shown. The Curves panel shows the same category",
                               [this](const std::string& name) { models_.design.show_category(name); })),
      viewpoint_(make_choice({"The listener", "One probe", "The selected source"},
                             "From a listener or a probe, each point on the map is a source position. From a source, "
                             "each point is a listener position",
                             [this](int index) {
                               change([&](HeatmapSettings& settings) {
                                 settings.viewpoint = static_cast<Viewpoint::Kind>(index);
                                 settings.probe = nearest_probe(models_);
                               });
                             })),
      probe_(new QSpinBox),
      slice_(make_choice({"Horizontal", "Draped over floors", "Vertical, at an X", "Vertical, at a Z"},
                         "The surface that the heatmap is drawn on. A draped slice lies at ear height over the highest "
                         "floors below its position",
                         [this](int index) {
                           change([&](HeatmapSettings& settings) {
                             if (axis_of(settings.slice) != axis_of(static_cast<SliceKind>(index))) {
                               settings.position_m.reset();
                             }
                             settings.slice = static_cast<SliceKind>(index);
                           });
                         })),
      position_(new NumberField({"m", -max_coordinate_m, max_coordinate_m, 2, 0.05},
                                "The slice's position. You can also drag the slice's handle in the viewport")),
      follows_(new QCheckBox("Follow")),
      low_(new NumberField({"", -1000, 1000, 2, 0.05}, "The low end of the colour scale")),
      high_(new NumberField({"", -1000, 1000, 2, 0.05}, "The high end of the colour scale")),
      contours_(new QCheckBox("Contours")) {
  field_->setObjectName("field");
  for (QComboBox* narrow : std::array<QComboBox*, 2>{version_, category_}) narrow->setMinimumWidth(64);
  version_->setObjectName("version");
  viewpoint_->setObjectName("viewpoint");
  probe_->setToolTip("The probe's number. You can also click a probe in the viewport");
  follows_->setToolTip("Move the slice with the listener");
  contours_->setToolTip("Draw contour lines at the values marked on the legend");
  QPushButton* reset = make_button("Reset", "Restore this field's default colour range",
                                   [this] { models_.heatmap.set_scale(std::nullopt); });
  field_->setMinimumWidth(64);
  field_->view()->setMinimumWidth(field_->view()->sizeHintForColumn(0) + 24);
  band_->setMinimumContentsLength(1);
  band_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  band_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  for (const Band band : band_names.all())
    band_->setItemData(static_cast<int>(band), band_titles().at(static_cast<int>(band)), Qt::ToolTipRole);
  form_->addRow("Field", make_row({field_, band_}));
  form_->addRow(meaning_);
  band_->setObjectName("band");
  form_->addRow("Version", make_row({version_, category_}));
  form_->addRow("Viewpoint", viewpoint_);
  form_->addRow("Probe", probe_);
  form_->addRow("Slice", slice_);
  form_->addRow("Position", make_row({position_, follows_}));
  form_->addRow("Range", make_row({low_, high_}));
  form_->addRow(make_row(
      {contours_, reset, make_button("PNG…", save_picture->toolTip(), [save_picture] { save_picture->trigger(); })}));

  connect(probe_, &QSpinBox::valueChanged, this,
          [this](int probe) { change([&](HeatmapSettings& settings) { settings.probe = probe; }); });
  connect(position_, &NumberField::edited, this, [this](double position_m) {
    change([&](HeatmapSettings& settings) { settings.position_m = static_cast<float>(position_m); });
  });
  connect(follows_, &QCheckBox::clicked, this, [this](bool on) {
    change([&](HeatmapSettings& settings) {
      settings.position_m = on ? std::nullopt : std::optional(models_.heatmap.slice_position_m());
    });
  });
  for (const NumberField* end : {low_, high_}) {
    connect(end, &NumberField::edited, this,
            [this] { set_range(static_cast<float>(low_->value()), static_cast<float>(high_->value())); });
  }
  connect(contours_, &QCheckBox::clicked, this,
          [this](bool on) { change([&](HeatmapSettings& settings) { settings.contours = on; }); });
  connect(&models.design, &DesignModel::shown_changed, this, &HeatmapPanel::refresh);
  connect(&models.heatmap, &HeatmapModel::settings_changed, this, &HeatmapPanel::refresh);
  connect(&models.heatmap, &HeatmapModel::layer_changed, this, &HeatmapPanel::refresh);
  refresh();
}

void HeatmapPanel::change(const std::function<void(HeatmapSettings&)>& change) {
  models_.heatmap.change([&](HeatmapSettings& settings) {
    settings.shown = true;
    change(settings);
  });
}

void HeatmapPanel::set_range(float low, float high) {
  ColorScale scale = models_.heatmap.scale();
  scale.low = low;
  scale.high = high;
  if (!scale.is_valid()) {
    Q_EMIT models_.messages.said("The range's low end must be below its high end, and above 0 for a decay time");
  }
  models_.heatmap.set_scale(scale.is_valid() ? scale : models_.heatmap.scale());
}

void HeatmapPanel::refresh() {
  const HeatmapSettings& settings = models_.heatmap.settings();
  const FieldInfo& info = info_of(settings.field);
  field_->setCurrentIndex(static_cast<int>(settings.field));
  meaning_->setText(to_qt(info.meaning) + ".");
  band_->setCurrentIndex(static_cast<int>(settings.band));
  band_->setEnabled(has_bands(settings.field) && models_.baker.shown() != nullptr &&
                    models_.baker.shown()->has_three_bands());
  version_->setCurrentIndex(static_cast<int>(settings.version()));
  version_->setEnabled(has_version(settings.field, MapVersion::difference));
  category_->show_names(category_names_of(models_.design.current()), models_.design.shown_category().name());
  category_->setVisible(settings.version() != MapVersion::physical);
  viewpoint_->setCurrentIndex(static_cast<int>(settings.viewpoint));
  viewpoint_->setEnabled(is_of_a_pair(settings.field));
  form_->setRowVisible(probe_, is_of_a_pair(settings.field) && settings.viewpoint == Viewpoint::Kind::probe);
  const QSignalBlocker quiet(probe_);
  if (const Bake* bake = models_.baker.shown()) {
    probe_->setMaximum(std::max(static_cast<int>(bake->probes.size()) - 1, 0));
  }
  probe_->setValue(static_cast<int>(settings.probe));
  slice_->setCurrentIndex(static_cast<int>(settings.slice));
  position_->show_value(models_.heatmap.slice_position_m());
  follows_->setChecked(!settings.position_m);
  for (const auto& [end, value] :
       {std::pair(low_, models_.heatmap.scale().low), std::pair(high_, models_.heatmap.scale().high)}) {
    const QString suffix = info.unit.empty() ? "" : " " + to_qt(info.unit);
    if (end->suffix() != suffix) end->setSuffix(suffix);
    end->show_value(value);
  }
  contours_->setChecked(settings.contours);
  contours_->setEnabled(settings.field != Field::direction);
}

}  // namespace earshot
