#include "widgets/panels/mix/reverb_panel.h"

namespace earshot {

ReverbPanel::ReverbPanel(const Models& models)
    : models_(models),
      name_(default_reverb_set),
      form_(
          details_, models.document, [this] { return std::optional(set().rows[slot_.row][slot_.place]); },
          [this](Project& project) -> ReverbSlot& { return own_slot(project); }),
      matrix_(new ReverbMatrix(
          [this](ReverbMatrix::Slot slot) {
            slot_ = slot;
            refresh();
          },
          [this](ReverbMatrix::Slot slot, const std::filesystem::path& file) {
            slot_ = slot;
            set_response(file);
          })) {
  matrix_->setObjectName("reverb matrix");
  plot_->setObjectName("response plot");
  add_slot_rows();
  QWidget* body = make_row({details_, plot_});
  details_->setFixedWidth(13 * layout_line_px(*this));
  lay_out_column(this, {make_head(), matrix_, body}, 2);

  connect(&models.document, &Document::replaced, this, [this] { show_set(models_.document.shown().mixer.reverb_set); });
  connect(&models.document, &Document::changed, this, &ReverbPanel::refresh);
  connect(&models.mix, &MixModel::metered, this, &ReverbPanel::show_sends);
  connect(&models.mix, &MixModel::responses_changed, plot_, &ResponsePlot::read_again);
  refresh();
}

ReverbSet ReverbPanel::set() const {
  return reverb_set_named(all_entries(models_.document.shown(), &Tuning::reverb_sets), name_);
}

QWidget* ReverbPanel::make_head() {
  names_ = new NameChoice("", "The reverb set that is shown", [this](const std::string& name) { show_set(name); });
  names_->setMinimumContentsLength(10);
  QPushButton* set_menu = make_menu_button(
      "Set", "Copy this reverb set under a new name, or rename or remove the set", [this](QMenu& menu) {
        const auto add = [this](Project& project, const std::string& name) {
          return add_entry(project, &Tuning::reverb_sets, name, set());
        };
        fill_entry_menu(menu, models_.document, models_.messages, &Tuning::reverb_sets, name_,
                        {"reverb set", add, rename_reverb_set, remove_reverb_set,
                         [this](const std::string& name) { show_set(name); }});
      });
  QPushButton* slot_menu =
      make_menu_button("Slot", "Add or remove a reverb slot", [this](QMenu& menu) { fill_slot_menu(menu); });
  use_ = make_button("", "The project's reverb set is used wherever no override volume sets another", [this] {
    models_.document.edit("Use reverb set", [&](Project& project) { project.mixer.reverb_set = name_; });
  });
  split_ = make_switch("Split early/late",
                       "Split each slot into two reverb buses: the first 200 ms (blue), which follow the early decay "
                       "time, and the late tail (green)",
                       [this](bool on) {
                         models_.document.edit("Split early reflections", [&](Project& project) {
                           own_reverb_set(project, name_).split_early = on;
                         });
                       });
  names_->setObjectName("reverb sets");
  set_menu->setObjectName("reverb set menu");
  slot_menu->setObjectName("slot menu");
  use_->setObjectName("use reverb set");
  QWidget* head = make_row({set_menu, names_, use_, slot_menu, split_});
  static_cast<QBoxLayout*>(head->layout())->addStretch();
  return head;
}

void ReverbPanel::add_slot_rows() {
  auto* decay = new NumberField(
      {"s", min_slot_decay_s, max_slot_decay_s, 2, 0.01, {}},
      "The slot's decay time at 500 Hz, which must stay between the decay times of the neighbouring slots");
  decay->setObjectName("slot decay");
  decay->edit_with(models_.document, "Set slot's decay", [this](Project& project, float decay_s) {
    set_slot_decay(own_reverb_set(project, name_).rows[slot_.row], slot_.place, decay_s);
  });
  form_.add_row("Decay time", decay, [this, decay] {
    decay->show_value(set().rows[slot_.row][slot_.place].decay_s);
    return true;
  });
  QPushButton* response =
      make_menu_button("", "The slot's impulse response. A recorded response is calibrated to the slot's decay time",
                       [this](QMenu& menu) {
                         menu.addAction("Recording…", [this] {
                           for (const auto& file : ask_for_sounds(this, false)) set_response(file);
                         });
                         menu.addAction("Generated", [this] { set_response({}); });
                       });
  response->setObjectName("slot response");
  response->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  form_.add_row("Response", response, [this, response] {
    const std::filesystem::path file = set().rows[slot_.row][slot_.place].response;
    response->setText(file.empty()
                          ? "Generated"
                          : fontMetrics().elidedText(path_to_qt(file.stem()), Qt::ElideRight, 90).replace('&', "&&"));
    return true;
  });
  form_.switch_row("Keep spectrum",
                   "Keep the recording's spectrum. If unticked, the spectrum is flattened so that all slots are "
                   "equally loud for any sound",
                   [](ReverbSlot& slot) { return slot.response.empty() ? nullptr : &slot.keep_tone; });
  QLabel* remark = make_label("", "warning");
  form_.add_row("", remark, [this, remark] {
    remark->setText(library_remark(models_.document.shown(), &Tuning::reverb_sets, name_));
    return !remark->text().isEmpty();
  });
}

void ReverbPanel::fill_slot_menu(QMenu& menu) {
  const auto add = [this](size_t row) {
    ReverbMatrix::Slot added{row};
    if (!try_edit(models_.document, models_.messages, "Add slot", [&](Project& project) {
          added.place = add_reverb_slot(own_reverb_set(project, name_).rows[row], slot_.place);
        }))
      return;
    slot_ = added;
    refresh();
  };
  menu.addAction("Add Slot After Selected", [this, add] { add(slot_.row); });
  if (set().rows[1].empty()) menu.addAction("Add Outdoor Slot", [add] { add(1); });
  menu.addAction("Remove",
                 [this] {
                   models_.document.edit("Remove slot", [&](Project& project) {
                     std::vector<ReverbSlot>& row = own_reverb_set(project, name_).rows[slot_.row];
                     row.erase(row.begin() + slot_.place);
                   });
                 })
      ->setEnabled(slot_.row == 1 || set().rows[0].size() > 1);
  menu.addAction("Use This Response for the Whole Row", [this] {
    models_.document.edit("Set responses", [&](Project& project) {
      const ReverbSlot chosen = own_slot(project);
      for (ReverbSlot& slot : own_reverb_set(project, name_).rows[slot_.row]) {
        slot.response = chosen.response;
        slot.keep_tone = chosen.keep_tone;
      }
    });
  });
}

void ReverbPanel::set_response(const std::filesystem::path& file) {
  models_.document.edit("Set response", [&](Project& project) { own_slot(project).response = file; });
  refresh();
}

void ReverbPanel::show_set(const std::string& name) {
  name_ = name;
  refresh();
}

void ReverbPanel::show_sends() {
  if (models_.mix.is_making_reverbs()) return;
  const Design& design = *models_.design.listening().design;
  matrix_->show_sends(design.reverb().buses(), models_.mix.levels().reverb_sends,
                      std::ranges::find(design.reverb_sets(), name_) - design.reverb_sets().begin());
}

void ReverbPanel::refresh() {
  const Project& project = models_.document.shown();
  const std::vector<std::string> names = reverb_set_names(project);
  if (std::ranges::count(names, name_) == 0) name_ = default_reverb_set;
  const ReverbSet shown = set();
  if (shown.rows[slot_.row].empty()) slot_.row = 0;
  slot_.place = std::min(slot_.place, shown.rows[slot_.row].size() - 1);

  names_->show_names(names, name_);
  use_->setEnabled(project.mixer.reverb_set != name_);
  use_->setText(use_->isEnabled() ? "Use for the Project" : "In Use");
  split_->setChecked(shown.split_early);
  matrix_->show_set(shown, slot_);
  plot_->show_slot(shown.rows[slot_.row][slot_.place], slot_.row == 1, slot_.place);
  form_.refresh();
}

}  // namespace earshot
