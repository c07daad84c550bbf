#include "widgets/window/panel_set.h"

#include <QLayout>
#include "widgets/controls/controls.h"

namespace earshot {
namespace {

using Id = PanelId;

struct Workspace {
  QString action_name;
  QString title;
  QString key;
  QString tip;
  /// Panels in one list share a place, as tabs.
  PanelIds upper_right;
  PanelIds lower_right;
  PanelIds bottom;
  /// The width of the right column, in heights of a line of text. The Inspector needs 25 to fit its longest label
  /// beside a row of three numbers.
  int right_lines;
  int lower_right_lines;
  int bottom_percent;
};

const std::vector<Workspace>& workspaces() {
  static const std::vector<Workspace> all{
      {"level_workspace",
       "Level",
       "F5",
       "The panels for materials and baking",
       {Id::inspector},
       {Id::bake},
       {Id::materials, Id::parts, Id::rooms, Id::openings, Id::bookmarks, Id::messages},
       25,
       23,
       25},
      {"design_workspace",
       "Design",
       "F6",
       "The panels for curves, echoes, volumes and states",
       {Id::inspector, Id::category},
       {Id::explain},
       {Id::curves, Id::rooms, Id::openings, Id::response, Id::wave, Id::echoes, Id::states, Id::library, Id::bookmarks,
        Id::messages},
       26,
       22,
       36},
      {"mix_workspace",
       "Mix",
       "F7",
       "The panels for buses, cues, reverbs and voices",
       {Id::output, Id::inspector},
       {Id::voices},
       {Id::mixer, Id::cues, Id::reverb, Id::states, Id::library, Id::messages},
       26,
       16,
       40},
      {"qa_workspace",
       "QA",
       "F8",
       "The panels for findings, probes, expectations and comparing bakes",
       {Id::inspector, Id::explain},
       {Id::bake},
       {Id::issues, Id::probes, Id::expectations, Id::walk, Id::compare, Id::messages},
       25,
       21,
       36},
      {"soundscape_workspace",
       "Soundscape",
       "F9",
       "The panels for impacts, crowds and ambience",
       {Id::inspector, Id::impact_rules, Id::crowd_rules},
       {Id::voices},
       {Id::impacts, Id::crowds, Id::ambience, Id::cues, Id::library, Id::messages},
       25,
       14,
       36},
      {"game_workspace",
       "Game",
       "F4",
       "The panels for tuning a running game, and for captures",
       {Id::game, Id::inspector, Id::category},
       {Id::voices, Id::explain},
       {Id::capture, Id::curves, Id::states, Id::issues, Id::expectations, Id::messages},
       26,
       22,
       32},
  };
  return all;
}

}  // namespace

void PanelSet::add(PanelId id, const QString& title, QWidget* panel) {
  QDockWidget* added = docks_[id] = new QDockWidget(title);
  added->setObjectName(to_qt(panel_keys.of(id)));
  added->setWidget(panel);
  workspace_.addDockWidget(Qt::BottomDockWidgetArea, added);
  added->hide();
}

QMenu* PanelSet::add_panels(ActionTable& actions) {
  workspace_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  workspace_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  make_panels(actions);

  connect(&session_.view, &ViewModel::panel_wanted, this, &PanelSet::bring_forward);
  connect(&session_.messages, &Messages::changed, dock(Id::messages), [this] {
    const qsizetype count = session_.messages.warnings().size();
    dock(Id::messages)->setWindowTitle(count > 0 ? QString("Messages (%1)").arg(count) : "Messages");
  });
  for (const auto& [id, picked] : {std::pair(Id::materials, SurfacePick::material), {Id::parts, SurfacePick::part}}) {
    connect(dock(id), &QDockWidget::visibilityChanged, this, [this, pick = picked](bool is_visible) {
      session_.view.change_options([&](ViewOptions& view) {
        if (is_visible || view.surface_pick == pick) view.surface_pick = is_visible ? pick : SurfacePick::nothing;
        if (!is_visible) (pick == SurfacePick::material ? view.highlighted_materials : view.highlighted_parts).clear();
      });
    });
  }
  connect(dock(Id::wave), &QDockWidget::visibilityChanged, &session_.wave, &WaveModel::set_watched);

  connect(dock(Id::issues), &QDockWidget::visibilityChanged, &session_.checks, &CheckModel::set_watched);
  connect(dock(Id::rooms), &QDockWidget::visibilityChanged, &session_.rooms, &RoomModel::watch_table);
  connect(dock(Id::openings), &QDockWidget::visibilityChanged, &session_.rooms, &RoomModel::watch_shares);

  std::vector<ActionSpec> specs;
  for (size_t number = 0; number < workspaces().size(); ++number) {
    const Workspace& one = workspaces()[number];
    specs.push_back({one.action_name, one.title, one.key, nullptr, one.tip, [this, number] { arrange(number); },
                     [this] { return session_.is_open(); }, [this, number] { return nearest_workspace() == number; }});
  }
  QMenu* menu = actions.add_menu("&Window", specs);
  menu->addSeparator();
  for (const QDockWidget* each : docks_.values) menu->addAction(each->toggleViewAction());
  return menu;
}

size_t PanelSet::nearest_workspace() const {
  // Each panel that the workspace has counts for it if the panel is open, and against it otherwise.
  const auto likeness = [&](const Workspace& one) {
    int sum = 0;
    for (const PanelIds* tabs : {&one.upper_right, &one.lower_right, &one.bottom}) {
      for (const PanelId id : *tabs) sum += dock(id)->isHidden() ? -1 : 1;
    }
    return sum;
  };
  return std::ranges::max_element(workspaces(), {}, likeness) - workspaces().begin();
}

void PanelSet::add_bookmark() {
  bookmarks_->add_bookmark_here();
  bring_forward(Id::bookmarks);
}

void PanelSet::bring_forward(PanelId id) {
  dock(id)->show();
  dock(id)->raise();
}

void PanelSet::place(const PanelIds& ids, Qt::DockWidgetArea area) {
  for (const PanelId id : ids) {
    dock(id)->setFloating(false);
    workspace_.addDockWidget(area, dock(id));
    if (id != ids.front()) workspace_.tabifyDockWidget(dock(ids.front()), dock(id));
    dock(id)->show();
  }
}

void PanelSet::arrange(size_t workspace) {
  const Workspace& chosen = workspaces().at(workspace);
  for (QDockWidget* each : docks_.values) workspace_.removeDockWidget(each);
  for (const PanelId id : {Id::outliner, Id::heatmap, Id::transport}) place({id}, Qt::LeftDockWidgetArea);
  place(chosen.upper_right, Qt::RightDockWidgetArea);
  place(chosen.lower_right, Qt::RightDockWidgetArea);
  place(chosen.bottom, Qt::BottomDockWidgetArea);
  // The rest wait among the tabs at the bottom, for the Window menu.
  for (QDockWidget* each : docks_.values) {
    if (workspace_.dockWidgetArea(each) != Qt::NoDockWidgetArea) continue;
    workspace_.addDockWidget(Qt::BottomDockWidgetArea, each);
    workspace_.tabifyDockWidget(dock(chosen.bottom.front()), each);
    each->hide();
  }
  size_panels(workspace);
  for (const PanelIds& tabs : {chosen.upper_right, chosen.lower_right, chosen.bottom}) dock(tabs.front())->raise();
}

void PanelSet::size_panels(size_t workspace) {
  const Workspace& chosen = workspaces().at(workspace);
  const auto resize = [&](const PanelIds& ids, const QList<int>& sizes_px, Qt::Orientation orientation) {
    QList<QDockWidget*> docks;
    for (const PanelId id : ids) docks.append(dock(id));
    workspace_.resizeDocks(docks, sizes_px, orientation);
  };
  // In lines of text, so that the panels fit their contents at any font size.
  const int line_px = layout_line_px(workspace_);
  const int window_px = workspace_.window()->height();
  const int column_px = window_px - 6 * line_px;
  const int lower_px = chosen.lower_right_lines * line_px;
  workspace_.layout()->activate();
  resize({Id::outliner, Id::inspector}, {19 * line_px, chosen.right_lines * line_px}, Qt::Horizontal);
  resize({Id::outliner, Id::heatmap, Id::transport}, {column_px - 33 * line_px, 20 * line_px, 13 * line_px},
         Qt::Vertical);
  resize({Id::inspector, chosen.lower_right.front()}, {column_px - lower_px, lower_px}, Qt::Vertical);
  resize({chosen.bottom.front()}, {window_px * chosen.bottom_percent / 100}, Qt::Vertical);
  workspace_.layout()->activate();
}

}  // namespace earshot
