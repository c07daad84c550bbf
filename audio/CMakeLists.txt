pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET portaudio-2.0)
pkg_check_modules(alsa REQUIRED IMPORTED_TARGET alsa)

earshot_library(audio
  SOURCES convolver.cpp mixer.cpp offline_render.cpp reverb_set.cpp sound_bank.cpp source_player.cpp voice.cpp
  PUBLIC earshot_audition earshot_signal)

# Apart from the rest, so that the command line needs no sound system.
earshot_library(audio_device
  SOURCES device.cpp quiet_drivers_posix.cpp
  PUBLIC earshot_audio
  PRIVATE PkgConfig::portaudio PkgConfig::alsa ${CMAKE_DL_LIBS}
  PRECOMPILE <vector>)
