#pragma once

#include "core/base/names.h"

namespace earshot {

/// Identifies a docked panel. The order is that of the Window menu.
enum class PanelId : uint8_t {
  outliner,
  heatmap,
  transport,
  inspector,
  bake,
  materials,
  parts,
  rooms,
  openings,
  category,
  curves,
  echoes,
  explain,
  response,
  wave,
  states,
  mixer,
  cues,
  reverb,
  voices,
  output,
  issues,
  probes,
  expectations,
  walk,
  compare,
  impacts,
  impact_rules,
  crowds,
  crowd_rules,
  ambience,
  game,
  capture,
  library,
  bookmarks,
  messages,
};

/// The keys by which users' saved window layouts know the panels. A key must never change, even if its panel's title
/// does.
inline constexpr Names<PanelId, 36> panel_keys{
    {"Outliner", "Heatmap",  "Transport", "Inspector",    "Bake",    "Materials",   "Parts",    "Rooms",
     "Openings", "Category", "Curves",    "Echoes",       "Explain", "Response",    "Wave",     "States",
     "Mixer",    "Cues",     "Reverb",    "Voices",       "Output",  "Issues",      "Probes",   "Expectations",
     "Walk",     "Compare",  "Impacts",   "Impact Rules", "Crowds",  "Crowd Rules", "Ambience", "Game",
     "Capture",  "Library",  "Bookmarks", "Messages"}};

}  // namespace earshot
