#include "widgets/panels/mix/output_panel.h"

#include <fmt/format.h>

namespace earshot {
namespace {

constexpr std::array buffer_choices_frames{0, 256, 512, 1024, 2048, 4096, 8192};

QString lufs_text(float lufs) {
  return lufs > -70 ? QString::number(lufs, 'f', 1) : "–";
}

}  // namespace

OutputPanel::OutputPanel(const Models& models, QAction* pan_from_camera)
    : models_(models),
      form_(
          this, models.document, [models] { return std::optional(models.document.shown().mixer); },
          [](Project& project) -> MixerSettings& { return project.mixer; }) {
  add_device_rows();
  QCheckBox* camera = make_switch("Hear directions from the camera", pan_from_camera->toolTip(),
                                  [pan_from_camera](bool) { pan_from_camera->trigger(); });
  form_.add_row("", camera, [models, camera] { return show_switch(camera, {models.view.options().pans_from_camera}); });
  add_figure_rows();
  add_limit_rows();
  const auto refresh = [this] { form_.refresh(); };
  connect(&models.output, &SoundOutput::changed, this, refresh);
  connect(&models.document, &Document::changed, this, refresh);
  connect(&models.view, &ViewModel::options_changed, this, refresh);
  connect(&models.mix, &MixModel::metered, this, [this] {
    if (!visibleRegion().isEmpty()) form_.refresh();
  });
  form_.refresh();
}

void OutputPanel::add_device_rows() {
  SoundOutput& output = models_.output;
  QComboBox* layout =
      make_choice({"Stereo", "Headphones (binaural)", "5.1", "7.1.4"}, "The speaker layout that you listen on",
                  [&output](int index) {
                    output.choose([&](OutputChoice& choice) { choice.mixer.layout = static_cast<Layout>(index); });
                  });
  layout->setObjectName("speakers");
  QStringList sizes{"Automatic"};
  for (const int frames : std::span(buffer_choices_frames).subspan(1)) sizes.append(QString("%1 frames").arg(frames));
  QComboBox* buffer = make_choice(
      sizes, "The audio device's buffer size. A smaller buffer has less latency, but drops out more easily",
      [&output](int index) {
        output.choose([&](OutputChoice& choice) { choice.device.buffer_frames = buffer_choices_frames.at(index); });
      });
  buffer->setObjectName("buffer");
  form_.add_row("Speakers", layout, [&output, layout] {
    layout->setCurrentIndex(static_cast<int>(output.choice().mixer.layout));
    return true;
  });

  QPushButton* head =
      make_menu_button("", "The head-related transfer functions for binaural output", [this, &output](QMenu& menu) {
        const auto use = [&output](const std::filesystem::path& file) {
          output.choose([&](OutputChoice& choice) { choice.mixer.hrtf_file = file; });
        };
        menu.addAction("MIT KEMAR (Bill Gardner and Keith Martin, 1994)", [use] { use({}); });
        menu.addAction("A SOFA File…", [this, use] {
          std::ranges::for_each(ask_for_files(this, "Choose HRTFs", {FileKind::hrtf}, false), use);
        });
      });
  head->setObjectName("head");
  head->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  form_.add_row("HRTF", head, [&output, head] {
    const MixerSetup& setup = output.choice().mixer;
    head->setText(setup.hrtf_file.empty() ? "MIT KEMAR" : as_menu_text(path_to_utf8(setup.hrtf_file.filename())));
    return setup.layout == Layout::binaural;
  });
  form_.add_row("Buffer size", buffer, [&output, buffer] {
    buffer->setCurrentIndex(
        static_cast<int>(std::ranges::find(buffer_choices_frames, output.choice().device.buffer_frames) -
                         buffer_choices_frames.begin()));
    return true;
  });
}

void OutputPanel::add_figure_rows() {
  SoundOutput& output = models_.output;
  const auto add = [this, &output](const QString& label, const QString& tip,
                                   const std::function<QString(Playout&)>& describe,
                                   const std::function<void(Playout&)>& reset) {
    QLabel* figures = make_label();
    figures->setObjectName(label.toLower());
    figures->setToolTip(tip);
    figures->setWordWrap(false);
    figures->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* button = make_button("Reset", "Restart this measurement", [this, &output, reset] {
      reset(*output.playout());
      form_.refresh();
    });
    button->setFixedWidth(fontMetrics().horizontalAdvance("Reset") + 16);
    form_.add_row(label, make_row({figures, button}), [&output, figures, describe] {
      if (output.playout() != nullptr) figures->setText(describe(*output.playout()));
      return output.playout() != nullptr;
    });
  };
  add(
      "LUFS", "Loudness according to EBU R 128: momentary (0.4 s), short-term (3 s) and integrated",
      [](Playout& playout) {
        const Loudness loudness = playout.monitor.loudness();
        return QString("%1 momentary\n%2 short-term\n%3 integrated")
            .arg(lufs_text(loudness.momentary_lufs), lufs_text(loudness.short_term_lufs),
                 lufs_text(loudness.integrated_lufs));
      },
      [](Playout& playout) { playout.monitor.reset_loudness(); });
  add(
      "CPU load",
      "The load is the time spent mixing an audio block, as a share of the block's duration.\n"
      "Dropouts are reported by the device, whatever their cause.\n"
      "Late blocks took too long to mix, and late streams took too long to read from disk.",
      [&output](Playout& playout) {
        const PlayoutHealth health = playout.health();
        const std::string latency =
            output.device() != nullptr ? fmt::format(", {:.0f} ms latency", 1000 * output.device()->latency_s()) : "";
        return to_qt(fmt::format("{:.0f}%, peak {:.0f}%\n{} dropouts{}\nLate: {} blocks, {} streams", 100 * health.load,
                                 100 * health.worst_load, health.dropouts, latency, health.late_blocks,
                                 health.late_stream_blocks));
      },
      &Playout::reset_health);
}

void OutputPanel::add_limit_rows() {
  const MixerSettings usual;
  form_.add_row("", make_label("Saved with the project", "heading"), [] { return true; });
  form_.number_row("Voice limit", {"", 1, max_voice_count, 0, 0.2, usual.max_voices},
                   "The maximum number of voices that play at once. Beyond it, the voices with the lowest priority and "
                   "level become virtual",
                   &MixerSettings::max_voices);
  form_.number_row(
      "Stream limit", {"", 1, max_stream_count, 0, 0.1, usual.max_streams},
      QString("The maximum number of streams that play at once. Files longer than %1 s are streamed from disk")
          .arg(longest_held_s),
      &MixerSettings::max_streams);
  form_.number_row("Virtual threshold", {"dB", silence_db, 0, 0, 0.2, usual.audible_db},
                   "Voices quieter than this level become virtual", &MixerSettings::audible_db);
  form_.number_row("Limiter ceiling", {"dB", -60, 0, 1, 0.05, usual.ceiling_db},
                   "The limiter keeps every output sample below this level", &MixerSettings::ceiling_db);
}

}  // namespace earshot
