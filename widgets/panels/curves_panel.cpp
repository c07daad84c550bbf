#include "widgets/panels/curves_panel.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include "core/audition/explain.h"
#include "core/project/tuning_edits.h"

namespace earshot {

CurvesPanel::CurvesPanel(Session& session)
    : session_(session),
      design_(session.design),
      survey_(session.baker, session.messages),
      category_(new NameChoice("", "The category whose curves these are",
                               [this](const std::string& name) { design_.show_category(name); })),
      menu_(make_menu_button("Curve", "Add, copy, paste or remove a curve", [this](QMenu& menu) { fill_menu(menu); })),
      list_(make_table("curves", {"Curve", "Now"})),
      input_(new NumberField({}, "The selected point's input")),
      output_(new NumberField({}, "The selected point's output")),
      shape_(make_choice(capitalized(segment_shape_titles), "The shape of the segment after the selected point",
                         [this](int index) {
                           session_.document.edit("Set segment shape", [&](Project& project) {
                             change_shown(project, [&](Curve& curve) {
                               curve.points.at(plot_->selected_point().value_or(0)).shape =
                                   static_cast<SegmentShape>(index);
                             });
                           });
                         })),
      compare_(new NameChoice("Compare…", "Draw another category's curve behind this one",
                              [this](const std::string& name) {
                                compared_ = name;
                                refresh();
                              })),
      plot_(new CurvePlot),
      meaning_(make_label("", "hint")) {
  category_->setObjectName("curves of");
  menu_->setObjectName("curve menu");
  input_->setObjectName("point input");
  output_->setObjectName("point output");
  shape_->setObjectName("segment shape");
  compare_->setObjectName("compare");
  plot_->setObjectName("curve plot");
  list_->setHeaderHidden(true);
  list_->setToolTip("Untick a curve to bypass it. Grey ones are inherited until they are edited.");
  meaning_->setWordWrap(false);
  meaning_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

  auto* left = new QWidget;
  auto* right = new QWidget;
  lay_out_column(left, {make_row({category_, menu_}), list_}, 1);
  lay_out_column(right, {make_row({input_, output_, shape_, compare_}), plot_, meaning_}, 1);
  left->setFixedWidth(20 * fontMetrics().height());
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(left);
  layout->addWidget(right, 1);

  connect(list_, &QTreeWidget::currentItemChanged, this,
          [this] { design_.show_category(design_.shown_category().name(), std::max(current_row(*list_), 0)); });
  connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
    const bool off = item->checkState(0) == Qt::Unchecked;
    const int row = list_->indexOfTopLevelItem(item);
    session_.document.edit(
        "Switch curve", [&](Project& project) { own_curve(project, design_.shown_category().name(), row).off = off; });
  });
  connect_plot();
  connect(&design_, &DesignModel::shown_changed, this, &CurvesPanel::refresh);
  connect(&session.transport, &Transport::heard_changed, this, &CurvesPanel::refresh);
  connect(&session.baker, &Baker::status_changed, this, &CurvesPanel::refresh);
  connect(&survey_, &LevelSurvey::changed, this, &CurvesPanel::refresh);
}

void CurvesPanel::connect_plot() {
  Document& document = session_.document;
  connect(plot_, &CurvePlot::drag_started, this, [&document] { document.begin_gesture("Move curve point"); });
  connect(plot_, &CurvePlot::drag_ended, this,
          [&document](bool is_kept) { is_kept ? document.end_gesture() : document.cancel_gesture(); });
  connect(plot_, &CurvePlot::edited, this, [this, &document](const Curve& edited) {
    const auto change = [&](Project& project) { change_shown(project, [&](Curve& curve) { curve = edited; }); };
    document.is_in_gesture() ? document.update_gesture(change) : document.edit("Edit curve", change);
  });
  connect(plot_, &CurvePlot::selection_changed, this, &CurvesPanel::show_point);
  connect(plot_, &CurvePlot::copy_wanted, this, &CurvesPanel::copy);
  connect(plot_, &CurvePlot::paste_wanted, this, &CurvesPanel::paste);
  for (const auto& [field, axis] : {std::pair(input_, 0), {output_, 1}}) {
    field->edit_with(document, "Move curve point", [this, along = axis](Project& project, float value) {
      const std::optional<size_t> point = plot_->selected_point();
      if (!point) return;
      change_shown(project, [&](Curve& curve) {
        Vec2 place(curve.points.at(*point).x, curve.points.at(*point).y);
        place[along] = value;
        move_curve_point(curve, *point, place);
      });
    });
  }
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
  menu.addSection("Add a curve of");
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
  session_.document.edit(step_name, [&](Project& project) { put_curve(project, name, curve); });
  const auto& curves = design_.shown_category().curves;
  design_.show_category(name, std::ranges::find(curves, curve, &FullCategory::OwnedCurve::curve) - curves.begin());
}

