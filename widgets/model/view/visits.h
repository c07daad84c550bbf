#pragma once

#include "core/checks/finding.h"
#include "widgets/model/view/view_model.h"

namespace earshot {

/// Takes the user to a finding, an expectation or a change between two bakes, without editing the project.
class Visits {
 public:
  struct Models {
    const Document& document;
    DesignModel& design;
    PoseModel& poses;
    HeatmapModel& heatmap;
    ViewModel& view;
  };

  explicit Visits(const Models& models) : models_(models) {}

  /// Moves the camera to `position`, and the listener and a source to the spot. Switches the game states to the spot's.
  void begin(const Spot& spot, Vec3 position);
  /// Puts the listener, the source and the game states back.
  void end();

  /// Frames a place, and cuts the level open at `head_y` unless the listener is at about that height.
  void look_at(const Box& place, float head_y);

 private:
  void switch_states_to(const std::vector<std::string>& states_on) const;

  Models models_;
  std::vector<std::string> states_before_visit_;
};

}  // namespace earshot
