#pragma once

#include <QElapsedTimer>

#include "widgets/controls/controls.h"
#include "widgets/model/game/link_model.h"
#include "widgets/model/sound/mix_model.h"
#include "widgets/model/sound/voice_model.h"

namespace earshot {

/// Lists every voice, with the reason why it is playing, virtual or culled. While a game is connected, it lists
/// that game's emitters instead.
class VoicesPanel : public QWidget {
 public:
  struct Models {
    MixModel& mix;
    VoiceModel& voices;
    const LinkModel& link;
  };

  explicit VoicesPanel(const Models& models);

 protected:
  void showEvent(QShowEvent* /*event*/) override { refresh(); }

 private:
  void refresh();

  Models models_;
  QLabel* counts_;
  QTreeWidget* list_;
  QElapsedTimer since_refresh_;
};

}  // namespace earshot
