#include "widgets/panels/mix/cues_panel.h"

#include <QDropEvent>

namespace earshot {
namespace {

constexpr Names<LayerRole, 6> role_titles{{"Always", "Close", "Far", "Mechanical", "Indoor tail", "Outdoor tail"}};

bool has_layer(const Cue& cue, LayerRole role) {
  return std::ranges::count(cue.layers, role, &CueLayer::role) > 0;
}

}  // namespace

CuesPanel::CuesPanel(const Models& models)
    : models_(models),
      form_(
          details_, models.document, [this] { return cue() != nullptr ? std::optional(*cue()) : std::nullopt; },
          [this](Project& project) -> Cue& { return own_entry(project, &Tuning::cues, name_); }),
      layers_(make_table("layers", {"Layers (each plays one of its files)", "Gain"})) {
  setAcceptDrops(true);
  layers_->setItemsExpandable(false);
  add_layer_rows();
  add_cue_rows();
  QWidget* details = scrolled(details_);
  QWidget* body = make_row({layers_, details});
  details->setFixedWidth(18 * layout_line_px(*this));
  lay_out_column(this, {make_head(), body}, 1);

  connect(layers_, &QTreeWidget::currentItemChanged, this, &CuesPanel::refresh);
  connect(&models.document, &Document::changed, this, &CuesPanel::refresh);
  connect(&models.sounds, &SoundBankModel::changed, this, &CuesPanel::refresh);
  connect(&models.document, &Document::selection_changed, this, [this] {
    const Source* source = sole_selected(models_.document, models_.document.shown().sources);
    if (source != nullptr && !source->cue.empty()) show_cue(source->cue);
  });
  refresh();
}

QWidget* CuesPanel::make_head() {
  names_ = new NameChoice("", "The cue that is shown", [this](const std::string& name) { show_cue(name); });
  names_->setMinimumContentsLength(14);
  QPushButton* menu = make_menu_button("Cue", "Add, rename or remove a cue", [this](QMenu& items) {
    const auto add = [](Project& project, const std::string& name) {
      return add_entry(project, &Tuning::cues, name, {});
    };
    fill_entry_menu(items, models_.document, models_.messages, &Tuning::cues, name_,
                    {"cue", add, rename_cue, remove_cue, [this](const std::string& name) { show_cue(name); }});
  });
  QPushButton* add_menu =
      make_menu_button("Add", "Add sound files, or drop them here", [this](QMenu& items) { fill_add_menu(items); });
  remove_ = make_button("Remove", "Remove the selected file or layer from the cue", [this] { remove_chosen(); });
  play_ = make_button("Play", "Play the cue once, at the selected source or in front of the listener",
                      [this] { models_.voices.fire(name_); });
  names_->setObjectName("cues");
  menu->setObjectName("cue menu");
  add_menu->setObjectName("add to cue");
  remove_->setObjectName("remove from cue");
  play_->setObjectName("play cue");
  QWidget* head = make_row({menu, names_, add_menu, remove_, play_});
  static_cast<QBoxLayout*>(head->layout())->addStretch();
  return head;
}

void CuesPanel::add_layer_rows() {
  form_.add_row("",
                make_label("A cue plays layers together, and each layer picks one of its sound files at random. Create "
                           "a cue with Cue > New, then assign it to a source in the Inspector.",
                           "hint"),
                [this] { return cue() == nullptr; });
  QLabel* remark = make_label("", "warning");
  form_.add_row("", remark, [this, remark] {
    remark->setText(library_remark(models_.document.shown(), &Tuning::cues, name_));
    return !remark->text().isEmpty();
  });
  QComboBox* role = make_choice(
      capitalized(role_titles),
      "The role decides at which distances, or whether indoors or outdoors, the selected layer is heard",
      [this](int index) {
        models_.document.edit("Set layer's role", [&](Project& project) {
          if (const auto place = chosen())
            own_entry(project, &Tuning::cues, name_).layers[place->layer].role = static_cast<LayerRole>(index);
        });
      });
  form_.add_row("Layer role", role, [this, role] {
    const auto place = chosen();
    if (place) role->setCurrentIndex(static_cast<int>(cue()->layers[place->layer].role));
    return place.has_value();
  });
  form_.number_row("Layer gain", {"dB", silence_db, 60, 1, 0.1, 0}, "The gain of the selected layer",
                   [this](Cue& shown) {
                     const auto place = chosen();
                     return place ? &shown.layers[place->layer].gain_db : nullptr;
                   });
}

void CuesPanel::add_cue_rows() {
  const Cue usual;
  const auto metres = [](float usual_m) { return NumberRange{"m", 0, max_coordinate_m, 1, 0.1, usual_m}; };
  const auto with_layers = [](float Cue::*value, LayerRole one, LayerRole other) {
    return [=](Cue& shown) { return has_layer(shown, one) || has_layer(shown, other) ? &(shown.*value) : nullptr; };
  };
  form_.number_row("Cue gain", {"dB", silence_db, 60, 1, 0.1, 0}, "The gain of the whole cue", &Cue::gain_db);
  form_.number_row("Random gain", {"dB", 0, 24, 1, 0.05, 0},
                   "Each time the cue plays, its gain varies up or down by at most this much", &Cue::random_gain_db);
  form_.number_row("Random pitch", {"st", 0, 12, 2, 0.02, 0},
                   "Each time the cue plays, its pitch varies up or down by at most this many semitones",
                   &Cue::random_pitch_semitones);
  form_.number_row("Crossfade start", metres(usual.close_m),
                   "The distance at which the Close layers start to crossfade into the Far layers",
                   with_layers(&Cue::close_m, LayerRole::close, LayerRole::far));
  form_.number_row("Crossfade end", metres(usual.far_m),
                   "The distance at which the Far layers have fully replaced the Close layers",
                   with_layers(&Cue::far_m, LayerRole::close, LayerRole::far));
  form_.number_row("Mechanical range", metres(usual.mechanical_m),
                   "Mechanical layers start to fade at half this distance, and are silent beyond this distance",
                   with_layers(&Cue::mechanical_m, LayerRole::mechanical, LayerRole::mechanical));
  form_.name_row(
      "Bus", "master", "The bus that the cue is routed to, unless the source sets its own bus",
      [this] { return buses_below_master(models_.mix.buses()); }, &Cue::bus);
  form_.number_row(
      "Cue priority", {"", -max_priority, max_priority, 0, 0.1, 0},
      "When a voice limit is reached, higher priorities keep playing. At equal priority, louder voices keep playing",
      &Cue::priority);
  form_.number_row("Instance limit", {"", 0, max_voice_count, 0, 0.1, 0},
                   "The maximum number of instances of this cue that play at once. 0 means no limit",
                   &Cue::max_playbacks);
  form_.number_row("Cluster limit", {"", 0, max_voice_count, 0, 0.1, 0},
                   "The maximum number of instances of this cue within the cluster radius, so that each cluster of "
                   "sources keeps some voices. 0 means no limit",
                   &Cue::max_in_radius);
  form_.number_row("Cluster radius", metres(usual.radius_m),
                   "The radius within which instances count toward the cluster limit",
                   [](Cue& shown) { return shown.max_in_radius > 0 ? &shown.radius_m : nullptr; });
  form_.switch_row("Travel delay",
                   "Delay the sound by its travel time. The pitch bends as the distance changes (Doppler effect)",
                   &Cue::travel_delay);
}

std::optional<CuesPanel::Place> CuesPanel::chosen() const {
  QTreeWidgetItem* item = layers_->currentItem();
  if (item == nullptr || cue() == nullptr) return std::nullopt;
  QTreeWidgetItem* parent = item->parent();
  Place place{static_cast<size_t>(layers_->indexOfTopLevelItem(parent != nullptr ? parent : item))};
  if (parent != nullptr) place.file = parent->indexOfChild(item);
  return place.layer < cue()->layers.size() ? std::optional(place) : std::nullopt;
}

void CuesPanel::fill_add_menu(QMenu& menu) {
  menu.addAction("Files…", [this] { add_files(ask_for_sounds(this, true), std::nullopt); });
  menu.addSection("Files as a new layer");
  for (const LayerRole role : role_titles.all()) {
    menu.addAction(to_qt(role_titles.of(role)) + "…", [this, role] { add_files(ask_for_sounds(this, true), role); });
  }
}

void CuesPanel::add_files(const std::vector<std::filesystem::path>& files, std::optional<LayerRole> new_layer) {
  if (files.empty()) return;
  const auto place = chosen();
  std::string name = name_;
  models_.document.edit("Add sounds to cue", [&](Project& project) {
    if (cue() == nullptr) name = add_entry(project, &Tuning::cues, path_to_utf8(files.front().stem()), {});
    std::vector<CueLayer>& layers = own_entry(project, &Tuning::cues, name).layers;
    if (new_layer || layers.empty()) layers.push_back({new_layer.value_or(LayerRole::always)});
    CueLayer& layer = place && !new_layer ? layers[place->layer] : layers.back();
    for (const std::filesystem::path& file : files) {
      if (std::ranges::count(layer.files, file) == 0) layer.files.push_back(file);
    }
  });
  show_cue(name);
}

void CuesPanel::remove_chosen() {
  const auto place = chosen();
  if (!place) return;
  models_.document.edit("Remove from cue", [&](Project& project) {
    std::vector<CueLayer>& layers = own_entry(project, &Tuning::cues, name_).layers;
    std::vector<std::filesystem::path>& files = layers[place->layer].files;
    if (place->file) {
      files.erase(files.begin() + *place->file);
    } else {
      layers.erase(layers.begin() + place->layer);
    }
  });
}

void CuesPanel::dragEnterEvent(QDragEnterEvent* event) {
  if (!sounds_in(*event->mimeData()).empty()) event->acceptProposedAction();
}

void CuesPanel::dropEvent(QDropEvent* event) {
  event->acceptProposedAction();
  add_files(sounds_in(*event->mimeData()), std::nullopt);
}

void CuesPanel::show_cue(const std::string& name) {
  name_ = name;
  refresh();
}

void CuesPanel::show_layers() {
  const QSignalBlocker quiet(layers_);
  const SoundBank& sounds = models_.sounds.bank();
  set_row_count(*layers_, cue() != nullptr ? cue()->layers.size() : 0);
  for (int row = 0; row < layers_->topLevelItemCount(); ++row) {
    const CueLayer& layer = cue()->layers[row];
    QTreeWidgetItem* item = layers_->topLevelItem(row);
    item->setText(0, to_qt(role_titles.of(layer.role)));
    item->setText(1, QString("%1 dB").arg(layer.gain_db, 0, 'f', 1));
    while (item->childCount() > std::ssize(layer.files)) delete item->child(item->childCount() - 1);
    for (int number = 0; number < std::ssize(layer.files); ++number) {
      const std::filesystem::path& file = layer.files[number];
      QTreeWidgetItem* child = number < item->childCount() ? item->child(number) : new QTreeWidgetItem(item);
      child->setText(
          0, path_to_qt(file.filename()) + (sounds.contains(file) && !sounds.at(file) ? " (cannot be read)" : ""));
      child->setToolTip(0, as_tooltip(path_to_qt(file)));
    }
    item->setExpanded(true);
  }
}

void CuesPanel::refresh() {
  const std::vector<std::string> names = names_in(all_entries(models_.document.shown(), &Tuning::cues));
  if (cue() == nullptr) name_ = names.empty() ? "" : names.front();
  names_->show_names(names, name_);
  names_->setEnabled(cue() != nullptr);
  show_layers();

  remove_->setEnabled(chosen().has_value());
  play_->setEnabled(cue() != nullptr && !cue()->layers.empty());
  form_.refresh();
}

}  // namespace earshot
