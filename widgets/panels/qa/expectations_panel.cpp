#include "widgets/panels/qa/expectations_panel.h"

#include <fmt/format.h>

#include <QHeaderView>

#include "core/checks/probing/sweep.h"
#include "core/live/stand_ins.h"
#include "widgets/controls/prompts.h"

namespace earshot {
namespace {

constexpr int least_column = 2;
constexpr int most_column = 3;

std::string describe_setting(const Expectation& expectation, const Project& project) {
  const Source* source = source_of(expectation, project);
  std::string text = fmt::format("Listener at {}, hearing {}", format_position(expectation.listener),
                                 source != nullptr ? source->name : "a sound");
  if (expectation.source_position) text += " at " + format_position(*expectation.source_position);
  if (!expectation.states.empty()) text += fmt::format(", with {} on", fmt::join(expectation.states, " and "));
  return expectation.band == Band::mid ? text : text + "," + words_for(expectation.band);
}

/// An expectation gets its category from one of the project's sources. Returns one that can speak for a game's source.
const Source* own_source_like(const Source& game_source, const Project& project) {
  const Source* stand_in = stand_in_for(game_source, project);
  if (stand_in != nullptr && stand_in->category == game_source.category) return stand_in;
  const auto found = std::ranges::find(project.sources, game_source.category, &Source::category);
  return found != project.sources.end() ? &*found : nullptr;
}

}  // namespace

ExpectationsPanel::ExpectationsPanel(const Models& models)
    : LazyPanel(std::chrono::milliseconds(100)),
      models_(models),
      list_(make_table("expectations", {"Expectation", "Result"})),
      limits_(make_table("limits", {"Measure", "Heard", "Minimum", "Maximum"})),
      about_(make_label("", "hint")),
      pin_(make_button(
          "Pin What Is Heard",
          "Add a test that the selected source keeps its current loudness and decay time at this listener position",
          [this] { pin(); })),
      edit_(make_menu_button(
          "Edit", "Rename, re-pin or delete the selected expectation, or choose its band", [this](QMenu& menu) {
            menu.addAction("Rename…", [this] {
              const Expectation* chosen = find_object(models_.document.as_designed().expectations, chosen_);
              if (const auto name =
                      ask_for_name(this, "Rename the expectation", chosen != nullptr ? chosen->name : "")) {
                edit_chosen("Rename expectation", [&](Expectation& expectation) { expectation.name = *name; });
              }
            });
            menu.addAction("Pin Again from What Is Heard", [this] {
              edit_chosen("Pin expectation", [&](Expectation& expectation) { take_what_is_heard(expectation); });
            });
            add_band_choices(*menu.addMenu("Band"));
            menu.addAction("Delete", [this] {
              models_.document.edit("Delete expectation", [&](Project& project) {
                std::erase_if(project.expectations,
                              [&](const Expectation& expectation) { return expectation.id == chosen_; });
              });
            });
          })) {
  pin_->setObjectName("pin expectation");
  edit_->setObjectName("edit expectation");
  about_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  list_->setToolTip("Double-click an expectation to go to its position and listen");
  limits_->setToolTip("Click a minimum or maximum to edit it. An empty cell means no limit");
  limits_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  set_row_count(*limits_, measure_names.names.size());
  lay_out_column(this, {make_row({about_, pin_, edit_}), make_row({list_, limits_})}, 1);
  connect(list_, &QTreeWidget::currentItemChanged, this, [this] {
    if (current_row(*list_) >= 0) chosen_ = listed_.at(current_row(*list_));
    refresh();
  });
  connect(list_, &QTreeWidget::itemActivated, this, &ExpectationsPanel::go_there);
  for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
    connect(limits_, signal, this, [this](QTreeWidgetItem* item, int column) {
      if (column >= least_column) limits_->editItem(item, column);
    });
  }
  connect(limits_, &QTreeWidget::itemChanged, this, &ExpectationsPanel::take_limit);
  refresh_on(models.document, &Document::changed);
  refresh_on(models.baker, &Baker::bake_changed);
}

