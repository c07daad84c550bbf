#include "widgets/panels/design/curves_panel.h"

#include <fmt/format.h>

#include <QClipboard>
#include <QGuiApplication>

#include "core/audition/explain.h"
#include "core/project/edits/tuning_edits.h"
#include "core/runtime/design/mix_steps.h"

namespace earshot {
namespace {

/// For a curve that changes the dry level over distance, adds the attenuation that results, and the free field's own.
void add_attenuation(const FullCategory& category, CurvePlot::Content& content) {
  if (!content.curve) return;
  const Curve& curve = *content.curve;
  if (curve.input != CurveInput::distance ||
      (curve.output != CurveOutput::gain_db && curve.output != CurveOutput::dry_db))
    return;
  const float max_distance_m = category.settings[Setting::max_distance_m];
  content.least_across = max_distance_m;
  CurvePlot::Guide result{.name = "Resulting attenuation", .is_result = true};
  CurvePlot::Guide free_field{.name = "Free field (1/r)"};
  const float farthest_m =
      std::max({max_distance_m, curve.points.back().x, content.samples.empty() ? 0 : content.samples.back(), 50.0F});
  constexpr int steps = 400;
  for (int step = 1; step <= steps; ++step) {
    const float along = static_cast<float>(step) / steps;
    const float distance_m = farthest_m * along * along;
    result.curve.points.push_back({distance_m, free_field_level_db(category, distance_m)});
    free_field.curve.points.push_back({distance_m, -distance_loss_db(distance_m)});
  }
  if (!content.cursors.empty())
    result.name += ": " + to_qt(format_level(free_field_level_db(category, content.cursors.front())));
  content.guides = {result, free_field};
}

}  // namespace

CurvesPanel::CurvesPanel(const Models& models)
    : models_(models),
      design_(models.design),
      survey_(models.baker, models.messages),
      category_(new NameChoice("", "The category whose curves are shown",
                               [this](const std::string& name) { design_.show_category(name); })),
      menu_(make_menu_button("Curve", "Add, copy, paste or remove a curve", [this](QMenu& menu) { fill_menu(menu); })),
      list_(make_table("curves", {"Curve", "Now"})),
      compare_(new NameChoice("Compare…", "Draw another category's curve behind this one",
                              [this](const std::string& name) {
                                compared_ = name;
                                refresh();
                              })),
      editor_(new CurveEditor(models.document, "", compare_, std::bind_front(&CurvesPanel::change_shown, this))) {
  category_->setObjectName("curves of");
  menu_->setObjectName("curve menu");
  compare_->setObjectName("compare");

  list_->setHeaderHidden(true);
  list_->setToolTip("Untick a curve to bypass it. Grey curves are inherited, and editing one overrides it.");

  auto* left = new QWidget;
  lay_out_column(left, {make_row({category_, menu_}), list_}, 1);
  lay_out_beside(this, left, editor_);

  connect(list_, &QTreeWidget::currentItemChanged, this,
          [this] { design_.show_category(design_.shown_category().name(), std::max(current_row(*list_), 0)); });
  connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
    const bool off = item->checkState(0) == Qt::Unchecked;
    const int row = list_->indexOfTopLevelItem(item);
    models_.document.edit("Toggle curve bypass", [&](Project& project) {
      own_curve(project, design_.shown_category().name(), row).off = off;
    });
  });
  connect(editor_->plot(), &CurvePlot::copy_wanted, this, &CurvesPanel::copy);
  connect(editor_->plot(), &CurvePlot::paste_wanted, this, &CurvesPanel::paste);
  connect(&design_, &DesignModel::shown_changed, this, &CurvesPanel::refresh);
  connect(&models.hearing, &HearingModel::changed, this, &CurvesPanel::refresh);
  connect(&models.baker, &Baker::status_changed, this, &CurvesPanel::refresh);
  connect(&survey_, &LevelSurvey::changed, this, &CurvesPanel::refresh);
}

const FullCategory::OwnedCurve* CurvesPanel::shown() const {
  const auto& curves = design_.shown_category().curves;
  return curves.empty() ? nullptr : &curves[std::min(design_.shown_curve(), curves.size() - 1)];
}

void CurvesPanel::change_shown(Project& project, const std::function<void(Curve&)>& change) const {
  const FullCategory& category = design_.shown_category();
  if (shown() != nullptr) change(own_curve(project, category.name(), shown() - category.curves.data()));
}

void CurvesPanel::fill_menu(QMenu& menu) {
  const FullCategory& category = design_.shown_category();
  menu.addSection("Add a curve: choose its input");
  for (const CurveInput input : curve_input_names.all()) {
    QMenu* outputs = menu.addMenu(to_qt(axis_of(input).title));
    outputs->setToolTipsVisible(true);
    outputs->menuAction()->setToolTip(to_qt(axis_of(input).meaning));
    for (const CurveOutput output : curve_output_names.all()) {
      const Curve curve = starting_curve(input, output);
      QAction* add =
          outputs->addAction("→ " + to_qt(axis_of(output).title), [this, curve] { put("Add curve", curve); });
      add->setToolTip(to_qt(axis_of(output).meaning));
      add->setEnabled(
          std::ranges::none_of(category.curves, [&](const auto& owned) { return owned.curve.maps_same_as(curve); }));
    }
  }
  menu.addSeparator();
  menu.addAction("Copy", [this] { copy(); })->setEnabled(shown() != nullptr);
  menu.addAction("Paste", [this] { paste(); });
  menu.addAction("Remove", [this] { remove_shown(); })
      ->setEnabled(shown() != nullptr && shown()->owner == category.name());
}

