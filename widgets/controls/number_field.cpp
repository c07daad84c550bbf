#include "widgets/controls/number_field.h"

#include <QContextMenuEvent>
#include <QLineEdit>
#include <QMenu>
#include <cmath>
#include <utility>

namespace earshot {

NumberField::NumberField(const NumberRange& range, const QString& tip) {
  set_range(range);
  setToolTip(tip);
  setButtonSymbols(NoButtons);
  setKeyboardTracking(false);
  // A mouse press may start a drag, so the field takes the focus only when the button is released.
  setFocusPolicy(Qt::TabFocus);
  lineEdit()->setFocusPolicy(Qt::NoFocus);
  lineEdit()->setCursor(Qt::SizeHorCursor);
  lineEdit()->installEventFilter(this);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setMinimumWidth(64);
  connect(this, &QDoubleSpinBox::valueChanged, this,
          [this](double value) { Q_EMIT edited(std::max(value, range_.low)); });
}

void NumberField::set_range(const NumberRange& range) {
  if (std::exchange(range_, range) == range) return;
  const QSignalBlocker quiet(this);
  setDecimals(range.decimals);
  setRange(range.low, range.high);
  setSingleStep(10 * range.per_pixel);
  setSuffix(range.unit.isEmpty() || range.unit == "°" ? range.unit : " " + range.unit);
}

void NumberField::show_value(std::optional<double> value) {
  const bool is_turn = range_.unit == "°" && range_.low == -180 && range_.high == 180;
  if (value && is_turn) value = std::remainder(*value, 360.0);
  // Setting an unchanged value would erase what the user is typing.
  if (value && specialValueText().isEmpty() && textFromValue(*value) == textFromValue(this->value())) return;
  if (!value && !specialValueText().isEmpty()) return;
  const QSignalBlocker quiet(this);
  setSpecialValueText(value ? "" : "mixed");
  // Qt shows the special value text when the field is at its minimum, so the minimum moves below the valid range.
  setMinimum(value ? range_.low : range_.low - std::pow(10.0, -range_.decimals));
  setValue(value.value_or(minimum()));
}

void NumberField::edit_with(Document& document, const QString& step_name, std::function<void(Project&, float)> apply) {
  connect(this, &NumberField::drag_started, &document, [&document, step_name] { document.begin_gesture(step_name); });
  connect(this, &NumberField::drag_finished, &document, &Document::end_gesture);
  connect(this, &NumberField::edited, &document, [this, &document, step_name, apply = std::move(apply)](double value) {
    const auto change = [&](Project& project) { apply(project, static_cast<float>(value)); };
    if (press_) {
      document.update_gesture(change);
    } else {
      document.edit(step_name, change);
    }
  });
}

QValidator::State NumberField::validate(QString& text, int& position) const {
  return QDoubleSpinBox::validate(text.replace(',', '.'), position);
}

bool NumberField::eventFilter(QObject* watched, QEvent* event) {
  const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
  if (mouse == nullptr || !isEnabled() || (hasFocus() && !press_)) return QDoubleSpinBox::eventFilter(watched, event);
  const double x_px = mouse->position().x();
  if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton) {
    press_ = {x_px, specialValueText().isEmpty() ? value() : range_.default_value.value_or(0)};
  } else if (event->type() == QEvent::MouseMove && press_) {
    if (std::abs(x_px - press_->x_px) > 3 && !std::exchange(press_->is_dragging, true)) Q_EMIT drag_started();
    if (press_ && press_->is_dragging) setValue(press_->value + (x_px - press_->x_px) * range_.per_pixel);
  } else if (event->type() == QEvent::MouseButtonRelease && press_) {
    const bool was_dragging = press_->is_dragging;
    press_.reset();
    if (was_dragging) {
      Q_EMIT drag_finished();
    } else {
      setFocus();
      selectAll();
    }
  }
  return true;
}

void NumberField::contextMenuEvent(QContextMenuEvent* event) {
  if (!range_.default_value) {
    QDoubleSpinBox::contextMenuEvent(event);
    return;
  }
  const double default_value = *range_.default_value;
  QMenu menu;
  menu.addAction("Reset to " + textFromValue(default_value) + suffix(), [&] { setValue(default_value); });
  menu.exec(event->globalPos());
}

void NumberField::keyPressEvent(QKeyEvent* event) {
  QDoubleSpinBox::keyPressEvent(event);
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return;
  // Enter ends typing. Giving up the focus makes Space and Ctrl+Z shortcuts again, and accepting the event keeps a
  // dialog open to show the result.
  clearFocus();
  event->accept();
}

void NumberField::wheelEvent(QWheelEvent* event) {
  // Scrolling a panel must not change the fields that pass under the pointer.
  if (hasFocus()) {
    QDoubleSpinBox::wheelEvent(event);
  } else {
    event->ignore();
  }
}

}  // namespace earshot
