#include "widgets/panels/inspector.h"

#include <fmt/format.h>

#include "widgets/window/prompts.h"

namespace earshot {
namespace {

/// Calls `visit` with each selected listener and source that it accepts. A path's point selects its object.
template <typename AnyProject, typename Visit>
void for_each_selected(AnyProject& project, const Selection& selection, const Visit& visit) {
  for_each_placed(project, [&](auto& object) {
    if constexpr (std::is_invocable_v<Visit, decltype(object)>) {
      if (std::ranges::count(selection, object.id, &Selected::id) > 0) visit(object);
    }
  });
}

/// Pointers to one property of each selected object that has it.
template <typename Value, typename ValueIn>
std::vector<Value*> properties_in(Project& project, const Selection& selection, const ValueIn& value_in) {
  std::vector<Value*> values;
  for_each_selected(project, selection, [&](auto& object) {
    if constexpr (std::is_invocable_v<ValueIn, decltype(object)>) {
      if (Value* value = value_in(object)) values.push_back(value);
    }
  });
  return values;
}

template <typename Value, typename ValueIn>
std::vector<Value> selected_values(const Document& document, const ValueIn& value_in) {
  // A copy of the selection, so that one accessor serves both to read and to write.
  Project chosen;
  for_each_selected(document.project(), document.selection(),
                    [&](const Listener& one) { chosen.listeners.push_back(one); });
  for_each_selected(document.project(), document.selection(),
                    [&](const Source& one) { chosen.sources.push_back(one); });
  std::vector<Value> values;
  for (const Value* value : properties_in<Value>(chosen, document.selection(), value_in)) values.push_back(*value);
  return values;
}

template <typename Value, typename ValueIn>
void set_selected(Document& document, const QString& step_name, const ValueIn& value_in, const Value& value) {
  document.edit(step_name, [&](Project& project) {
    for (Value* property : properties_in<Value>(project, document.selection(), value_in)) *property = value;
  });
}

/// Nothing if they differ, or there are none.
template <typename Value>
std::optional<Value> shared_value(const std::vector<Value>& values) {
  if (values.empty() || std::ranges::count(values, values.front()) != std::ssize(values)) return std::nullopt;
  return values.front();
}

/// The one selected object among `objects`, or null.
template <typename Objects>
auto* sole_selected(const Document& document, Objects& objects) {
  return document.selection().size() == 1 ? find_object(objects, document.selection().front().id) : nullptr;
}

QCheckBox* make_switch(const QString& text, const QString& tip, const std::function<void(bool)>& set) {
  auto* box = new QCheckBox(text);
  box->setToolTip(tip);
  QObject::connect(box, &QCheckBox::clicked, box, set);
  return box;
}

/// Says whether there is anything to show.
bool show_switch(QCheckBox* box, const std::vector<bool>& values) {
  const std::optional<bool> value = shared_value(values);
  box->setCheckState(value.value_or(false) ? Qt::Checked : Qt::Unchecked);
  if (!value) box->setCheckState(Qt::PartiallyChecked);
  box->setTristate(!value);
  return !values.empty();
}

QPushButton* make_file_button(const std::function<void()>& choose) {
  QPushButton* button = make_button("", "", choose);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return button;
}

void show_file(QPushButton* button, const std::filesystem::path& file) {
  const QString name = file.empty() ? "Choose…" : path_to_qt(file.filename());
  button->setText(button->fontMetrics().elidedText(name, Qt::ElideMiddle, 170).replace('&', "&&"));
  button->setToolTip(as_tooltip("Click to choose another file than " + path_to_qt(file)));
}

std::string describe_hearing(const Hearing& heard) {
  const Status status = heard.answer.status;
  if (status == Status::unreachable) return "Nothing: no air joins it to the listener.";
  if (status == Status::no_probe) return "The listener has no probe in sight.";
  if (status == Status::not_baked) return "The probes around the listener are not baked yet.";
  const Mix& mix = heard.mix;
  return fmt::format(
      "Dry {:.1f} dB, wet {:.1f} dB\nDecay {:.2f} s, outdoorness {:.2f}\nLow-pass {:.1f} kHz\n{:.1f} m away, {:.1f} m "
      "by air{}",
      mix.dry_db, mix.wet_db, mix.decay_s, mix.outdoorness, mix.lowpass_hz / 1000, heard.answer.straight_m,
      heard.answer.path_m(), status == Status::extrapolated ? "\nOutside what was simulated" : "");
}

}  // namespace

Inspector::Inspector(Session& session) : session_(session), document_(session.document), form_(make_form(this)) {
  add_row(
      "",
      make_label("Select a source, a listener or a mesh, in the viewport or the Outliner, to edit it here.", "hint"),
      [this] { return document_.selection().empty(); });
  add_name();
  add_position();
  add_listener_rows();
  add_source_rows();
  add_path_rows();
  add_mesh_rows();
  add_heard_rows();
  connect(&session.transport, &Transport::heard_changed, this, &Inspector::refresh);
  connect(&document_, &Document::selection_changed, this, &Inspector::refresh);
  refresh();
}

void Inspector::add_row(const QString& label, QWidget* widget, std::function<bool()> show) {
  if (label.isEmpty()) {
    form_->addRow(widget);
  } else {
    form_->addRow(label, widget);
  }
  rows_.emplace_back(widget, std::move(show));
}

void Inspector::refresh() {
  for (const auto& [widget, show] : rows_) {
    if (const bool applies = show(); applies != form_->isRowVisible(widget)) form_->setRowVisible(widget, applies);
  }
}

template <typename ValueIn>
NumberField* Inspector::add_number(const QString& label, const NumberRange& range, const QString& tip,
                                   ValueIn value_in) {
  auto* field = new NumberField(range, tip);
  field->edit_with(document_, "Set " + label.toLower(), [this, value_in](Project& project, float value) {
    for (float* property : properties_in<float>(project, document_.selection(), value_in)) *property = value;
  });
  add_row(label, field, [this, field, value_in] {
    const auto values = selected_values<float>(document_, value_in);
    field->show_value(shared_value(values));
    return !values.empty();
  });
  return field;
}

template <typename ValueIn>
void Inspector::add_switch(const QString& text, const QString& tip, ValueIn value_in) {
  QCheckBox* box =
      make_switch(text, tip, [this, text, value_in](bool on) { set_selected(document_, text, value_in, on); });
  add_row("", box, [this, box, value_in] { return show_switch(box, selected_values<bool>(document_, value_in)); });
}

void Inspector::add_name() {
  const auto name_in = [](auto& object) { return &object.name; };
  auto* name = new QLineEdit;
  name->setObjectName("name");
  // The selection can change before the field loses its focus, so it remembers whose name it shows.
  const auto owner = std::make_shared<Selection>();
  const auto commit = [this, name, name_in, owner] {
    if (!name->isModified()) return;
    name->setModified(false);
    document_.edit("Rename", [&](Project& project) {
      for (std::string* text : properties_in<std::string>(project, *owner, name_in)) *text = name->text().toStdString();
    });
  };
  connect(name, &QLineEdit::editingFinished, this, commit);
  connect(name, &QLineEdit::returnPressed, name, &QWidget::clearFocus);
  add_row("Name", name, [this, name, name_in, owner, commit] {
    if (*owner != document_.selection()) commit();
    *owner = document_.selection();
    const auto names = selected_values<std::string>(document_, name_in);
    const QString text = names.size() == 1 ? to_qt(names.front()) : "";
    if (!name->isModified() && name->text() != text) name->setText(text);
    return names.size() == 1;
  });
}

void Inspector::add_position() {
  const auto first_points = [this](const Project& project) {
    std::vector<std::pair<Selected, Vec3>> firsts;
    for (const Selected& selected : document_.selection()) {
      if (const auto points = selected_points(project, {selected}); !points.empty()) {
        firsts.emplace_back(selected, points.front());
      }
    }
    return firsts;
  };
  QLabel* point = make_label("", "hint");
  add_row("", point, [this, point] {
    const std::optional<size_t> number =
        document_.selection().size() == 1 ? document_.selection().front().point : std::nullopt;
    if (number) point->setText(QString("Point %1 of its path is selected.").arg(*number + 1));
    return number.has_value();
  });
  std::vector<NumberField*> fields;
  for (int axis = 0; axis < 3; ++axis) {
    const QChar letter("XYZ"[axis]);
    fields.push_back(new NumberField({"m", -max_coordinate_m, max_coordinate_m, 2, 0.02, 0},
                                     QString(letter) + "; Y is up. Type it, or drag sideways"));
    fields.back()->setObjectName(QString("position ") + letter);
    fields.back()->edit_with(document_, "Move", [first_points, axis](Project& project, float value) {
      for (const auto& [selected, first] : first_points(project)) {
        transform_selection(project, {selected}, {glm::mat3(value - first[axis])[axis]});
      }
    });
  }
  add_row("Position", make_row({fields.begin(), fields.end()}), [this, fields, first_points] {
    const auto firsts = first_points(document_.project());
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<float> values(firsts.size());
      std::ranges::transform(firsts, values.begin(), [&](const auto& first) { return first.second[axis]; });
      fields[axis]->show_value(shared_value(values));
    }
    return !firsts.empty();
  });
}

