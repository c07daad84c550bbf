#pragma once

#include <QString>

#include "core/base/text.h"

namespace earshot {

inline QString to_qt(std::string_view text) {
  return QString::fromUtf8(QByteArrayView(text));
}

inline QString path_to_qt(const std::filesystem::path& path) {
  return to_qt(path_to_utf8(path));
}

inline std::filesystem::path path_from_qt(const QString& text) {
  return utf8_to_path(text.toStdString());
}

/// With a decimal point or comma.
inline std::optional<double> typed_number(QString text) {
  return parse_number(text.replace(',', '.').toStdString());
}

/// Tooltips guess whether they were given HTML, so users' text is escaped and marked as such.
inline QString as_tooltip(const QString& text) {
  return "<qt>" + text.toHtmlEscaped() + "</qt>";
}

}  // namespace earshot
