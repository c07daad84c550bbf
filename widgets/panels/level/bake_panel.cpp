#include "widgets/panels/level/bake_panel.h"

#include <fmt/format.h>

#include <QAction>
#include <QLocale>
#include <QRegularExpression>
#include "core/bake/job/bake_warnings.h"
#include "widgets/controls/property_form.h"

namespace earshot {
namespace {

QString format_bytes(double bytes) {
  return QLocale().formattedDataSize(static_cast<qint64>(bytes), bytes < 1e8 ? 1 : 0, QLocale::DataSizeSIFormat);
}

std::string describe_saved(const std::optional<Bake>& saved, const LoadedLevel& level) {
  if (!saved) return "No file yet. Press Bake to write it.";
  const BakeState state = state_of(saved, level.scene, level.layout);
  if (state == BakeState::stale) return "Stale: " + describe_staleness(*saved, level.scene);
  return fmt::format("{}: {}.", state == BakeState::current ? "Current" : "Partial", describe_probes(*saved));
}

std::string describe_other(const OtherBake& other, const LoadedLevel* level) {
  std::string text =
      fmt::format("Showing {}\nProbes: {}.\n", path_to_utf8(other.file.filename()), describe_probes(other.bake));
  if (level == nullptr)
    return text + "Nothing that you place here is saved. Open the bake's project to edit or rebake the level.";
  const std::vector<std::string> changes = changes_since(other.bake, level->scene);
  return text + (changes.empty() ? "This bake's inputs match the project's."
                                 : fmt::format("Differs from this project in: {}.", fmt::join(changes, ", ")));
}

}  // namespace

QString describe_activity(const Baker& baker) {
  const BakeProgress& progress = baker.progress();
  if (baker.activity() == Baker::Activity::idle) return {};
  return to_qt(fmt::format("{} at {}: {} of {}", baker.activity() == Baker::Activity::baking ? "Baking" : "Preview",
                           quality_names.of(progress.quality), progress.done, progress.total));
}

BakePanel::BakePanel(const Models& models, QAction* bake, QAction* cancel)
    : models_(models),
      form_(make_form(this)),
      other_(make_label("", "warning")),
      leave_other_(make_button("Back to this project's bake", "Close the other bake",
                               [models] { models.baker.show_other(nullptr); })),
      engine_(make_choice(
          {"Waves, one low band", "Hybrid, three bands"},
          "How probes are simulated. The hybrid engine adds rays to the waves, and covers 125 Hz to 4 kHz",
          [models](int index) {
            models.document.edit("Set engine",
                                 [&](Project& project) { project.bake.engine = static_cast<BakeEngine>(index); });
          })),
      transmission_(make_switch(
          "Sound passes through walls", "Simulate transmission through the materials that have a transmission loss",
          [models](bool on) {
            models.document.edit("Set transmission", [&](Project& project) { project.bake.transmission = on; });
          })),
      quality_(make_choice({"Draft, 0.5 m cells", "Standard, 0.25 m cells", "Fine, 0.125 m cells"},
                           "The resolution of the simulation. Each higher quality takes several times as long to bake",
                           [models](int index) {
                             models.document.edit("Set quality", [&](Project& project) {
                               project.bake.quality = static_cast<Quality>(index);
                             });
                           })),
      spacing_(new NumberField(
          {"m apart", min_probe_spacing_m, max_probe_spacing_m, 1, 0.02, BakeSettings().probe_spacing_m},
          "The probe spacing in rooms. Corridors use 0.7 times this spacing, and open ground five times, up to 10 m.")),
      automatic_(make_switch(
          "", "Place probes automatically over the walkable surface. If unticked, only pinned probes are baked.",
          [models](bool on) {
            models.document.edit("Set automatic probes", [&](Project& project) { project.bake.auto_probes = on; });
          })),
      heights_(new QLineEdit),
      clutter_(new NumberField({"", 0, max_clutter, 2, 0.002, 0},
                               "Extra absorption for furniture and people that are not modelled. "
                               "At 0.1, every surface reflects a tenth less energy.")),
      estimate_(make_label()),
      file_(make_label()),
      progress_(new QProgressBar),
      previews_(new QCheckBox("Preview in the background")),
      bake_(make_button("Bake", bake->toolTip(), [bake] { bake->trigger(); })),
      cancel_(make_button("Cancel", cancel->toolTip(), [cancel] { cancel->trigger(); })),
      buttons_(make_row({bake_, cancel_})) {
  spacing_->edit_with(models.document, "Set probe spacing",
                      [](Project& project, float spacing_m) { project.bake.probe_spacing_m = spacing_m; });
  clutter_->edit_with(models.document, "Set clutter",
                      [](Project& project, float clutter) { project.bake.clutter = clutter; });
  clutter_->setObjectName("clutter");
  heights_->setObjectName("heights");
  heights_->setPlaceholderText("in metres, such as 4 12");
  heights_->setToolTip("The heights above the floor at which extra probes are placed, for jumping and flying");
  connect(heights_, &QLineEdit::editingFinished, this, &BakePanel::take_heights);
  connect(heights_, &QLineEdit::returnPressed, heights_, &QWidget::clearFocus);
  previews_->setToolTip(
      "Simulate probes into your local cache, starting nearest the listener. Bake reuses the cached probes.");
  bake_->setIcon(bake->icon());
  bake_->setObjectName("bake");
  quality_->setObjectName("quality");
  file_->setObjectName("bake file");
  other_->setObjectName("other bake");
  form_->addRow(other_);
  form_->addRow(leave_other_);
  engine_->setObjectName("engine");
  transmission_->setObjectName("transmission");
  form_->addRow("Engine", engine_);
  form_->addRow(transmission_);
  form_->addRow("Quality", quality_);
  probes_ = make_row({automatic_, spacing_});
  automatic_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  form_->addRow("Probes", probes_);
  form_->addRow("Extra heights", heights_);
  form_->addRow("Clutter", clutter_);
  form_->addRow(buttons_);
  form_->addRow(progress_);
  form_->addRow("Estimate", estimate_);
  form_->addRow("Bake file", file_);
  form_->addRow(previews_);
  connect(previews_, &QCheckBox::clicked, this, [models](bool on) { models.baker.set_previews(on); });
  connect(&models.baker, &Baker::status_changed, this, &BakePanel::refresh);
  connect(&models.document, &Document::settled, this, &BakePanel::refresh);
  refresh();
}

void BakePanel::refresh() {
  const Baker& baker = models_.baker;
  const auto& level = models_.level.loaded();
  const bool has_level = models_.document.has_level();
  for (QWidget* row : std::initializer_list<QWidget*>{engine_, quality_, probes_, heights_, clutter_, estimate_, file_,
                                                      previews_, buttons_}) {
    form_->setRowVisible(row, has_level);
  }
  form_->setRowVisible(other_, baker.other() != nullptr);
  form_->setRowVisible(leave_other_, baker.other() && has_level);
  if (baker.other()) other_->setText(to_qt(describe_other(*baker.other(), level.get())));

  const BakeSettings& settings = models_.document.project().bake;
  engine_->setCurrentIndex(static_cast<int>(settings.engine_in_use()));
  transmission_->setChecked(settings.transmission);
  form_->setRowVisible(transmission_, has_level && settings.engine_in_use() == BakeEngine::hybrid);
  quality_->setCurrentIndex(static_cast<int>(settings.quality));
  if (!models_.document.is_in_gesture()) {
    spacing_->show_value(settings.probe_spacing_m);
    clutter_->show_value(settings.clutter);
  }
  if (!heights_->isModified() && !heights_->hasFocus()) {
    heights_->setText(settings.extra_heights_m.empty()
                          ? ""
                          : to_qt(fmt::format("{} m", fmt::join(settings.extra_heights_m, " m, "))));
  }
  automatic_->setChecked(settings.auto_probes);
  heights_->setEnabled(settings.auto_probes);
  spacing_->setEnabled(settings.auto_probes);
  previews_->setChecked(baker.previews());
  file_->setText(level ? to_qt(describe_saved(baker.saved(), *level)) : "Waiting for the level.");
  bake_->setEnabled(baker.can_bake());
  cancel_->setEnabled(baker.activity() != Baker::Activity::idle);
  show_progress();
}

void BakePanel::take_heights() {
  if (!heights_->isModified()) return;
  heights_->setModified(false);
  std::vector<float> heights_m;
  // A comma between two digits is a decimal comma. Any other comma separates two heights.
  for (const QString& word :
       heights_->text().split(QRegularExpression(R"([ ;m]|,(?!\d)|(?<!\d),)"), Qt::SkipEmptyParts)) {
    heights_m.push_back(static_cast<float>(typed_number(word).value_or(0)));
  }
  if (std::ranges::all_of(heights_m,
                          [](float height_m) { return height_m >= 0.1F && height_m <= max_extra_height_m; })) {
    models_.document.edit("Set extra heights", [&](Project& project) { project.bake.extra_heights_m = heights_m; });
  } else {
    Q_EMIT models_.messages.said(
        QString("Extra heights must be numbers from 0.1 to %1 m, such as 4 12").arg(max_extra_height_m));
  }
  QTimer::singleShot(0, this, &BakePanel::refresh);
}

void BakePanel::show_progress() {
  const Baker& baker = models_.baker;
  form_->setRowVisible(progress_, baker.activity() != Baker::Activity::idle);
  progress_->setRange(0, static_cast<int>(std::max<size_t>(baker.progress().total, 1)));
  progress_->setValue(static_cast<int>(baker.progress().done));
  progress_->setFormat(describe_activity(baker));

  const std::optional<BakeEstimate> estimate = baker.estimate(baker.running_area());
  if (!estimate) {
    estimate_->setText("Waiting for the level.");
  } else if (estimate->probes_left == 0) {
    estimate_->setText("Nothing left to simulate.\nAbout " + format_bytes(estimate->file_bytes) + " on disk.");
  } else {
    estimate_->setText(QString("%1, about %2 left.\n%3 of memory, %4 on disk.")
                           .arg(to_qt(counted(estimate->probes_left, "probe")),
                                to_qt(format_duration(estimate->seconds_left)), format_bytes(estimate->memory_bytes),
                                format_bytes(estimate->file_bytes)));
  }
}

}  // namespace earshot
