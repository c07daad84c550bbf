#include "widgets/controls/material_picker.h"

#include <fmt/format.h>

#include <QBoxLayout>
#include <QKeyEvent>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>
#include "core/level/materials.h"
#include "core/project/library.h"
#include "widgets/controls/controls.h"

namespace earshot {

namespace {

constexpr int absorption_role = Qt::UserRole;
constexpr int words_role = Qt::UserRole + 1;

/// Draws a material's name, and on the right its absorption in each octave as bars, and at 500 Hz as a number.
class AbsorptionDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    const QVariantList octaves = index.data(absorption_role).toList();
    if (octaves.empty()) return;
    const QRectF row = option.rect.adjusted(0, 2, -4, -2);
    constexpr double bar_px = 6;
    const double left = row.right() - bar_px * static_cast<double>(octaves.size());
    painter->fillRect(QRectF(left, row.top(), row.right() - left, row.height()), QColor(0, 0, 0, 70));
    for (int octave = 0; octave < octaves.size(); ++octave) {
      const double height = std::max(row.height() * octaves[octave].toDouble(), 1.0);
      painter->fillRect(QRectF(left + bar_px * octave, row.bottom() - height, bar_px - 1, height),
                        QColor(92, 214, 255));
    }
    painter->setPen(option.palette.text().color());
    painter->drawText(row.adjusted(0, -2, left - row.right() - 6, 2), Qt::AlignRight | Qt::AlignVCenter,
                      QString::number(octaves[2].toDouble(), 'f', 2));
  }

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(90, 4);
  }
};

}  // namespace

MaterialPicker::MaterialPicker(const Document& document, QString none, const QString& tip,
                               const std::function<void(Choice)>& choose)
    : none_(std::move(none)), search_(new QLineEdit) {
  // This style gives a plain list below the box, instead of a menu as tall as the screen.
  setStyleSheet("QComboBox { combobox-popup: 0; }");
  setItemDelegate(new AbsorptionDelegate(this));
  search_->setObjectName("material search");
  search_->setPlaceholderText("Type to search");
  search_->setFocusPolicy(Qt::NoFocus);
  qobject_cast<QBoxLayout*>(view()->parentWidget()->layout())->insertWidget(0, search_);
  view()->installEventFilter(this);
  connect(search_, &QLineEdit::textChanged, this, &MaterialPicker::filter);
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
  if (names != names_) {
    const QString shown = currentText();
    names_ = std::move(names);
    clear();
    addItem(none_);
    for (const std::string& name : names_) addItem(readable_name(name));
    setCurrentIndex(findText(shown));
  }
  const auto describe = [&](const std::string& name, const auto& material) {
    const auto row = static_cast<int>(std::ranges::find(names_, name) - names_.begin()) + 1;
    setItemData(row, QVariantList(material.absorption.begin(), material.absorption.end()), absorption_role);
    setItemData(row, to_qt(fmt::format("{}", fmt::join(material.words, " "))), words_role);
    setItemData(row,
                to_qt(fmt::format("Absorbs {} of the sound, from {} to {} Hz. More absorption gives a shorter reverb",
                                  fmt::join(material.absorption, ", "), octaves_hz.front(), octaves_hz.back())),
                Qt::ToolTipRole);
  };
  for (const LibraryMaterial& material : material_library()) describe(material.name, material);
  for (const auto& [name, material] : custom) describe(name, material);
}

void MaterialPicker::showPopup() {
  search_->clear();
  view()->setMinimumWidth(view()->sizeHintForColumn(0) + 20);
  QComboBox::showPopup();
}

bool MaterialPicker::eventFilter(QObject* watched, QEvent* event) {
  // The list keeps the focus, for the arrow keys and Enter. What is typed goes to the search box.
  const bool is_key = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
  const QKeyEvent* key = is_key ? static_cast<QKeyEvent*>(event) : nullptr;
  const bool is_typing =
      key != nullptr && (key->key() == Qt::Key_Backspace || (!key->text().isEmpty() && key->text().front().isPrint()));
  if (!is_typing) return QComboBox::eventFilter(watched, event);
  QCoreApplication::sendEvent(search_, event);
  event->accept();
  return true;
}

void MaterialPicker::filter() {
  auto* list = qobject_cast<QListView*>(view());
  const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
  std::optional<int> first;
  for (int row = 0; row < count(); ++row) {
    const QString text = itemText(row) + ' ' + itemData(row, words_role).toString();
    const bool matches =
        std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    list->setRowHidden(row, !matches);
    if (matches && !first) first = row;
  }
  if (!words.empty()) list->setCurrentIndex(model()->index(first.value_or(-1), 0));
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
