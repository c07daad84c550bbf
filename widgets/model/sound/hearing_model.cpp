#include "widgets/model/sound/hearing_model.h"

#include <unordered_map>

namespace earshot {
namespace {

/// Returns the voice thread's latest answer for each of `sources`. A source that is new to the thread is silent.
std::vector<Answer> latest_answers(const HeardScene& heard, const std::vector<Source>& sources) {
  std::vector<Answer> answers(sources.size());
  const std::vector<Source>& heard_sources = heard.project->sources;
  if (std::ranges::equal(sources, heard_sources, {}, &Source::id, &Source::id)) {
    std::ranges::transform(heard.hearings, answers.begin(), &Hearing::answer);
    return answers;
  }
  std::unordered_map<ObjectId, Answer> by_id;
  for (size_t number = 0; number < heard_sources.size(); ++number)
    by_id[heard_sources[number].id] = heard.hearings[number].answer;
  std::ranges::transform(sources, answers.begin(), [&](const Source& source) { return by_id[source.id]; });
  return answers;
}

/// An answer names a door by its index in the design that the voice thread had. Finds the same door in `design`.
DoorEffect door_effect_in(const Design& design, const HeardScene& heard, DoorEffect effect) {
  if (effect.loss_db <= 0 || &design == heard.listening.design.get()) return effect;
  const Door* door = find_object(design.doors(), heard.listening.design->doors().at(effect.door).id);
  if (door == nullptr) return {};
  effect.door = static_cast<size_t>(door - design.doors().data());
  return effect;
}

}  // namespace

HearingModel::HearingModel(const Models& models) : models_(models) {
  connect(&models.document, &Document::changed, this, &HearingModel::invalidate);
  connect(&models.baker, &Baker::bake_changed, this, &HearingModel::invalidate);
  connect(&models.design, &DesignModel::changed, this, &HearingModel::invalidate);
  connect(&models.transport, &Transport::changed, this, &HearingModel::invalidate);
  connect(&models.poses, &PoseModel::changed, this, &HearingModel::invalidate);
  connect(&models.voices, &VoiceModel::heard_changed, this, &HearingModel::invalidate);
}

void HearingModel::invalidate() {
  hearings_.reset();
  Q_EMIT changed();
}

const std::vector<Hearing>& HearingModel::hearings() const {
  // A model that learns of an edit before this one may already ask for the hearing of a new source.
  if (!hearings_ || hearings_->size() != models_.document.shown().sources.size()) hearings_ = make_hearings();
  return *hearings_;
}

std::vector<Hearing> HearingModel::make_hearings() const {
  const std::vector<Source>& sources = models_.document.shown().sources;
  std::vector<Answer> answers = latest_answers(models_.voices.heard(), sources);
  const std::shared_ptr<const PoseSource> poses = models_.poses.source();
  const double time_s = models_.transport.time_s();
  const Pose listener = poses->listener_at(time_s);
  const Bake* bake = models_.baker.shown();
  const Listening& listening = models_.design.listening();
  std::vector<Hearing> made(sources.size());
  for (size_t number = 0; number < sources.size(); ++number) {
    const Source& source = sources[number];
    made[number].position = source_position(source, *poses, time_s, bake != nullptr ? bake->geometry.get() : nullptr);
    if (bake == nullptr) continue;
    answers[number].doors = door_effect_in(*listening.design, models_.voices.heard(), answers[number].doors);
    made[number] = hearing_of(source, *poses, time_s, made[number].position, answers[number], listener, listening);
  }
  return made;
}

Emission HearingModel::emission_of(size_t source) const {
  const Source placed =
      placed_source(models_.document.shown().sources.at(source), *models_.poses.source(), models_.transport.time_s());
  return earshot::emission_of(placed, hearings().at(source).position, models_.poses.listener_pose().position,
                              models_.design.listening());
}

std::optional<Route> HearingModel::focused_other_route() const {
  // The route names doors by their indices, which hold only for the design that the voice thread had.
  const HeardScene& heard = models_.voices.heard();
  const bool is_current = heard.listening.design == models_.design.listening().design && !focused_path().empty();
  return is_current ? heard.focused_other_route : std::nullopt;
}

Bends HearingModel::focused_path() const {
  const HeardScene& heard = models_.voices.heard();
  const std::optional<size_t> source = models_.poses.focused_source();
  return source && models_.document.shown().sources[*source].id == heard.focused_source_id ? heard.focused_path
                                                                                           : Bends();
}

}  // namespace earshot
