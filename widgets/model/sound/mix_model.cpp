#include "widgets/model/sound/mix_model.h"

#include "audio/sounds/reverb_loading.h"

namespace earshot {

MixModel::MixModel(const Document& document, const DesignModel& design, SoundOutput& output, Messages& messages)
    : document_(document), design_(design), output_(output), messages_(messages), worker_(messages.warner()) {
  const auto remake_reverbs = [this] {
    sets_.clear();
    reverb_ = nullptr;
    worker_.cancel();
    follow_reverbs();
  };
  connect(&document, &Document::replaced, this, [this] { soloed_.clear(); });
  connect(&document, &Document::changed, this, &MixModel::follow_buses);
  connect(&design, &DesignModel::changed, this, &MixModel::follow_buses);
  connect(&design, &DesignModel::changed, this, &MixModel::follow_reverbs);
  connect(&output, &SoundOutput::changed, this, remake_reverbs);
  connect(&responses_, &FileWatch::changed, this, remake_reverbs);
  connect(&responses_, &FileWatch::changed, this, &MixModel::responses_changed);
  connect(&output, &SoundOutput::recording_changed, this, &MixModel::keep_metering);
  meter_timer_.setInterval(std::chrono::milliseconds(25));
  connect(&meter_timer_, &QTimer::timeout, this, &MixModel::read_meters);
}

void MixModel::set_solo(const std::string& bus, bool on) {
  soloed_.erase(bus);
  if (on) soloed_.insert(bus);
  follow_buses();
  Q_EMIT playback_changed();
}

void MixModel::follow_buses() {
  const BusPlan plan = plan_buses(document_.shown(), design_.listening(), soloed_);
  if (std::exchange(buses_, plan) != plan) Q_EMIT buses_changed();
}

void MixModel::follow_reverbs() {
  const ReverbRouting& routing = design_.listening().design->reverb();
  if (output_.playout() == nullptr || routing.sets() == sets_) return;
  sets_ = routing.sets();
  std::vector<std::filesystem::path> files;
  for (const ReverbBus& bus : routing.buses()) {
    if (const std::filesystem::path& file = routing.slot_of(bus).response; !file.empty()) files.push_back(file);
  }
  responses_.watch(files);
  worker_.cancel();
  worker_.submit([this, routing, layout = output_.playout()->mixer.layout()](const auto&) {
    Warnings warnings;
    const auto bank = load_reverb_bank(routing, layout, warnings);
    return [this, bank, warnings] {
      reverb_ = bank;
      Q_EMIT playback_changed();
      messages_.warn_of(warnings);
    };
  });
}

void MixModel::keep_metering() {
  since_last_sound_.start();
  if (!meter_timer_.isActive()) meter_timer_.start();
}

void MixModel::read_meters() {
  constexpr qint64 longest_reverb_ms = 20'000;
  if (output_.recording()) since_last_sound_.start();
  if (since_last_sound_.hasExpired(longest_reverb_ms)) meter_timer_.stop();
  levels_ = output_.playout() != nullptr ? output_.playout()->mixer.take_levels() : MixerLevels();
  Q_EMIT metered();
}

}  // namespace earshot
