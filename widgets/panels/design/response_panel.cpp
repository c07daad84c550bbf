#include "widgets/panels/design/response_panel.h"

#include <fmt/format.h>

#include "audio/output/response_render.h"
#include "core/checks/finding.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/prompts.h"
#include "widgets/controls/property_form.h"

namespace earshot {
namespace {

std::string response_row(const ResponseValue& value, const Answer& answer, std::string_view title,
                         std::string_view origin, const QColor& color) {
  std::string html =
      fmt::format("<tr style='color: {}'><td>{}</td><td>{}</td>", color.name().toStdString(), title, origin);
  for (const Band band : band_names.all())
    html += fmt::format("<td align=right>&nbsp;{:.{}f}</td>", value.of(answer, band), value.unit == "dB" ? 1 : 2);
  return html + "</tr>";
}

/// Returns a table of both answers in all bands, in the colours of the plot.
QString response_table(const PairResponse& response) {
  std::string html =
      "<table cellspacing=3><tr><td></td><td></td><td align=right>Low</td><td align=right>Mid</td><td "
      "align=right>High</td></tr>";
  const bool is_baked = response.baked.status != Status::not_baked && response.baked.status != Status::no_probe;
  for (const ResponseValue& value : response_values) {
    html += response_row(value, response.simulated, fmt::format("{}, {}", value.title, value.unit), "here", plot_blue);
    if (is_baked) html += response_row(value, response.baked, "", "baked", plot_orange);
  }
  return to_qt(html + "</table>");
}

}  // namespace

ResponsePanel::ResponsePanel(const Models& models)
    : models_(models),
      simulate_(make_button(
          "Simulate", "Simulate the selected source's sound at the listener's exact position, with every door open",
          [this] { simulate(); })),
      pin_(make_button(
          "Pin a Probe", "Add a probe where the listener stood, so that the game hears the simulated values there",
          [this] {
            models_.document.edit("Pin a probe", pin_probes_fix("", {round_to(response_->listener, 1000)}).apply);
          })),
      save_(make_button("Save WAV…",
                        "Save the impulse response as it is heard now: from the bake, with the design, the doors and "
                        "the output's speakers",
                        [this] { save(); })),
      verdict_(make_label("", "hint")),
      numbers_(new QLabel),
      plot_(new EchogramPlot),
      saver_(models.messages.warner()),
      worker_([this](const std::string& problem) {
        models_.messages.warn(problem);
        refresh();
      }) {
  for (const auto& [widget, name] : {std::pair<QWidget*, const char*>(simulate_, "simulate response"),
                                     {pin_, "pin response"},
                                     {save_, "save response"},
                                     {verdict_, "response verdict"}})
    widget->setObjectName(name);
  verdict_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  plot_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  numbers_->setTextFormat(Qt::RichText);
  numbers_->setAlignment(Qt::AlignTop);
  numbers_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
  QCheckBox* early =
      make_switch("First 200 ms", "Zoom in on the first reflections", [this](bool is_on) { plot_->set_early(is_on); });
  lay_out_column(this, {make_row({simulate_, verdict_, pin_, early, save_}), make_row({plot_, numbers_})}, 1);
  connect(&models.hearing, &HearingModel::changed, this, &ResponsePanel::refresh);
  connect(&models.document, &Document::replaced, this, [this] {
    worker_.cancel();
    response_ = nullptr;
    plot_->show_response(nullptr);
    numbers_->clear();
  });
  refresh();
}

void ResponsePanel::simulate() {
  const std::optional<size_t> source = models_.poses.focused_source();
  const std::optional<Bake>& bake = models_.baker.working();
  if (!source || !bake) return;
  worker_.submit([this, level = models_.level.loaded(), bake = *bake,
                  sound = models_.hearing.emission_of(*source)](const std::stop_token& stop) {
    const Quality quality = level->request.quality_at(sound.listener);
    return [this, level,
            response = std::make_shared<PairResponse>(
                simulate_response(level->scene, bake, sound.source, sound.listener, quality, stop))] {
      response_ = response;
      simulated_level_ = level;
      plot_->show_response(response);
      numbers_->setText(response_table(*response));
      refresh();
    };
  });
  refresh();
}

void ResponsePanel::save() {
  const Document& document = models_.document;
  const auto file = ask_where_to_save(this, "Save the impulse response", document.file().parent_path() / "response.wav",
                                      document.guard());
  const std::optional<size_t> source = models_.poses.focused_source();
  if (!file || !source || models_.baker.shown() == nullptr) return;
  saver_.submit([this, file = *file, project = document.shown(), number = *source,
                 position = models_.hearing.emission_of(*source).source, pose = models_.poses.listener_pose(),
                 bake = *models_.baker.shown(), listening = models_.hearing.listening(),
                 mixer = models_.output.choice().mixer](const std::stop_token& /*stop*/) {
    Warnings warnings;
    save_response(project, project.sources[number], position, pose, bake, listening, {mixer.layout, mixer.hrtf_file},
                  file, warnings);
    return [this, file, warnings] {
      models_.messages.warn_of(warnings);
      Q_EMIT models_.messages.said("Saved " + path_to_qt(file));
    };
  });
}

void ResponsePanel::refresh() {
  const std::optional<size_t> source = models_.poses.focused_source();
  const Emission sound = source ? models_.hearing.emission_of(*source) : Emission();
  const bool is_current = response_ && source && response_->source == sound.source &&
                          response_->listener == sound.listener && simulated_level_ == models_.level.loaded();
  simulate_->setEnabled(source && models_.baker.working() && !worker_.is_busy());
  save_->setEnabled(source && models_.baker.shown() != nullptr);
  pin_->setVisible(is_current && response_->needs_probe());
  QString text = "Add a source to see its energy over time.";
  if (source) {
    const QString name = to_qt(models_.document.shown().sources[*source].name);
    text = QString(response_ ? "The plot is out of date. Simulate \"%1\" again."
                             : "Simulate \"%1\" to see its energy over time, beside the baked answer.")
               .arg(name);
  }
  if (is_current) text = to_qt(response_->verdict());
  verdict_->setText(worker_.is_busy() ? "Simulating…" : text);
}

}  // namespace earshot