void ExpectationsPanel::add_band_choices(QMenu& menu) {
  const Expectation* chosen = find_object(models_.document.as_designed().expectations, chosen_);
  for (const Band band : band_names.all()) {
    QAction* action = menu.addAction(band_titles().at(static_cast<int>(band)), [this, band] {
      edit_chosen("Set band", [band](Expectation& expectation) { expectation.band = band; });
    });
    action->setCheckable(true);
    action->setChecked(chosen != nullptr && chosen->band == band);
  }
}

void ExpectationsPanel::refresh() {
  const Project& project = models_.document.as_designed();
  const Bake* bake = models_.baker.shown();
  if (bake != nullptr) query_.set_bake(*bake);
  if (find_object(project.expectations, chosen_) == nullptr && !project.expectations.empty())
    chosen_ = project.expectations.front().id;
  const QSignalBlocker quiet(list_);
  set_row_count(*list_, project.expectations.size());
  listed_.clear();
  if (project.expectations.empty()) show_limits(nullptr, {});
  for (const Expectation& expectation : project.expectations) {
    Verdict verdict;
    try {
      if (bake != nullptr) verdict = judge(expectation, project, query_, models_.design.listening().design);
    } catch (const Error& damaged_bake) {
      verdict.reason = damaged_bake.what();
    }
    QTreeWidgetItem* item = list_->topLevelItem(static_cast<int>(listed_.size()));
    listed_.push_back(expectation.id);
    item->setText(0, to_qt(expectation.name));
    item->setText(1, to_qt(verdict_names.of(verdict.kind)));
    item->setForeground(1, std::array{QColor(140, 220, 150), QColor(255, 130, 120), QColor(255, 214, 110)}.at(
                               static_cast<size_t>(verdict.kind)));
    item->setToolTip(1, as_tooltip(to_qt(verdict.reason.empty() ? describe_limits(expectation) : verdict.reason)));
    if (expectation.id != chosen_) continue;
    list_->setCurrentItem(item);
    show_limits(&expectation, verdict);
  }
  pin_->setEnabled(bake != nullptr && models_.document.has_level());
}

void ExpectationsPanel::show_limits(const Expectation* expectation, const Verdict& verdict) {
  const QSignalBlocker quiet(limits_);
  edit_->setEnabled(expectation != nullptr);
  limits_->setEnabled(expectation != nullptr);
  std::string about = "To add a test, place the listener, select a source and press Pin What Is Heard.";
  if (expectation != nullptr)
    about = verdict.mix || verdict.reason.empty() ? describe_setting(*expectation, models_.document.as_designed())
                                                  : as_sentence(verdict.reason);
  about_->setText(to_qt(about));
  const auto text_of = [](std::optional<float> bound) { return bound ? to_qt(fmt::format("{}", *bound)) : ""; };
  for (const Measure measure : measure_names.all()) {
    QTreeWidgetItem* item = limits_->topLevelItem(static_cast<int>(measure));
    const Limit limit = expectation != nullptr ? expectation->limit(measure) : Limit();
    item->setFlags(item->flags() | Qt::ItemIsEditable);
    item->setText(0, capitalized(info_of(measure).title));
    item->setText(1, verdict.mix ? to_qt(format_value(measure, value_of(measure, *verdict.mix))) : "");
    item->setForeground(
        1, verdict.mix && !limit.allows(value_of(measure, *verdict.mix)) ? QBrush(QColor(255, 130, 120)) : QBrush());
    item->setText(least_column, text_of(limit.min));
    item->setText(most_column, text_of(limit.max));
  }
}

