#include "widgets/controls/property_form.h"

#include <span>

namespace earshot {

QCheckBox* make_switch(const QString& text, const QString& tip, const std::function<void(bool)>& set) {
  auto* box = new QCheckBox(text);
  box->setToolTip(tip);
  QObject::connect(box, &QCheckBox::clicked, box, set);
  return box;
}

bool show_switch(QCheckBox* box, const std::vector<bool>& values) {
  const std::optional<bool> value = shared_value(values);
  box->setCheckState(value.value_or(false) ? Qt::Checked : Qt::Unchecked);
  if (!value) box->setCheckState(Qt::PartiallyChecked);
  box->setTristate(!value);
  return !values.empty();
}

QPushButton* make_file_button(const std::function<void()>& choose) {
  QPushButton* button = make_button("", "", choose);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return button;
}

void show_file(QPushButton* button, const std::filesystem::path& file) {
  const QString name = file.empty() ? "Choose…" : path_to_qt(file.filename());
  button->setText(button->fontMetrics().elidedText(name, Qt::ElideMiddle, 170).replace('&', "&&"));
  button->setToolTip(as_tooltip("Click to choose another file than " + path_to_qt(file)));
}

PropertyForm::PropertyForm(QWidget* parent, Document& edited) : document(edited), grid_(new QGridLayout(parent)) {
  grid_->setContentsMargins(8, 6, 8, 2);
  grid_->setVerticalSpacing(3);
  grid_->setColumnStretch(1, 1);
}

void PropertyForm::add_row(const QString& label, QWidget* widget, std::function<bool()> show) {
  const auto row = static_cast<int>(rows_.size());
  rows_.push_back({label.isEmpty() ? nullptr : new QLabel(label), widget, std::move(show)});
  if (label.isEmpty()) {
    grid_->addWidget(widget, row, 0, 1, 2);
  } else {
    grid_->addWidget(rows_.back().label, row, 0);
    grid_->addWidget(widget, row, 1);
  }
  grid_->setRowStretch(row, 0);
  grid_->setRowStretch(row + 1, 1);
}

void PropertyForm::add_page(const std::function<bool()>& is_open, const std::function<void()>& add_rows) {
  const size_t first = rows_.size();
  add_rows();
  for (Row& row : std::span(rows_).subspan(first))
    row.show = [is_open, show = row.show] { return show() && is_open(); };
}

void PropertyForm::refresh() {
  for (const auto& [label, widget, show] : rows_) {
    const bool applies = show();
    widget->setVisible(applies);
    if (label != nullptr) label->setVisible(applies);
  }
}

QLineEdit* PropertyForm::add_text_row(const QString& label, const std::function<std::vector<std::string>()>& get,
                                      const std::function<void(const Selection&, const std::string&)>& put) {
  auto* field = new QLineEdit;
  // The selection can change before the field loses the focus, so `owner` records the selection whose text is shown.
  const auto owner = std::make_shared<Selection>();
  const auto commit = [field, put, owner] {
    if (!field->isModified()) return;
    field->setModified(false);
    put(*owner, field->text().toStdString());
  };
  QObject::connect(field, &QLineEdit::editingFinished, field, commit);
  QObject::connect(field, &QLineEdit::returnPressed, field, &QWidget::clearFocus);
  add_row(label, field, [this, field, get, owner, commit] {
    if (*owner != document.selection()) commit();
    *owner = document.selection();
    const std::vector<std::string> texts = get();
    const QString text = texts.size() == 1 ? to_qt(texts.front()) : "";
    if (!field->isModified() && field->text() != text) field->setText(text);
    return texts.size() == 1;
  });
  return field;
}

}  // namespace earshot
