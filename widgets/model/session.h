#pragma once

#include "widgets/model/analysis/check_model.h"
#include "widgets/model/analysis/coverage_model.h"
#include "widgets/model/analysis/room_model.h"
#include "widgets/model/analysis/wave_model.h"
#include "widgets/model/document/autosaver.h"
#include "widgets/model/game/capture_model.h"
#include "widgets/model/view/visits.h"

namespace earshot {

/// Owns the models of one window. Each model depends only on those above it. The window and the viewport use the whole
/// session, and a panel is given only the models that it uses.
class Session {
 public:
  Session();

  Document document;
  Messages messages{document};
  Autosaver autosaver{document, messages};
  LevelModel level{document, messages};
  Baker baker{document, level, messages};
  /// The bake, the design, the game states and the doors, held as a game holds them.
  World world{World::MissingStates::remember};
  SoundBankModel sounds{document, messages};
  SoundOutput output{messages};
  DesignModel design{document, world};
  MixModel mix{document, design, output, messages};
  Transport transport{document};
  PoseModel poses{document, baker, transport, messages};
  VoiceModel voices{world, {document, messages, level, baker, sounds, output, design, mix, transport, poses}};
  HearingModel hearing{{document, baker, design, transport, poses, voices}};
  GameFollower game{{document, design, poses, voices}};
  LinkModel link{{document, messages, baker, design, game}};
  CaptureModel captures{{document, messages, baker, transport, game, link}};
  RoomModel rooms{{document, messages, level, baker, design, poses, hearing}};
  Comparison comparison{document, design, baker, messages};
  HeatmapModel heatmap{{document, messages, level, baker, design, transport, poses, hearing, comparison}};
  CoverageModel coverage{document, level, baker, messages};
  CheckModel checks{document, level, baker, messages};
  ViewModel view{{document, level, baker, poses, rooms, heatmap}};
  WaveModel wave{{level, poses, hearing, heatmap}};
  Visits visits{{document, design, poses, heatmap, view}};

  /// Returns false while the start page is shown.
  [[nodiscard]] bool is_open() const {
    return document.has_level() || baker.other() || !document.project().listeners.empty();
  }
};

}  // namespace earshot
