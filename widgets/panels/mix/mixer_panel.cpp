#include "widgets/panels/mix/mixer_panel.h"

namespace earshot {

MixerPanel::MixerPanel(const Models& models)
    : models_(models),
      form_(
          details_, models.document,
          [this] {
            const Bus* bus = find_entry(models_.document.shown(), &Tuning::buses, bus_);
            return std::optional(bus != nullptr ? *bus : Bus());
          },
          [this](Project& project) -> Bus& { return own_entry(project, &Tuning::buses, bus_); }) {
  auto* strips = new QWidget;
  strip_row_ = new QHBoxLayout(strips);
  strip_row_->setContentsMargins(0, 0, 0, 0);
  strip_row_->setSpacing(2);
  strip_row_->addStretch();
  add_bus_rows();
  QWidget* details = scrolled(details_);
  QWidget* body = make_row({scrolled(strips), details});
  details->setFixedWidth(16 * layout_line_px(*this));
  lay_out_column(this, {make_head(), body}, 1);

  connect(&models.document, &Document::changed, this, &MixerPanel::refresh);
  connect(&models.mix, &MixModel::buses_changed, this, &MixerPanel::refresh);
  connect(&models.design, &DesignModel::changed, this, &MixerPanel::refresh);
  connect(&models.mix, &MixModel::metered, this, [this] { std::ranges::for_each(strips_, &BusStrip::show_levels); });
  refresh();
}

QWidget* MixerPanel::make_head() {
  QPushButton* bus_menu =
      make_menu_button("Bus", "Add a child bus to the selected bus, or rename or remove the selected bus",
                       [this](QMenu& menu) { fill_bus_menu(menu); });
  QPushButton* snapshot_menu = make_menu_button("Snapshot", "Add, rename or remove a snapshot",
                                                [this](QMenu& menu) { fill_snapshot_menu(menu); });
  snapshots_ = new NameChoice("Faders: the base mix",
                              "What the faders edit: the base mix, or a snapshot's offsets from the base mix",
                              [this](const std::string& name) { choose_snapshot(name); });
  state_ = new NameChoice("No state", "The game state that fades this snapshot in and out",
                          [this](const std::string& state) {
                            models_.document.edit("Set snapshot's state", [&](Project& project) {
                              own_entry(project, &Tuning::snapshots, snapshot_).state = state;
                            });
                          });
  state_on_ = make_switch("On", "Switch the game state on to audition the snapshot", [this](bool on) {
    models_.design.switch_state(find_entry(models_.document.shown(), &Tuning::snapshots, snapshot_)->state, on);
  });
  snapshots_->setMinimumContentsLength(16);
  bus_menu->setObjectName("bus menu");
  snapshot_menu->setObjectName("snapshot menu");
  snapshots_->setObjectName("snapshots");
  state_->setObjectName("snapshot state");
  state_on_->setObjectName("snapshot on");
  QWidget* head = make_row({bus_menu, snapshot_menu, snapshots_, state_label_, state_, state_on_});
  static_cast<QBoxLayout*>(head->layout())->addStretch();
  return head;
}

void MixerPanel::add_bus_rows() {
  QLabel* title = make_label("", "heading");
  form_.add_row("", title, [this, title] {
    title->setText(to_qt(bus_));
    return true;
  });
  QLabel* remark = make_label("", "warning");
  form_.add_row("", remark, [this, remark] {
    remark->setText(library_remark(models_.document.shown(), &Tuning::buses, bus_));
    return !remark->text().isEmpty();
  });
  const auto outside_it = [this] {
    std::vector<std::string> names = buses_below_master(models_.mix.buses());
    const Buses buses = all_entries(models_.document.shown(), &Tuning::buses);
    std::erase_if(names, [&](const std::string& name) { return is_within_bus(buses, name, bus_); });
    return names;
  };
  form_.name_row("Output bus", "master", "The parent bus that this bus is routed to", outside_it,
                 [this](Bus& bus) { return bus_ != master_bus ? &bus.parent : nullptr; });
  form_.name_row("Ducked by", "None", "The sidechain bus, whose signal ducks this bus", outside_it, [this](Bus& bus) {
    return bus_ != master_bus || !bus.ducking.by.empty() ? &bus.ducking.by : nullptr;
  });
  const auto add = [this](const QString& label, NumberRange range, const QString& tip, float Ducking::*value) {
    range.default_value = Ducking().*value;
    form_.number_row(label, range, tip,
                     [value](Bus& bus) { return bus.ducking.by.empty() ? nullptr : &(bus.ducking.*value); });
  };
  add("Duck gain", {"dB", silence_db, 0, 1, 0.1}, "The gain that is applied to this bus at full ducking",
      &Ducking::gain_db);
  add("Threshold", {"dB", -100, 0, 1, 0.2},
      "The sidechain bus's level at which ducking starts. Ducking reaches full depth 6 dB above this level",
      &Ducking::threshold_db);
  add("Attack", {"s", 0, 60, 2, 0.005}, "The time that this bus takes to duck", &Ducking::attack_s);
  add("Release", {"s", 0, 60, 2, 0.01}, "The time that this bus takes to recover from ducking", &Ducking::release_s);
  form_.add_row("", make_label("Click a bus's name to edit its routing and ducking.", "hint"),
                [this] { return bus_ == master_bus; });
}

void MixerPanel::fill_bus_menu(QMenu& menu) {
  const auto add = [this](Project& project, const std::string& name) { return add_bus(project, name, bus_); };
  fill_entry_menu(menu, models_.document, models_.messages, &Tuning::buses, bus_,
                  {"bus", add, rename_bus, remove_bus, [this](const std::string& name) { choose_bus(name); }});
}

void MixerPanel::fill_snapshot_menu(QMenu& menu) {
  // A new snapshot is tied to a game state of the same name, so that the user can audition the snapshot at once.
  const auto add = [](Project& project, const std::string& name) {
    if (!is_taken(project, &Tuning::states, name)) add_state(project, name);
    return add_entry(project, &Tuning::snapshots, name, {name});
  };
  const auto rename = [](Project& project, const std::string& from, const std::string& to) {
    rename_entry(project, &Tuning::snapshots, from, to);
  };
  const auto remove = [](Project& project, const std::string& name) { project.tuning.snapshots.erase(name); };
  fill_entry_menu(menu, models_.document, models_.messages, &Tuning::snapshots, snapshot_,
                  {"snapshot", add, rename, remove, [this](const std::string& name) { choose_snapshot(name); }});
}

void MixerPanel::choose_bus(const std::string& name) {
  bus_ = name;
  refresh();
}

void MixerPanel::choose_snapshot(const std::string& name) {
  snapshot_ = name;
  refresh();
}

void MixerPanel::refresh() {
  const Project& project = models_.document.shown();
  const BusPlan& plan = models_.mix.buses();
  const Snapshot* snapshot = find_entry(project, &Tuning::snapshots, snapshot_);
  if (snapshot == nullptr) snapshot_.clear();
  bus_ = plan.names[plan.number_of(bus_)];

  for (; strips_.size() > plan.names.size(); strips_.pop_back()) delete strips_.back();
  while (strips_.size() < plan.names.size()) {
    strips_.push_back(new BusStrip({models_.document, models_.output, models_.mix},
                                   [this](const std::string& name) { choose_bus(name); }));
    strip_row_->insertWidget(static_cast<int>(strips_.size()) - 1, strips_.back());
  }
  for (size_t number = 0; number < strips_.size(); ++number)
    strips_[number]->show_bus(number, snapshot_, plan.names[number] == bus_);

  snapshots_->show_names(names_in(all_entries(project, &Tuning::snapshots)), snapshot_);
  state_label_->setVisible(snapshot != nullptr);
  state_->setVisible(snapshot != nullptr);
  state_on_->setVisible(snapshot != nullptr && !snapshot->state.empty());
  if (snapshot != nullptr) {
    state_->show_names(names_in(models_.design.current().states()), snapshot->state);
    state_on_->setChecked(models_.design.state(snapshot->state).is_on);
  }
  form_.refresh();
}

}  // namespace earshot
