#pragma once

#include <QTimer>

#include "core/rooms/room_table.h"
#include "widgets/model/sound/hearing_model.h"

namespace earshot {

/// Finds the level's rooms in the background, and holds the rooms and openings that the user has chosen. The table and
/// the openings' shares are worked out only while a panel shows them.
class RoomModel : public QObject {
  Q_OBJECT
 public:
  struct Models {
    const Document& document;
    Messages& messages;
    const LevelModel& level;
    const Baker& baker;
    DesignModel& design;
    const PoseModel& poses;
    const HearingModel& hearing;
  };

  explicit RoomModel(const Models& models);

  /// Returns null until the rooms have been found. After an edit, it returns the earlier rooms for a moment.
  [[nodiscard]] const std::shared_ptr<const RoomMap>& map() const { return table_.map; }
  [[nodiscard]] const RoomTable& table() const { return table_; }
  /// Returns each opening's share of the focused source's sound, or an empty list while that is not known.
  [[nodiscard]] const std::vector<float>& shares() const { return shares_; }
  [[nodiscard]] bool is_up_to_date() const;

  void watch_table(bool is_watched);
  void watch_shares(bool is_watched);
  [[nodiscard]] bool is_watched() const { return is_table_watched_ || are_shares_watched_; }

  [[nodiscard]] const std::vector<uint32_t>& chosen_rooms() const { return chosen_rooms_; }
  void choose_rooms(std::vector<uint32_t> rooms);
  [[nodiscard]] const std::vector<size_t>& chosen_openings() const { return chosen_openings_; }
  void choose_openings(std::vector<size_t> openings);

 Q_SIGNALS:
  /// The rooms, the table or the shares have changed.
  void changed();
  void choice_changed();

 private:
  void find();
  void take(std::shared_ptr<const RoomMap> map);
  void measure_table();
  void measure_shares();

  Models models_;
  RoomTable table_;
  std::vector<float> shares_;
  std::vector<uint32_t> chosen_rooms_;
  std::vector<size_t> chosen_openings_;
  bool is_table_watched_ = false;
  bool are_shares_watched_ = false;
  QTimer table_timer_;
  QTimer shares_timer_;
  Worker finder_;
  Worker table_worker_;
  Worker shares_worker_;
};

}  // namespace earshot
