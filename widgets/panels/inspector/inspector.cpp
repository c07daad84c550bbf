#include "widgets/panels/inspector/inspector.h"

#include <fmt/format.h>

#include <QTabBar>

#include "core/project/library.h"
#include "widgets/controls/prompts.h"
#include "widgets/panels/inspector/door_rows.h"
#include "widgets/panels/inspector/level_rows.h"
#include "widgets/panels/inspector/soundscape_rows.h"
#include "widgets/panels/inspector/voice_rows.h"
#include "widgets/panels/inspector/volume_rows.h"

namespace earshot {
namespace {

std::string describe_hearing(const Hearing& heard) {
  const Status status = heard.answer.status;
  if (heard.mix.direct_db() <= silence_db) {
    if (status == Status::unreachable) return "Silent: no path through the air connects the source to the listener.";
    if (status == Status::no_probe) return "The listener has no probe in sight.";
    if (status == Status::not_baked) return "The probes around the listener are not baked yet.";
  }
  std::string remark = status == Status::extrapolated ? "\nExtrapolated beyond the baked range" : "";
  if (status == Status::no_probe || status == Status::not_baked) remark = "\nNot baked here: using the fallback";
  if (heard.answer.doors.loss_db >= 0.05F)
    remark += fmt::format("\nDoor attenuation {:.1f} dB", heard.answer.doors.loss_db);
  const Mix& mix = heard.mix;
  if (mix.through_db > silence_db) remark += fmt::format("\nThrough walls {:.1f} dB", mix.through_db);
  return fmt::format(
      "Dry {:.1f} dB, wet {:.1f} dB\nDecay {:.2f} s, outdoorness {:.2f}\nLow-pass {:.1f} kHz\nDistance {:.1f} m, {}{}",
      mix.dry_db, mix.wet_db, mix.decay_s, mix.outdoorness, mix.single_band_lowpass_hz() / 1000,
      heard.answer.straight_m,
      heard.answer.has_no_path ? "no path" : fmt::format("path {:.1f} m", heard.answer.path_m()), remark);
}

}  // namespace

Inspector::Inspector(const InspectorModels& models)
    : models_(models), document_(models.document), form_(this, document_) {
  form_.add_row("", make_label("Select something in the viewport or the Outliner to edit it here.", "hint"),
                [this] { return document_.selection().empty(); });
  form_.add_text("Name", "Rename", [](auto& object) -> decltype(&object.name) { return &object.name; })
      ->setObjectName("name");
  add_position();
  add_heard_rows();
  add_listener_rows();
  add_source_rows();
  add_path_rows();
  add_level_rows(form_, models_);
  add_volume_rows(form_, models_);
  add_door_rows(form_, models_);
  add_soundscape_rows(form_, models_);
  // The heard values are shown only for a single object, so only then does the form refresh on every hearing update.
  // With thousands of objects selected that would be too slow, so a multiple selection refreshes only when the document
  // or the selection changes.
  const auto refresh_for = [this](bool are_several) {
    return [this, are_several] {
      if ((document_.selection().size() > 1) == are_several) form_.refresh();
    };
  };
  connect(&models.hearing, &HearingModel::changed, this, refresh_for(false));
  connect(&document_, &Document::changed, this, refresh_for(true));
  connect(&document_, &Document::selection_changed, this, refresh_for(true));
  // A game's own emitters can be looked at, but not edited.
  const auto enable = [this] {
    const auto is_selected = [&](const Source& source) { return document_.chosen().has_whole(source.id); };
    setEnabled(!document_.shows_game_sources() || std::ranges::none_of(document_.shown().sources, is_selected));
  };
  connect(&document_, &Document::changed, this, enable);
  connect(&document_, &Document::selection_changed, this, enable);
  form_.refresh();
}

void Inspector::add_position() {
  QLabel* point = make_label("", "hint");
  form_.add_row("", point, [this, point] {
    const std::optional<size_t> number =
        document_.selection().size() == 1 ? document_.selection().front().point : std::nullopt;
    if (number) {
      const bool is_probe = document_.selection().front() == pinned_probe(*number);
      point->setText(is_probe ? "A pinned probe is baked exactly where it stands."
                              : QString("Point %1 of the path is selected.").arg(*number + 1));
      if (sole_selected(document_, document_.shown().volumes) != nullptr) {
        point->setText("One of the volume's handles is selected.");
      }
    }
    return number.has_value();
  });
  std::vector<NumberField*> fields;
  for (int axis = 0; axis < 3; ++axis) {
    const QChar letter("XYZ"[axis]);
    fields.push_back(new NumberField({"m", -max_coordinate_m, max_coordinate_m, 2, 0.02, 0},
                                     QString(letter) + " position (Y is up). Type a value, or drag sideways"));
    fields.back()->setObjectName(QString("position ") + letter);
    fields.back()->edit_with(document_, "Move", [this, axis](Project& project, float value) {
      const auto firsts = first_selected_points(project, document_.selection());
      move_selected_points(project, document_.selection(), [&](const Selected& owner, Vec3 place) {
        place[axis] += value - firsts.at(owner)[axis];
        return place;
      });
    });
  }
  form_.add_row("Position", make_row({fields.begin(), fields.end()}), [this, fields] {
    const auto firsts = first_selected_points(document_.shown(), document_.selection());
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<float> values(firsts.size());
      std::ranges::transform(firsts, values.begin(), [&](const auto& first) { return first.second[axis]; });
      fields[axis]->show_value(shared_value(values));
    }
    return !firsts.empty();
  });
}

