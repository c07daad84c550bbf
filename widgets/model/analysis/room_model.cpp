#include "widgets/model/analysis/room_model.h"

#include "core/rooms/opening_shares.h"
#include "core/rooms/room_changes.h"

namespace earshot {

RoomModel::RoomModel(const Models& models)
    : models_(models),
      finder_(models.messages.warner()),
      table_worker_(models.messages.warner()),
      shares_worker_(models.messages.warner()) {
  connect(&models.document, &Document::replaced, this, [this] {
    finder_.cancel();
    take(nullptr);
  });
  connect(&models.level, &LevelModel::changed, this, &RoomModel::find);
  // A running timer is not restarted, so that the values follow a drag or a walk.
  const auto throttle = [&](QTimer& timer, int interval_ms, const bool& is_watched, void (RoomModel::*measure)()) {
    timer.setSingleShot(true);
    timer.setInterval(interval_ms);
    connect(&timer, &QTimer::timeout, this, measure);
    return [&timer, &is_watched] {
      if (is_watched && !timer.isActive()) timer.start();
    };
  };
  const auto table_is_outdated = throttle(table_timer_, 300, is_table_watched_, &RoomModel::measure_table);
  connect(&models.baker, &Baker::bake_changed, this, table_is_outdated);
  connect(&models.design, &DesignModel::changed, this, table_is_outdated);
  const auto shares_are_outdated = throttle(shares_timer_, 200, are_shares_watched_, &RoomModel::measure_shares);
  connect(&models.hearing, &HearingModel::changed, this, shares_are_outdated);
  connect(&models.poses, &PoseModel::changed, this, shares_are_outdated);
}

bool RoomModel::is_up_to_date() const {
  return !models_.level.is_loading() && !finder_.is_busy() && !table_worker_.is_busy() && !shares_worker_.is_busy() &&
         !table_timer_.isActive();
}

void RoomModel::find() {
  const std::shared_ptr<const LoadedLevel>& loaded = models_.level.loaded();
  if (!loaded) return;
  finder_.submit(
      [this, loaded](const std::stop_token& /*stop*/) { return [this, map = loaded->scene.rooms()] { take(map); }; });
}

void RoomModel::take(std::shared_ptr<const RoomMap> map) {
  if (map != table_.map) {
    table_worker_.cancel();
    shares_worker_.cancel();
    std::vector<uint32_t> chosen;
    for (const uint32_t old : chosen_rooms_) {
      const uint32_t room = map ? map->room_at(table_.map->rooms[old].center) : no_room;
      if (room != no_room && std::ranges::count(chosen, room) == 0) chosen.push_back(room);
    }
    chosen_rooms_ = chosen;
    chosen_openings_.clear();
    shares_.clear();
    const size_t count = map ? map->rooms.size() : 0;
    table_ = {std::move(map), decltype(table_.materials)(count), decltype(table_.acoustics)(count)};
    if (table_.map) models_.messages.warn_of(lost_room_edits(models_.document.project(), *table_.map));
    models_.design.set_rooms(table_.map);
    Q_EMIT changed();
    Q_EMIT choice_changed();
  }
  measure_table();
  measure_shares();
}

void RoomModel::measure_table() {
  const std::optional<Bake>& bake = models_.baker.working();
  const std::shared_ptr<const LoadedLevel>& loaded = models_.level.loaded();
  if (!is_table_watched_ || !map() || !bake || !loaded) return;
  Listening listening = models_.design.listening();
  listening.mode = ListeningMode::designed;
  table_worker_.submit([this, map = map(), bake = *bake, loaded, listening,
                        project = models_.document.project()](const std::stop_token& /*stop*/) {
    return [this, table = RoomTable{map, find_room_materials(*map, *loaded->scene.level, project),
                                    measure_rooms(*map, bake, listening)}] {
      table_ = table;
      Q_EMIT changed();
    };
  });
}

void RoomModel::measure_shares() {
  const std::optional<Bake>& bake = models_.baker.working();
  const std::optional<size_t> source = models_.poses.focused_source();
  if (!are_shares_watched_ || !map() || !bake || !source) {
    shares_worker_.cancel();
    if (!std::exchange(shares_, {}).empty()) Q_EMIT changed();
    return;
  }
  shares_worker_.submit([this, map = map(), bake = *bake, listening = models_.hearing.listening(),
                         sound = models_.hearing.emission_of(*source)](const std::stop_token& /*stop*/) {
    return [this, shares = opening_shares(*map, bake, listening, sound.source, sound.listener)] {
      if (std::exchange(shares_, shares) != shares) Q_EMIT changed();
    };
  });
}

void RoomModel::watch_table(bool is_watched) {
  is_table_watched_ = is_watched;
  measure_table();
  Q_EMIT changed();
}

void RoomModel::watch_shares(bool is_watched) {
  are_shares_watched_ = is_watched;
  measure_shares();
  Q_EMIT changed();
}

void RoomModel::choose_rooms(std::vector<uint32_t> rooms) {
  chosen_rooms_ = std::move(rooms);
  Q_EMIT choice_changed();
}

void RoomModel::choose_openings(std::vector<size_t> openings) {
  chosen_openings_ = std::move(openings);
  Q_EMIT choice_changed();
}

}  // namespace earshot
