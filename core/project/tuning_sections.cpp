#include "core/project/project_sections.h"

namespace earshot {

Tuning read_tuning(JsonField& root, const ReadContext& context) {
  Tuning tuning;
  read_material_sections(root, context, tuning);
  tuning.categories = read_categories(root, context);
  tuning.states = read_table(root, "states", [&](JsonField& state) {
    return GameState{state.number_or("fade_s", GameState().fade_s, 0, 3600), state.unknown_keys(context.warnings)};
  });
  read_mixing_sections(root, context, tuning);
  return tuning;
}

void write_tuning(const Tuning& tuning, const std::filesystem::path& folder, Json& root) {
  write_material_sections(tuning, root);
  root["categories"] = write_table(tuning.categories, write_category);
  root["states"] = write_table(tuning.states, [](const GameState& state) {
    return with_unknown({{"fade_s", to_json(state.fade_s)}}, state.unknown);
  });
  write_mixing_sections(tuning, folder, root);
}

}  // namespace earshot
