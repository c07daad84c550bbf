#include "widgets/model/document/messages.h"

#include "widgets/qt_text.h"

namespace earshot {

Messages::Messages(const Document& document) {
  connect(&document, &Document::warned, this, &Messages::warn_of);
  connect(&document, &Document::refused, this, [this] {
    Q_EMIT said("Version B cannot be edited. Press K to return to your design, or choose Design > Swap with B");
  });
  connect(&document, &Document::refused_for_game, this, [this] {
    Q_EMIT said("This would change one of the game's emitters. Disconnect or close the capture first");
  });
  connect(&document, &Document::replaced, this, [this] {
    warnings_.clear();
    Q_EMIT changed();
  });
}

void Messages::warn(const std::string& warning) {
  warn_of({warning});
}

void Messages::warn_of(const Warnings& warnings) {
  if (warnings.empty()) return;
  for (const std::string& warning : warnings) {
    warnings_.removeOne(to_qt(warning));
    warnings_.append(to_qt(warning));
  }
  Q_EMIT changed();
  Q_EMIT said(warnings_.last());
}

}  // namespace earshot
