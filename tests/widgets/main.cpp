#include <gtest/gtest.h>

#include "tests/support/editor_driver.h"
#include "tests/support/virtual_sound_card.h"
#include "widgets/window/theme.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const earshot::ScratchHome home;
  const earshot::NoSoundCard no_sound_card;
  earshot::prepare_application();
  const QApplication application(argc, argv);
  earshot::apply_theme();
  return RUN_ALL_TESTS();
}