void Inspector::add_listener_rows() {
  add_number("Facing", {"°", -180, 180, 1, 0.5, 0}, "0° faces -Z; positive turns left",
             [](Listener& listener) { return listener.path ? nullptr : &listener.yaw_deg; });
  const auto selected = [this] { return sole_selected(document_, document_.project().listeners); };
  add_row("",
          make_button("Listen with this one", "Make it the active listener",
                      [this, selected] { session_.transport.set_listener(selected()->id); }),
          [this, selected] { return selected() != nullptr && selected() != session_.transport.listener(); });
}

void Inspector::add_source_rows() {
  const auto sound_in = [](Source& source) { return &source.sound; };
  QPushButton* sound = make_file_button([this, sound_in] {
    for (const auto& file : ask_for_sounds(this, false)) set_selected(document_, "Set sound", sound_in, file);
  });
  add_row("Sound", sound, [this, sound, sound_in] {
    const auto files = selected_values<std::filesystem::path>(document_, sound_in);
    show_file(sound, shared_value(files).value_or("mixed"));
    return !files.empty();
  });

  const auto category_in = [](Source& source) { return &source.category; };
  QComboBox* category =
      make_choice(capitalized(category_names), "Default muffles what is hidden; Physical passes the physics through",
                  [this, category_in](int index) {
                    set_selected(document_, "Set category", category_in,
                                 std::string(index > 0 ? category_names.names.at(index) : ""));
                  });
  add_row("Category", category, [this, category, category_in] {
    const auto names = selected_values<std::string>(document_, category_in);
    const std::string name = shared_value(names).value_or("mixed");
    const auto known = name.empty() ? Category::shipped_default : category_names.find(name);
    category->setPlaceholderText(to_qt(name));
    category->setCurrentIndex(known ? static_cast<int>(*known) : -1);
    return !names.empty();
  });

  add_number("Gain", {"dB", -200, 60, 1, 0.1, 0}, "The sound's level at 1 m", [](Source& source) {
    return &source.gain_db;
  })->setObjectName("gain");
  add_switch("Loop", "Play it again and again", [](Source& source) { return &source.loop; });

  const auto follow_in = [](Source& source) { return &source.follow; };
  QCheckBox* follows =
      make_switch("Follow the listener", "Like a companion, ahead and to the right", [this, follow_in](bool on) {
        set_selected(document_, "Follow the listener", follow_in, on ? std::optional(Vec3(1, 0, -2)) : std::nullopt);
      });
  add_row("", follows, [this, follows, follow_in] {
    std::vector<bool> values;
    for (const auto& offset : selected_values<std::optional<Vec3>>(document_, follow_in)) {
      values.push_back(offset.has_value());
    }
    return show_switch(follows, values);
  });
  for (const auto& [label, axis] : {std::pair("To the right", 0), {"Above", 1}, {"Behind", 2}}) {
    add_number(label, {"m", -50, 50, 2, 0.02, 0}, "From the listener's head. Negative is left, below or ahead.",
               [along = axis](Source& source) { return source.follow ? &(*source.follow)[along] : nullptr; });
  }
}