bool ExpectationsPanel::take_what_is_heard(Expectation& expectation) const {
  const Project& project = models_.document.as_designed();
  Expectation heard{.name = expectation.name,
                    .listener = round_to(models_.poses.listener_pose().position, 1000),
                    .states = models_.design.states_on(),
                    .id = expectation.id,
                    .unknown = expectation.unknown,
                    .band = expectation.band};
  heard.source_position = own_sound_of(heard.listener);
  if (const auto focused = models_.poses.focused_source()) {
    const Source& source = models_.document.shown().sources[*focused];
    const bool is_games = models_.document.shows_game_sources();
    const Source* own = is_games ? own_source_like(source, project) : &source;
    heard.source = own != nullptr ? own->id : "";
    heard.source_position = round_to(models_.hearing.hearings()[*focused].position, 1000);
    // No position is stored for a stationary source, so that the expectation follows the source when the user moves it.
    if (!is_games && !source.path && !source.follow && !models_.poses.is_held({source.id}))
      heard.source_position.reset();
    if (heard.name.empty()) heard.name = source.name;
  }
  const std::optional<Verdict> verdict = judge_or_warn(heard);
  if (!verdict) return false;
  const std::optional<Mix>& mix = verdict->mix;
  if (!mix) {
    Q_EMIT models_.messages.said("The probes around the listener are not baked yet, so there is nothing to pin");
    return false;
  }
  limit_around(*mix, heard);
  expectation = heard;
  return true;
}

void ExpectationsPanel::pin() {
  Document& document = models_.document;
  if (const auto focused = models_.poses.focused_source(); focused && document.shows_game_sources()) {
    const Source heard = document.shown().sources[*focused];
    if (!heard.category.empty() && heard.category != default_category &&
        own_source_like(heard, document.project()) == nullptr) {
      const Source silent{
          heard.name, round_to(models_.hearing.hearings()[*focused].position, 1000), {}, heard.category};
      document.edit("Add source for expectation", [&](Project& project) { add_source(project, silent); });
    }
  }
  Expectation expectation;
  if (!take_what_is_heard(expectation)) return;
  if (expectation.name.empty()) expectation.name = "own sound";
  models_.document.edit("Pin expectation", [&](Project& project) { chosen_ = add_expectation(project, expectation); });
  refresh();
}

void ExpectationsPanel::edit_chosen(const QString& step_name, const std::function<void(Expectation&)>& change) {
  models_.document.edit(step_name, [&](Project& project) {
    if (Expectation* expectation = find_object(project.expectations, chosen_)) change(*expectation);
  });
  refresh();
}

void ExpectationsPanel::take_limit(QTreeWidgetItem* item, int column) {
  const QString text = item->text(column).trimmed();
  const std::optional<double> number = typed_number(text);
  edit_chosen("Set limit", [&](Expectation& expectation) {
    Limit& kept = expectation.limit(static_cast<Measure>(limits_->indexOfTopLevelItem(item)));
    if (!text.isEmpty() && (!number || std::abs(*number) > max_limit)) {
      Q_EMIT models_.messages.said("Enter the limit as a number without a unit, or leave the cell empty for no limit");
      return;
    }
    (column == least_column ? kept.min : kept.max) = number ? std::optional(static_cast<float>(*number)) : std::nullopt;
    // If the new bound conflicts with the other bound, the other is cleared. The user can then type them in either
    // order.
    if (kept.min && kept.max && *kept.min > *kept.max) (column == least_column ? kept.max : kept.min).reset();
  });
}

void ExpectationsPanel::go_there() {
  const Project& project = models_.document.as_designed();
  const Expectation* expectation = find_object(project.expectations, chosen_);
  if (expectation == nullptr) return;
  if (const std::optional<Verdict> verdict = judge_or_warn(*expectation))
    models_.visits.begin(verdict->spot, expectation->listener);
}

std::optional<Verdict> ExpectationsPanel::judge_or_warn(const Expectation& expectation) const {
  if (models_.baker.shown() == nullptr) return std::nullopt;
  try {
    Query query(*models_.baker.shown());
    return judge(expectation, models_.document.as_designed(), query, models_.design.listening().design);
  } catch (const Error& damaged_bake) {
    models_.messages.warn(damaged_bake.what());
    return std::nullopt;
  }
}

}  // namespace earshot
