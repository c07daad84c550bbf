#pragma once

#include <QLineEdit>

#include "widgets/controls/controls.h"
#include "widgets/model/game/link_model.h"

namespace earshot {

/// Connects to a running game, says how it differs from the project, and records captures.
class GamePanel : public QWidget {
 public:
  struct Models {
    const Document& document;
    Messages& messages;
    const Baker& baker;
    LinkModel& link;
  };

  explicit GamePanel(const Models& models);

 private:
  void toggle_connection();
  void toggle_recording();
  void refresh();
  [[nodiscard]] QString describe_connection() const;
  [[nodiscard]] QString describe_differences() const;

  Models models_;
  QLineEdit* address_;
  QLineEdit* secret_;
  QPushButton* connect_;
  QPushButton* record_;
  QLabel* connection_;
  QLabel* differences_;
  QPushButton* send_design_;
  QPushButton* send_bake_;
  QLabel* costs_;
  QTimer refresh_timer_;
};

}  // namespace earshot
