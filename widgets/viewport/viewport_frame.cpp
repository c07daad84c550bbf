#include "widgets/viewport/viewport_frame.h"

#include <QBoxLayout>
#include <QOpenGLContext>

#include "widgets/controls/controls.h"

namespace earshot {

ViewportFrame::ViewportFrame(Session& session)
    : session_(session),
      viewport_(new Viewport(session)),
      storey_(make_choice({},
                          "The storey that the cut, the heatmap, the probes and the tables show (Page Up, Page Down)",
                          [&session](int index) {
                            session.view.show_floor(index > 0 ? std::optional(session.rooms.map()->storeys_y.at(
                                                                    session.rooms.map()->storeys_y.size() - index))
                                                              : std::nullopt);
                          })),
      cut_(new NumberField(
          {"m", 0.1, 1000, 2, 0.02, ViewOptions().cut_above_floor_m},
          "The height above the floor at which the level is cut open. It changes neither the heatmap nor the sound")),
      colors_(make_choice(
          {"Grey", "Mesh colours", "Absorption"},
          "What the surfaces' colours show: nothing, the colours in the mesh files, or how much sound they absorb",
          [&session](int index) {
            session.view.change_options([&](ViewOptions& view) {
              view.own_colors = index == 1;
              view.materials = index == 2;
            });
          })),
      bar_(make_row({storey_, new QLabel("Cut"), cut_, colors_})),
      failure_(make_label("", "warning")) {
  for (const auto& [widget, name] : {std::pair<QWidget*, const char*>(storey_, "storey"),
                                     {cut_, "cut height"},
                                     {colors_, "surface colours"},
                                     {failure_, "viewport failure"}})
    widget->setObjectName(name);
  const int line_px = layout_line_px(*this);
  storey_->setMinimumWidth(7 * line_px);
  storey_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  cut_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  cut_->setFixedWidth(4 * line_px);
  colors_->setMinimumWidth(4 * line_px);
  colors_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  // The keys keep going to the viewport after a choice.
  for (QComboBox* box : {storey_, colors_}) box->setFocusPolicy(Qt::TabFocus);
  bar_->layout()->setContentsMargins(4, 2, 4, 2);
  qobject_cast<QBoxLayout*>(bar_->layout())->addStretch();
  failure_->setAlignment(Qt::AlignCenter);
  failure_->setMargin(30);
  failure_->hide();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(bar_);
  column->addWidget(failure_, 1);
  viewport_->on_failure = [this](const std::string& cause) { show_failure(cause); };
  // Without a context, Qt cannot draw any part of a window that holds an OpenGL widget, so the viewport stays outside.
  if (QOpenGLContext().create()) {
    column->addWidget(viewport_, 1);
  } else {
    show_failure("the graphics driver does not offer OpenGL 3.3");
  }

  connect(cut_, &NumberField::edited, this, [&session](double height_m) {
    session.view.change_options([&](ViewOptions& view) {
      view.cut_above_floor_m = static_cast<float>(height_m);
      view.visited_cut_y.reset();
      view.cutaway = true;
    });
  });
  connect(&session.view, &ViewModel::options_changed, this, &ViewportFrame::refresh);
  connect(&session.rooms, &RoomModel::changed, this, &ViewportFrame::refresh);
  refresh();
}

ViewportFrame::~ViewportFrame() {
  delete viewport_;
}

void ViewportFrame::add_buttons(const QList<QAction*>& actions) {
  for (QAction* action : actions) {
    QToolButton* button = make_action_button(action);
    button->setAutoRaise(true);
    bar_->layout()->addWidget(button);
  }
}

void ViewportFrame::show_failure(const std::string& cause) {
  failure_->setText("The level cannot be drawn: " + to_qt(cause) +
                    ".\n\nUpdate the graphics driver, or install Mesa for software rendering. Listening, baking and "
                    "the panels still work.");
  failure_->show();
  // The viewport may be in the middle of painting.
  QTimer::singleShot(0, viewport_, &QWidget::hide);
}

void ViewportFrame::refresh() {
  const ViewOptions& view = session_.view.options();
  const std::shared_ptr<const RoomMap>& map = session_.rooms.map();
  // The highest storey comes first, as in a lift.
  QStringList titles{"The listener's storey"};
  const auto count = static_cast<int>(map ? map->storeys_y.size() : 0);
  for (int storey = count; storey-- > 0;) titles.append(to_qt(storey_title(*map, storey)));
  while (storey_->count() > titles.size()) storey_->removeItem(storey_->count() - 1);
  for (int item = 0; item < titles.size(); ++item) {
    if (item == storey_->count()) storey_->addItem({});
    if (storey_->itemText(item) != titles[item]) storey_->setItemText(item, titles[item]);
  }
  const std::optional<uint32_t> storey = view.floor_y ? session_.view.storey() : std::nullopt;
  storey_->setCurrentIndex(storey ? count - static_cast<int>(*storey) : 0);
  cut_->show_value(view.cut_above_floor_m);
  colors_->setCurrentIndex(view.materials ? 2 : static_cast<int>(view.own_colors));
}

}  // namespace earshot
