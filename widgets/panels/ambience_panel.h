#pragma once

#include "widgets/model/session.h"
#include "widgets/panels/controls.h"
#include "widgets/panels/curve_editor.h"
#include "widgets/panels/lazy_panel.h"

namespace earshot {

/// The curves by which each bed follows outdoorness.
class AmbiencePanel : public LazyPanel {
 public:
  AmbiencePanel(Session& session, QAction* add_bed, QAction* paint_scatter);

 protected:
  void refresh() override;

 private:
  [[nodiscard]] BedCurve shown_curve() const { return static_cast<BedCurve>(curve_->currentIndex()); }

  Session& session_;
  ObjectId bed_id_;
  QTreeWidget* beds_;
  QComboBox* curve_;
  CurveEditor* editor_;
};

}  // namespace earshot
