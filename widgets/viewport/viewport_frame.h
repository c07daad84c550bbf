#pragma once

#include <QComboBox>
#include <QLabel>

#include "widgets/controls/number_field.h"
#include "widgets/viewport/viewport.h"

namespace earshot {

/// Holds the viewport under a bar that chooses the storey, the cut and the surfaces' colours. If the viewport cannot
/// draw, a message takes its place.
class ViewportFrame : public QWidget {
 public:
  explicit ViewportFrame(Session& session);
  ~ViewportFrame() override;

  [[nodiscard]] Viewport& viewport() { return *viewport_; }
  /// Adds a button to the bar for each action.
  void add_buttons(const QList<QAction*>& actions);

 private:
  void show_failure(const std::string& cause);
  void refresh();

  Session& session_;
  Viewport* viewport_;
  QComboBox* storey_;
  NumberField* cut_;
  QComboBox* colors_;
  QWidget* bar_;
  QLabel* failure_;
};

}  // namespace earshot
