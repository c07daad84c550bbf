#include "widgets/panels/inspector/soundscape_rows.h"

#include "widgets/controls/entry_form.h"

namespace earshot {
namespace {

template <typename Owner>
NumberRange range_for(const NumberKey<Owner>& key) {
  return {key.unit, key.lowest, key.highest, key.decimals, std::pow(10.0, -key.decimals), Owner().*key.value};
}

template <typename Owner, size_t Count>
void add_number_rows(PropertyForm& form, const std::array<NumberKey<Owner>, Count>& keys) {
  for (const NumberKey<Owner>& key : keys) {
    form.add_number(key.title, range_for(key), key.meaning, [value = key.value](Owner& owner) {
      bool applies = true;
      if constexpr (std::is_same_v<Owner, Crowd>) applies = owner.people.empty();
      return applies ? &(owner.*value) : nullptr;
    });
  }
}

template <typename Enum, size_t Count, typename ValueIn>
void add_enum_row(PropertyForm& form, const QString& label, const Names<Enum, Count>& names, const QString& tip,
                  ValueIn value_in) {
  const std::array options = names.all();
  form.add_choice(label, capitalized(names), std::vector(options.begin(), options.end()), tip, value_in);
}

template <typename Table>
auto names_from(const Document& document, Table Tuning::*table) {
  return [&document, table] { return names_in(all_entries(document.shown(), table)); };
}

auto categories_from(const DesignModel& design) {
  return [&design] { return category_names_of(design.current()); };
}

/// Makes a panel that edits `rules`. `add_rows` adds the rows that go between the category and the numbers in `keys`.
template <typename Rules, size_t Count, typename AddRows>
QWidget* make_rules_panel(Document& document, const DesignModel& design, Rules SoundscapeData::*rules,
                          const std::array<NumberKey<Rules>, Count>& keys, const AddRows& add_rows) {
  auto* panel = new QWidget;
  const auto form = std::make_shared<EntryForm<Rules>>(
      panel, document, [&document, rules] { return std::optional(document.shown().soundscape.*rules); },
      [rules](Project& project) -> Rules& { return project.soundscape.*rules; });
  form->name_row("Category", "default", "The category whose curves and settings apply to these sounds",
                 categories_from(design), &Rules::category);
  add_rows(*form);
  for (const NumberKey<Rules>& key : keys) form->number_row(key.title, range_for(key), key.meaning, key.value);
  QObject::connect(&document, &Document::changed, panel, [form] { form->refresh(); });
  form->refresh();
  return panel;
}

}  // namespace

void add_soundscape_rows(PropertyForm& form, const InspectorModels& models) {
  form.add_name_choice(
      "Sound material", "None",
      "The sound material that chooses the prop's impact cues. Create sound materials in the Impacts panel",
      names_from(models.document, &Tuning::sound_materials), [](Prop& prop) { return &prop.material; });
  add_enum_row(form, "Shape", prop_form_names,
               "The shape of each piece. A barrel lies along X. The Y size is the diameter of a barrel or a ball",
               [](Prop& prop) { return &prop.form; });
  form.add_numbers("Piece size", {"m", min_prop_size_m, max_prop_size_m, 2, 0.01, {}}, "the size of each piece",
                   [](Prop& prop) { return &prop.size; });
  form.add_numbers("Stack count", {"", 1, max_stack_side, 0, 0.1, 1}, "the number of pieces along this axis",
                   [](Prop& prop) { return &prop.stack; });
  form.add_numbers("Start velocity", {"m/s", -max_prop_speed_m_s, max_prop_speed_m_s, 1, 0.05, 0},
                   "the prop's velocity at its start time. For a stack, this is the velocity at the top",
                   [](Prop& prop) { return &prop.velocity; });
  add_number_rows(form, prop_numbers);

  add_enum_row(form, "Movement", wandering_names,
               "Whether people stand still, walk within the painted zone, or walk through the level. People in a queue "
               "stand still",
               [](Crowd& crowd) { return &crowd.wandering; });
  add_number_rows(form, crowd_numbers);
  form.add_number("Brush radius", {"m", min_patch_radius_m, max_patch_radius_m, 1, 0.05, {}},
                  "The radius of each painted patch",
                  [](auto& object) -> decltype(&object.zone.radius_m) { return &object.zone.radius_m; });

  form.add_name_choice(
          "Cue", "None", "The cue that the scatter zone or ambience bed plays. Create cues in the Cues panel",
          names_from(models.document, &Tuning::cues),
          []<typename Object>(Object & object) -> std::string* requires std::is_same_v<Object, Scatter> ||
                                                      std::is_same_v<Object, Bed> { return &object.cue; })
      ->setObjectName("ambience cue");
  form.add_name_choice("Category", "default", "The category whose curves and settings apply to the scattered sounds",
                       categories_from(models.design), [](Scatter& scatter) { return &scatter.category; })
      ->setObjectName("scatter category");
  add_number_rows(form, scatter_numbers);
}

QWidget* make_impact_rules_panel(Document& document, const DesignModel& design) {
  return make_rules_panel(
      document, design, &SoundscapeData::impact_rules, impact_rule_numbers, [&](EntryForm<ImpactRules>& form) {
        form.name_row("Default surface", "None",
                      "The sound material for level materials that no sound material matches",
                      names_from(document, &Tuning::sound_materials), &ImpactRules::default_surface);
      });
}

QWidget* make_crowd_rules_panel(Document& document, const DesignModel& design) {
  return make_rules_panel(document, design, &SoundscapeData::crowd_rules, crowd_rule_numbers,
                          [](EntryForm<CrowdRules>& /*form*/) {});
}

}  // namespace earshot