void CurvesPanel::remove_shown() {
  session_.document.edit("Remove curve", [&](Project& project) {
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
    Q_EMIT session_.messages.said("The clipboard holds no curve");
  }
}

std::optional<CurveInputs> CurvesPanel::live_inputs() const {
  const auto source = session_.transport.focused_source();
  if (!source) return std::nullopt;
  Emission emission = session_.transport.emission_of(*source);
  emission.category = design_.edited().find_category(design_.shown_category().name()).value_or(0);
  DesignTrace trace;
  const Mix mix = design_.edited().mix(session_.transport.hearings()[*source].answer, emission,
                                       design_.states().levels_for(design_.edited()), &trace);
  return mix.dry_db > silence_db || trace.steps.front().after.dry_db > silence_db ? std::optional(trace.inputs)
                                                                                  : std::nullopt;
}

void CurvesPanel::refresh() {
  if (!isVisible()) return;
  const std::vector<std::string> names = category_names_of(design_.edited());
  category_->show_names(names, design_.shown_category().name());
  compare_->show_names(names, compared_);
  menu_->setEnabled(design_.shown_category().name() != physical_category);
  const std::optional<CurveInputs> inputs = live_inputs();
  show_list(inputs);
  show_plot(inputs);
  show_point();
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
  CurvePlot::Content content{.hint = design_.shown_category().name() == physical_category
                                         ? "The category physical passes the physics through, and has no curves."
                                         : "This category has no curves. Add one from the Curve menu."};
  meaning_->setText("");
  if (shown() != nullptr) {
    const Curve& curve = shown()->curve;
    content.curve = curve;
    content.samples = survey_.samples_of(curve.input);
    meaning_->setText(
        to_qt(fmt::format("{}: {}.", axis_of(curve.output).title, ascii_lowercase(axis_of(curve.output).meaning))));
    if (const auto source = session_.transport.focused_source(); source && inputs) {
      content.cursor = (*inputs)[curve.input];
      content.cursor_name = to_qt(session_.document.project().sources[*source].name);
    }
    if (const auto other = design_.edited().find_category(compared_); other && !compared_.empty()) {
      for (const FullCategory::OwnedCurve& owned : design_.edited().categories()[*other].curves) {
        if (owned.curve.maps_same_as(curve) && !owned.curve.off) content.compared = owned.curve;
      }
      content.compared_name = to_qt(content.compared ? compared_ : compared_ + " has no such curve");
    }
  }
  plot_->show_content(std::move(content));
}

void CurvesPanel::show_point() {
  const std::optional<size_t> point = plot_->selected_point();
  const bool has_point = point && shown() != nullptr;
  input_->setEnabled(has_point);
  output_->setEnabled(has_point);
  shape_->setEnabled(has_point && *point + 1 < shown()->curve.points.size());
  if (shown() == nullptr) return;
  const Curve& curve = shown()->curve;
  const CurvePoint& place = curve.points.at(point.value_or(0));
  for (const auto& [field, axis, value] :
       {std::tuple(input_, axis_of(curve.input), place.x), {output_, axis_of(curve.output), place.y}}) {
    field->set_range({to_qt(axis.unit), axis.allowed.low, axis.allowed.high, axis.decimals,
                      (axis.usual.high - axis.usual.low) / 400});
    field->show_value(value);
  }
  shape_->setCurrentIndex(static_cast<int>(place.shape));
}

}  // namespace earshot