void Inspector::add_path_rows() {
  const auto path_in = [](auto& object) { return &object.path; };
  QPushButton* draw = make_button("Draw", "Click floors in the viewport to add points (P)",
                                  [this] { session_.set_tool(Tool::draw_path); });
  QPushButton* remove = make_button("Remove", "Leave it where its path starts", [this, path_in] {
    set_selected(document_, "Remove path", path_in, std::optional<Path>());
  });
  add_row("Path", make_row({draw, remove}), [this, remove, path_in] {
    const auto paths = selected_values<std::optional<Path>>(document_, path_in);
    remove->setEnabled(paths.size() == 1 && paths.front());
    return paths.size() == 1 && !selected_points(document_.project(), document_.selection()).empty();
  });
  add_number("Speed", {"m/s", 0, 1000, 1, 0.02, 1.4}, "Along the path",
             [](auto& object) { return path_in_use(object) ? &path_in_use(object)->speed_m_s : nullptr; });
  add_switch("Closed path", "Round and round, instead of there and back",
             [](auto& object) { return path_in_use(object) ? &path_in_use(object)->closed : nullptr; });
}

void Inspector::add_mesh_rows() {
  const auto mesh = [this] { return sole_selected(document_, document_.project().meshes); };
  QPushButton* file = make_file_button([this] {
    for (const auto& chosen : ask_for_files(this, "Choose the mesh", {FileKind::mesh}, false)) {
      document_.edit("Set mesh", [&](Project& project) { sole_selected(document_, project.meshes)->file = chosen; });
    }
  });
  add_row("File", file, [mesh, file] {
    if (mesh() != nullptr) show_file(file, mesh()->file);
    return mesh() != nullptr;
  });
  QLabel* size = make_label();
  add_row("Level", size, [this, mesh, size] {
    if (const auto place = session_.place()) {
      const Vec3 size_m = place->level->bounds().size();
      size->setText(to_qt(fmt::format("{:.1f} × {:.1f} m, {:.1f} m high\n{} triangles", size_m.x, size_m.z, size_m.y,
                                      place->level->mesh.triangles.size())));
    }
    return mesh() != nullptr && session_.place();
  });
  QCheckBox* own_unit =
      make_switch("Use the file's own unit", "Otherwise say how long one of its units is", [this](bool on) {
        document_.edit("Set unit", [&](Project& project) {
          sole_selected(document_, project.meshes)->unit_m = on ? std::nullopt : std::optional(1.0F);
        });
      });
  add_row("", own_unit, [mesh, own_unit] { return mesh() != nullptr && show_switch(own_unit, {!mesh()->unit_m}); });
  auto* unit = new NumberField({"m", 0.0001, max_unit_m, 4, 0.001, 1}, "How long one of the file's units is");
  own_unit->setObjectName("own unit");
  unit->setObjectName("mesh unit");
  unit->edit_with(document_, "Set unit", [this](Project& project, float unit_m) {
    if (MeshReference* chosen = sole_selected(document_, project.meshes)) chosen->unit_m = unit_m;
  });
  add_row("Unit", unit, [mesh, unit] {
    const std::optional<float> unit_m = mesh() != nullptr ? mesh()->unit_m : std::nullopt;
    unit->show_value(unit_m);
    return unit_m.has_value();
  });
  QComboBox* up = make_choice({"As the file says", "Y", "Z"}, "Which of the file's axes points up", [this](int index) {
    document_.edit("Set up axis", [&](Project& project) {
      sole_selected(document_, project.meshes)->up =
          index > 0 ? std::optional(static_cast<UpAxis>(index - 1)) : std::nullopt;
    });
  });
  add_row("Up axis", up, [mesh, up] {
    const std::optional<UpAxis> axis = mesh() != nullptr ? mesh()->up : std::nullopt;
    up->setCurrentIndex(axis ? 1 + static_cast<int>(*axis) : 0);
    return mesh() != nullptr;
  });
}

void Inspector::add_heard_rows() {
  QLabel* heard = make_label();
  add_row("Heard", heard, [this, heard] {
    const std::vector<Source>& sources = document_.project().sources;
    const Source* source = sole_selected(document_, sources);
    if (source == nullptr || sources.size() != session_.transport.hearings().size()) return false;
    heard->setText(to_qt(describe_hearing(session_.transport.hearings()[source - sources.data()])));
    return true;
  });
}

}  // namespace earshot
