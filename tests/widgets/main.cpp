#include <gtest/gtest.h>

#include "tests/support/editor_driver.h"
#include "tests/support/virtual_sound_card.h"
#include "widgets/window/application.h"
#include "widgets/window/theme.h"

#ifdef EARSHOT_SANITIZED
// This override keeps Mesa's driver loaded. Otherwise LeakSanitizer would report the memory that the driver's globals
// point to.
extern "C" int dlclose(void* /*library*/) noexcept {
  return 0;
}
#endif

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const earshot::ScratchHome home;
  const earshot::NoSoundCard no_sound_card;
  // The tests fill in file dialogs, which they can do only with Qt's own.
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  earshot::prepare_application();
  const earshot::Application application(argc, argv);
  earshot::apply_theme();
  return RUN_ALL_TESTS();
}