void Inspector::add_listener_rows() {
  form_.add_number("Facing", {"°", -180, 180, 1, 0.5, 0},
                   "The listener's yaw. 0° faces -Z, and positive angles turn left",
                   [](Listener& listener) { return listener.path ? nullptr : &listener.yaw_deg; });
  add_camera_rows(form_);
  const auto selected = [this] { return sole_selected(document_, document_.shown().listeners); };
  form_.add_row("",
                make_button("Make Active Listener", "Hear the level from this listener",
                            [this, selected] { models_.poses.set_listener(selected()->id); }),
                [this, selected] { return selected() != nullptr && selected() != models_.poses.listener(); });
}

void Inspector::add_sound_rows() {
  form_.add_name_choice(
      "Cue", "None", "The cue that the source plays instead of a single sound file. Create cues in the Cues panel",
      [this] { return names_in(all_entries(document_.shown(), &Tuning::cues)); },
      [](Source& source) { return &source.cue; });
  const auto sound_in = [](Source& source) { return source.cue.empty() ? &source.sound : nullptr; };
  QPushButton* sound = make_file_button([this, sound_in] {
    for (const auto& file : ask_for_sounds(this, false)) form_.set("Set sound", sound_in, file);
  });
  form_.add_row("Sound", sound, [this, sound, sound_in] {
    const auto files = form_.values<std::filesystem::path>(sound_in);
    show_file(sound, shared_value(files).value_or("mixed"));
    return !files.empty();
  });

  const auto other_categories = [this] {
    std::vector<std::string> names = category_names_of(models_.design.current());
    std::erase(names, default_category);
    return names;
  };
  form_
      .add_name_choice(
          "Category", "default",
          "The category whose curves and settings apply. The physical category leaves the baked acoustics unchanged",
          other_categories, [](Source& source) { return &source.category; })
      ->setObjectName("source category");
  form_
      .add_number("Gain", {"dB", -200, 60, 1, 0.1, 0},
                  "The source's gain. At 0 dB, the sound has the file's own level at 1 m",
                  [](Source& source) { return &source.gain_db; })
      ->setObjectName("gain");
  form_.add_switch("Loop", "Play the sound as a continuous loop", [](Source& source) { return &source.loop; });

  form_.add_number(
      "Repeat interval", {"s", 0, 3600, 2, 0.01, 0},
      "The sound is retriggered at this interval, while earlier instances ring out. At 0, the sound plays once",
      [](Source& source) { return source.loop ? nullptr : &source.repeat_s; });
}

void Inspector::add_source_rows() {
  auto* pages = new QTabBar;
  pages->setObjectName("source pages");
  for (const char* title : {"Sound", "Voice"}) pages->addTab(title);
  pages->setTabToolTip(1, "The source's bus, priority, filters, travel delay and facing cone");
  connect(pages, &QTabBar::currentChanged, this, [this] { form_.refresh(); });
  form_.add_row("", pages, [this] { return !form_.values<bool>([](Source& source) { return &source.loop; }).empty(); });
  form_.add_page([pages] { return pages->currentIndex() == 0; }, [this] { add_sound_rows(); });
  form_.add_page([pages] { return pages->currentIndex() == 1; }, [this] { add_voice_rows(form_, models_); });
  add_presence_row(form_, "Follow the listener",
                   "Keep the source at a fixed offset from the listener, like a companion", Vec3(1, 0, -2),
                   [](Source& source) { return &source.follow; });
  for (const auto& [label, axis] : {std::pair("Offset right", 0), {"Offset up", 1}, {"Offset back", 2}}) {
    form_.add_number(label, {"m", -50, 50, 2, 0.02, 0},
                     "The source's offset from the listener's head. Negative values are left, down or forward",
                     [along = axis](Source& source) { return source.follow ? &(*source.follow)[along] : nullptr; });
  }
}

void Inspector::add_path_rows() {
  const auto path_in = [](auto& object) -> decltype(&object.path) { return &object.path; };
  QPushButton* draw = make_button("Draw", "Draw a movement path: click floors in the viewport to add points (P)",
                                  [this] { models_.view.set_tool(Tool::draw_path); });
  QPushButton* remove = make_button("Remove", "Remove the path, and leave the object at the path's start",
                                    [this, path_in] { form_.set("Remove path", path_in, std::optional<Path>()); });
  form_.add_row("Path", make_row({draw, remove}), [this, remove, path_in] {
    const auto paths = form_.values<std::optional<Path>>(path_in);
    remove->setEnabled(paths.size() == 1 && paths.front());
    return paths.size() == 1 && !selected_points(document_.shown(), document_.selection()).empty();
  });
  form_.add_number("Speed", {"m/s", 0, 1000, 1, 0.02, 1.4}, "The speed at which the object moves along its path",
                   [](auto& object) -> decltype(&object.path->speed_m_s) {
                     return path_in_use(object) ? &path_in_use(object)->speed_m_s : nullptr;
                   });
  form_.add_switch("Closed path", "Move around the path in a loop, instead of back and forth",
                   [](auto& object) -> decltype(&object.path->closed) {
                     return path_in_use(object) ? &path_in_use(object)->closed : nullptr;
                   });
}

void Inspector::add_heard_rows() {
  QLabel* heard = make_label();
  form_.add_row("Heard", heard, [this, heard] {
    const std::vector<Source>& sources = document_.shown().sources;
    const Source* source = sole_selected(document_, sources);
    if (source == nullptr || sources.size() != models_.hearing.hearings().size()) return false;
    heard->setText(to_qt(describe_hearing(models_.hearing.hearings()[source - sources.data()])));
    return true;
  });
}

}  // namespace earshot
