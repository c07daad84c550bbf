// Makes every panel, and gives each the models that it uses.
#include "widgets/panels/common/heatmap_panel.h"
#include "widgets/panels/common/library_panel.h"
#include "widgets/panels/common/messages_panel.h"
#include "widgets/panels/common/outliner.h"
#include "widgets/panels/common/transport_panel.h"
#include "widgets/panels/design/category_panel.h"
#include "widgets/panels/design/curves_panel.h"
#include "widgets/panels/design/echoes_panel.h"
#include "widgets/panels/design/explain_panel.h"
#include "widgets/panels/design/response_panel.h"
#include "widgets/panels/design/states_panel.h"
#include "widgets/panels/design/wave_panel.h"
#include "widgets/panels/game/capture_panel.h"
#include "widgets/panels/game/game_panel.h"
#include "widgets/panels/inspector/inspector.h"
#include "widgets/panels/inspector/soundscape_rows.h"
#include "widgets/panels/level/bake_panel.h"
#include "widgets/panels/level/materials_panel.h"
#include "widgets/panels/level/parts_panel.h"
#include "widgets/panels/mix/cues_panel.h"
#include "widgets/panels/mix/mixer_panel.h"
#include "widgets/panels/mix/output_panel.h"
#include "widgets/panels/mix/reverb_panel.h"
#include "widgets/panels/mix/voices_panel.h"
#include "widgets/panels/qa/compare_panel.h"
#include "widgets/panels/qa/expectations_panel.h"
#include "widgets/panels/qa/issues_panel.h"
#include "widgets/panels/qa/probes_panel.h"
#include "widgets/panels/qa/walk_panel.h"
#include "widgets/panels/rooms/openings_panel.h"
#include "widgets/panels/rooms/rooms_panel.h"
#include "widgets/panels/soundscape/ambience_panel.h"
#include "widgets/panels/soundscape/crowds_panel.h"
#include "widgets/panels/soundscape/impacts_panel.h"
#include "widgets/window/actions.h"
#include "widgets/window/panel_set.h"

namespace earshot {

void PanelSet::make_panels(ActionTable& actions) {
  using enum PanelId;
  Session& all = session_;
  add(outliner, "Outliner",
      new Outliner({all.document, all.level, all.sounds, all.poses, all.rooms, all.view, all.visits},
                   object_menu_actions(actions),
                   actions.list({"listen_in_room", "bake_room", "room_volume", "isolate_room", "rename_room",
                                 "merge_rooms", "split_room", "reset_rooms"})));
  add(heatmap, "Heatmap",
      scrolled(new HeatmapPanel({all.messages, all.baker, all.design, all.poses, all.heatmap}, actions["picture"])));
  add(transport, "Transport",
      scrolled(new TransportPanel({all.output, all.mix, all.transport},
                                  actions.list({"play", "stop", "record", "clap", "speak", "swing_door"}))));
  add(inspector, "Inspector",
      scrolled(new Inspector({all.document, all.messages, all.design, all.mix, all.poses, all.hearing, all.view})));
  add(bake, "Bake",
      scrolled(
          new BakePanel({all.document, all.messages, all.level, all.baker}, actions["bake"], actions["cancel_bake"])));
  add(materials, "Materials", new MaterialsPanel({all.document, all.level, all.view}));
  add(parts, "Parts", new PartsPanel({all.document, all.level, all.view}));
  add(rooms, "Rooms",
      new RoomsPanel({all.document, all.rooms, all.view, all.visits},
                     actions.list({"listen_in_room", "bake_room", "rename_room", "merge_rooms", "split_room"})));
  add(openings, "Openings",
      new OpeningsPanel({all.document, all.poses, all.rooms, all.view, all.visits},
                        actions.list({"add_doors", "add_all_doors", "glaze_windows"})));
  add(category, "Category", scrolled(new CategoryPanel({all.document, all.messages, all.design})));
  add(curves, "Curves", new CurvesPanel({all.document, all.messages, all.baker, all.design, all.poses, all.hearing}));
  add(echoes, "Echoes",
      new EchoesPanel({all.document, all.design, all.hearing}, actions["echo_rays"], actions["solo_echoes"]));
  add(explain, "Explain",
      new ExplainPanel({all.document, all.baker, all.design, all.poses, all.hearing, all.heatmap, all.view}));
  add(response, "Response",
      new ResponsePanel({all.document, all.messages, all.level, all.baker, all.output, all.poses, all.hearing}));
  add(wave, "Wave", new WavePanel(all.wave));
  add(states, "States", new StatesPanel({all.document, all.messages, all.design}));
  add(mixer, "Mixer", new MixerPanel({all.document, all.messages, all.output, all.design, all.mix}));
  add(cues, "Cues", new CuesPanel({all.document, all.messages, all.sounds, all.mix, all.voices}));
  add(reverb, "Reverb", new ReverbPanel({all.document, all.messages, all.design, all.mix}));
  add(voices, "Voices", new VoicesPanel({all.mix, all.voices, all.link}));
  add(output, "Output",
      scrolled(new OutputPanel({all.document, all.output, all.mix, all.view}, actions["pan_from_camera"])));
  add(issues, "Issues", new IssuesPanel({all.document, all.poses, all.checks, all.view, all.visits}, actions["bake"]));
  add(probes, "Probes",
      new ProbesPanel({all.messages, all.level, all.baker, all.heatmap, all.coverage, all.view}, actions["coverage"]));
  add(expectations, "Expectations",
      new ExpectationsPanel({all.document, all.messages, all.baker, all.design, all.poses, all.hearing, all.visits}));
  add(walk, "Walk",
      new WalkPanel(
          {all.document, all.messages, all.baker, all.design, all.transport, all.poses, all.hearing, all.visits}));
  add(compare, "Compare", new ComparePanel({all.comparison, all.heatmap, all.visits}));
  add(impacts, "Impacts",
      new ImpactsPanel({all.document, all.messages, all.level, all.transport, all.poses, all.voices}));
  add(impact_rules, "Impact Rules", scrolled(make_impact_rules_panel(all.document, all.design)));
  add(crowds, "Crowds", new CrowdsPanel({all.document, all.messages, all.voices, all.hearing}, actions["crowd"]));
  add(crowd_rules, "Crowd Rules", scrolled(make_crowd_rules_panel(all.document, all.design)));
  add(ambience, "Ambience",
      new AmbiencePanel({all.document, all.baker, all.design, all.poses, all.hearing}, actions["bed"],
                        actions["scatter"]));
  add(game, "Game", scrolled(new GamePanel({all.document, all.messages, all.baker, all.link})));
  add(capture, "Capture", new CapturePanel({all.transport, all.captures, all.view}, actions["play"]));
  add(library, "Library", new LibraryPanel({all.document, all.messages}));
  add(bookmarks, "Bookmarks", bookmarks_ = new BookmarksPanel({all.document, all.poses, all.view}));
  add(messages, "Messages", new MessagesPanel(all.messages));
}

}  // namespace earshot
