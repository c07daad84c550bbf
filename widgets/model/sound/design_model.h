#pragma once

#include "core/audition/listening.h"
#include "widgets/model/document/document.h"
#include "widgets/model/document/file_watch.h"

namespace earshot {

/// Decides which design is heard, the project's or a held version, and switches the World's game states. It also holds
/// the listening mode, and which category and curve the panels show. None of this is saved.
class DesignModel : public QObject {
  Q_OBJECT

 public:
  DesignModel(Document& document, World& world);

  [[nodiscard]] const Listening& listening() const { return listening_; }
  void set_mode(ListeningMode mode);

  /// Returns the design that is heard and shown: the project's own, or version B.
  [[nodiscard]] const Design& current() const { return *listening_.design; }

  [[nodiscard]] const DesignData& current_data() const { return data_; }

  /// Sets the rooms in which the volumes of that shape are placed. They are null until they have been found.
  void set_rooms(std::shared_ptr<const RoomMap> rooms);
  [[nodiscard]] const std::shared_ptr<const RoomMap>& rooms() const { return rooms_; }

  [[nodiscard]] StateFade state(const std::string& name) const { return world_.state(name); }
  void switch_state(const std::string& name, bool on, bool at_once = false);
  [[nodiscard]] std::vector<std::string> states_on() const;
  /// Returns the states' levels in the order of this design's states.
  [[nodiscard]] std::vector<float> state_levels_for(const Design& design) const;
  /// Call this before renaming a state, so that the state keeps its switch.
  void carry_state_over(const std::string& from, const std::string& to) { world_.copy_state(from, to); }

  /// Updates listening() after the voice thread has faded states or moved doors.
  void follow_world(const DoorAnimator& doors);

  /// Keeps the current design as version B, for A/B comparison.
  void hold();
  [[nodiscard]] bool has_held() const { return held_.has_value(); }
  [[nodiscard]] bool is_hearing_held() const { return document_.shows_other_design(); }
  /// Switches between the project's design and version B, both in the sound and in every panel.
  void hear_held(bool held);
  /// Makes B the project's design as one undo step, and holds the previous design as B.
  void swap_with_held();

  /// Returns the category that the panels show. Selecting a source shows that source's category.
  [[nodiscard]] const FullCategory& shown_category() const;
  [[nodiscard]] size_t shown_curve() const { return shown_curve_; }
  void show_category(const std::string& name, size_t curve = 0);

 Q_SIGNALS:
  /// The design, the listening mode, the states' levels or the doors may have changed.
  void changed();
  /// The user has switched a state, the listening mode, or between the two versions of the design.
  void switched();
  /// A different category or curve is shown, or the design has been edited.
  void shown_changed();

 private:
  void follow_document();
  void follow_selection();
  void publish();

  Document& document_;
  World& world_;
  DesignData data_;
  std::shared_ptr<const RoomMap> rooms_;
  std::optional<Project> held_;
  bool was_hearing_held_ = false;
  Listening listening_;
  std::string shown_category_;
  size_t shown_curve_ = 0;
  std::optional<std::string> selected_category_;
  FileWatch libraries_;
};

}  // namespace earshot
