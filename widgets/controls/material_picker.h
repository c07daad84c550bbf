#pragma once

#include <QComboBox>

#include <QLineEdit>
#include "widgets/model/document/document.h"

namespace earshot {

/// A drop-down list of the project's custom materials, followed by those of the material library. The list has a search
/// box, and shows each material's absorption.
class MaterialPicker : public QComboBox {
 public:
  using Choice = std::optional<MaterialChoice>;

  /// `none` is the label of the first item, which means that no material is chosen.
  MaterialPicker(const Document& document, QString none, const QString& tip, const std::function<void(Choice)>& choose);

  void show_choice(const Choice& choice);
  void showPopup() override;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void fill(const Project& project);
  void filter();

  QString none_;
  std::vector<std::string> names_;
  QLineEdit* search_;
};

/// "wood_floor" becomes "Wood floor".
QString readable_name(std::string_view name);

}  // namespace earshot