void CurvesPanel::put(const QString& step_name, const Curve& curve) {
  const std::string name = design_.shown_category().name();
  if (name == physical_category) return;
  models_.document.edit(step_name, [&](Project& project) { put_curve(project, name, curve); });
  const auto& curves = design_.shown_category().curves;
  design_.show_category(name, std::ranges::find(curves, curve, &FullCategory::OwnedCurve::curve) - curves.begin());
}

void CurvesPanel::remove_shown() {
  models_.document.edit("Remove curve", [&](Project& project) {
    std::vector<Curve>& curves = own_entry(project, &Tuning::categories, shown()->owner).curves;
    curves.erase(curves.begin() + shown()->number);
  });
}

void CurvesPanel::copy() const {
  if (shown() != nullptr) QGuiApplication::clipboard()->setText(to_qt(curve_to_text(shown()->curve)));
}

void CurvesPanel::paste() {
  try {
    put("Paste curve", curve_from_text(QGuiApplication::clipboard()->text().toStdString()));
  } catch (const Error&) {
    Q_EMIT models_.messages.said("The clipboard contains no curve");
  }
}

std::optional<CurveInputs> CurvesPanel::live_inputs() const {
  const auto source = models_.poses.focused_source();
  if (!source) return std::nullopt;
  Emission emission = models_.hearing.emission_of(*source);
  emission.category = design_.current().find_category(design_.shown_category().name()).value_or(0);
  DesignTrace trace;
  const Mix mix = design_.current().mix(models_.hearing.hearings()[*source].answer, emission,
                                        design_.state_levels_for(design_.current()), &trace);
  return mix.direct_db() > silence_db || trace.steps.front().after.direct_db() > silence_db
             ? std::optional(trace.inputs)
             : std::nullopt;
}

void CurvesPanel::refresh() {
  if (!isVisible()) return;
  const std::vector<std::string> names = category_names_of(design_.current());
  category_->show_names(names, design_.shown_category().name());
  compare_->show_names(names, compared_);
  menu_->setEnabled(design_.shown_category().name() != physical_category);
  const std::optional<CurveInputs> inputs = live_inputs();
  show_list(inputs);
  show_plot(inputs);
}

void CurvesPanel::show_list(const std::optional<CurveInputs>& inputs) {
  const FullCategory& category = design_.shown_category();
  const QSignalBlocker quiet(list_);
  set_row_count(*list_, category.curves.size());
  for (int row = 0; row < list_->topLevelItemCount(); ++row) {
    const auto& [curve, owner, number] = category.curves[row];
    QTreeWidgetItem* item = list_->topLevelItem(row);
    item->setText(0, to_qt(title_of(curve)));
    item->setCheckState(0, curve.off ? Qt::Unchecked : Qt::Checked);
    item->setForeground(0, owner == category.name() ? palette().text() : palette().placeholderText());
    item->setToolTip(0, owner == category.name() ? "" : as_tooltip("Inherited from " + to_qt(owner)));
    item->setText(
        1, inputs && !curve.off ? to_qt(format_on(axis_of(curve.output), curve.at((*inputs)[curve.input]))) : "");
    item->setForeground(1, plot_blue);
    if (&category.curves[row] == shown() && list_->currentItem() != item) list_->setCurrentItem(item);
  }
}

void CurvesPanel::show_plot(const std::optional<CurveInputs>& inputs) {
  CurvePlot::Content content{
      .hint = design_.shown_category().name() == physical_category
                  ? "The physical category leaves the baked acoustics unchanged, so it has no curves."
                  : "This category has no curves. Add one from the Curve menu. Distance → Gain also shows the "
                    "attenuation over distance."};
  QString meaning;
  if (shown() != nullptr) {
    const Curve& curve = shown()->curve;
    content.curve = curve;
    content.samples = survey_.samples_of(curve.input);
    content.axes = axes_of(curve);
    meaning =
        to_qt(fmt::format("{}: {}.", axis_of(curve.output).title, ascii_lowercase(axis_of(curve.output).meaning)));
    if (const auto source = models_.poses.focused_source(); source && inputs) {
      content.cursors = {(*inputs)[curve.input]};
      content.cursor_name = to_qt(models_.document.shown().sources[*source].name);
    }
    add_attenuation(design_.shown_category(), content);
    if (const auto other = design_.current().find_category(compared_); other && !compared_.empty()) {
      for (const FullCategory::OwnedCurve& owned : design_.current().categories()[*other].curves) {
        if (owned.curve.maps_same_as(curve) && !owned.curve.off) content.compared = owned.curve;
      }
      content.compared_name = to_qt(content.compared ? compared_ : compared_ + " has no such curve");
    }
  }
  editor_->show_content(std::move(content), meaning);
}

}  // namespace earshot
