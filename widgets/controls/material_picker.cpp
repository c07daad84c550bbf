#include "widgets/controls/material_picker.h"

#include <fmt/format.h>

#include "core/level/materials.h"
#include "core/project/library.h"
#include "widgets/controls/controls.h"

namespace earshot {

MaterialPicker::MaterialPicker(const Document& document, QString none, const QString& tip,
                               const std::function<void(Choice)>& choose)
    : none_(std::move(none)) {
  setToolTip(tip);
  setMaxVisibleItems(20);
  setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(8);
  setPlaceholderText("Choose…");
  connect(this, &QComboBox::activated, this,
          [this, choose](int index) { choose(index > 0 ? Choice(names_.at(index - 1)) : std::nullopt); });
  connect(&document, &Document::settled, this, [this, &document] { fill(document.shown()); });
  fill(document.shown());
}

void MaterialPicker::fill(const Project& project) {
  const auto custom = all_entries(project, &Tuning::custom_materials);
  std::vector<std::string> names;
  names.reserve(names_.size());
  for (const auto& [name, material] : custom) names.push_back(name);
  for (const LibraryMaterial& material : material_library()) {
    if (!custom.contains(material.name)) names.push_back(material.name);
  }
  std::ranges::sort(names.begin() + std::ssize(custom), names.end());
  if (names == names_) return;
  const QString shown = currentText();
  names_ = std::move(names);
  clear();
  addItem(none_);
  for (const std::string& name : names_) addItem(readable_name(name));
  for (const LibraryMaterial& material : material_library()) {
    if (custom.contains(material.name)) continue;
    setItemData(findText(readable_name(material.name)),
                to_qt(fmt::format("Absorbs {}, from {} to {} Hz", fmt::join(material.absorption, ", "),
                                  octaves_hz.front(), octaves_hz.back())),
                Qt::ToolTipRole);
  }
  setCurrentIndex(findText(shown));
}

void MaterialPicker::show_choice(const Choice& choice) {
  const auto* name = choice ? std::get_if<std::string>(&*choice) : nullptr;
  setCurrentIndex(name != nullptr ? findText(readable_name(*name), Qt::MatchFixedString)
                                  : -static_cast<int>(choice.has_value()));
}

QString readable_name(std::string_view name) {
  return capitalized(name).replace('_', ' ');
}

}  // namespace earshot
