#include "widgets/model/sound/voice_model.h"

namespace earshot {

VoiceModel::VoiceModel(World& world, const Models& models)
    : world_(world),
      models_(models),
      thread_(world, [this] { QMetaObject::invokeMethod(this, &VoiceModel::take_report, Qt::QueuedConnection); }) {
  connect(&models.document, &Document::replaced, this, [this] {
    scene_.is_echo_solo = false;
    follow_project();
    send(ForgetProject());
    send(Rewind());
  });
  connect(&models.document, &Document::changed, this, &VoiceModel::follow_project);
  connect(&models.baker, &Baker::bake_changed, this, &VoiceModel::follow_bake);
  connect(&models.sounds, &SoundBankModel::changed, this, &VoiceModel::follow_sounds);
  connect(&models.level, &LevelModel::changed, this, &VoiceModel::publish);
  connect(&models.output, &SoundOutput::changed, this, &VoiceModel::publish);
  connect(&models.design, &DesignModel::switched, this, &VoiceModel::publish);
  connect(&models.mix, &MixModel::playback_changed, this, &VoiceModel::publish);
  connect(&models.poses, &PoseModel::changed, this, &VoiceModel::publish);
  connect(&models.transport, &Transport::changed, this, &VoiceModel::publish);
  connect(&models.transport, &Transport::rewound, this, [this] { send(Rewind()); });
}

void VoiceModel::follow_project() {
  scene_.project = std::make_shared<Project>(models_.document.shown());
  publish();
}

void VoiceModel::follow_bake() {
  const Bake* bake = models_.baker.shown();
  world_.set_bake(bake != nullptr ? std::make_shared<Bake>(*bake) : nullptr);
  publish();
}

void VoiceModel::follow_sounds() {
  scene_.sounds = std::make_shared<SoundBank>(models_.sounds.bank());
  publish();
}

void VoiceModel::publish() {
  const Listener* listener = models_.poses.listener();
  scene_.poses = models_.poses.source();
  scene_.listener_id = listener != nullptr ? listener->id : ObjectId();
  scene_.focused_source_id = models_.poses.focused_source_id();
  scene_.level = models_.level.loaded() ? models_.level.loaded()->scene.level : nullptr;
  scene_.clock = models_.transport.clock();
  scene_.design = models_.design.listening().design;
  scene_.mode = models_.design.listening().mode;
  scene_.soloed_buses = models_.mix.soloed_buses();
  scene_.mixer = models_.output.mixer();
  scene_.reverb = models_.mix.reverb();
  input_count_ = thread_.publish(scene_);
}

void VoiceModel::take_report() {
  std::optional<ControlReport> taken = thread_.take_report();
  if (!taken) return;
  const ControlReport before = std::exchange(report_, std::move(*taken));
  if (!report_.warnings.empty()) models_.messages.warn_of(report_.warnings);
  if (report_.is_sounding || before.is_sounding) models_.mix.keep_metering();
  models_.design.follow_world(heard().listening.door_animator);
  if (report_.heard != before.heard) Q_EMIT heard_changed();
}

void VoiceModel::set_echo_solo(bool is_solo) {
  scene_.is_echo_solo = is_solo;
  publish();
}

void VoiceModel::set_camera(const std::optional<PanningCamera>& camera) {
  if (std::exchange(scene_.camera, camera) || camera) publish();
}

void VoiceModel::fire(TestSound sound) {
  fire({.name = sound == TestSound::clap ? "clap" : "spoken line", .cue = {{{.files = {file_of(sound)}}}}});
}

void VoiceModel::fire(const std::string& cue_name) {
  fire({"preview", cue_name, cue_of(models_.document.shown(), {.cue = cue_name})});
}

void VoiceModel::fire(const VoiceRequest& request) {
  if (!models_.output.problem().isEmpty()) Q_EMIT models_.messages.said("No sound: " + models_.output.problem());
  const Bake* bake = models_.baker.shown();
  if (bake == nullptr) return;
  const std::vector<Source>& sources = models_.document.shown().sources;
  const auto selected =
      std::ranges::find_if(sources, [&](const Source& one) { return models_.document.chosen().has_whole(one.id); });
  Source source{.follow = Vec3(0, -0.2F, -1)};
  if (const std::optional<Visit>& visit = models_.poses.visit()) {
    source = {.position = visit->source, .category = visit->category};
  } else if (selected != sources.end()) {
    source = {.position = source_position(*selected, *scene_.poses, models_.transport.time_s(), bake->geometry.get()),
              .category = selected->category};
  }
  send(PlayOneShot{request, source});
}

}  // namespace earshot
