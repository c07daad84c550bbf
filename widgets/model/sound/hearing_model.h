#pragma once

#include "widgets/model/sound/voice_model.h"

namespace earshot {

/// What the listener hears of each source, for the viewport and the panels. Positions and the design follow an edit at
/// once. The bake's answers come from the voice thread, and so follow a moment later.
class HearingModel : public QObject {
  Q_OBJECT
 public:
  struct Models {
    const Document& document;
    const Baker& baker;
    const DesignModel& design;
    const Transport& transport;
    const PoseModel& poses;
    const VoiceModel& voices;
  };

  explicit HearingModel(const Models& models);

  /// Returns one hearing for each of the project's sources.
  [[nodiscard]] const std::vector<Hearing>& hearings() const;
  /// Returns what the design needs to know about the source with this index.
  [[nodiscard]] Emission emission_of(size_t source) const;

  /// Returns the path from the listener to the focused source, with every door open. It is empty if there is no path.
  [[nodiscard]] Bends focused_path() const;
  /// Returns the way that the focused source takes around a shut door, if it takes one.
  [[nodiscard]] std::optional<Route> focused_other_route() const;
  [[nodiscard]] const EchoWalls& echo_walls() const { return models_.voices.heard().echo_walls; }
  /// Returns the design, the states and the doors as they are heard now.
  [[nodiscard]] Listening listening() const { return models_.design.listening().at_time(models_.transport.time_s()); }

 Q_SIGNALS:
  /// The listener or a source has moved, or what is heard may have changed.
  void changed();

 private:
  void invalidate();
  [[nodiscard]] std::vector<Hearing> make_hearings() const;

  Models models_;
  mutable std::optional<std::vector<Hearing>> hearings_;  ///< The hearings are made when they are first asked for.
};

}  // namespace earshot
