pkg_check_modules(portaudio REQUIRED IMPORTED_TARGET portaudio-2.0)
pkg_check_modules(alsa REQUIRED IMPORTED_TARGET alsa)
pkg_check_modules(mysofa REQUIRED IMPORTED_TARGET libmysofa)

earshot_library(audio
  SOURCES binaural.cpp bus_tree.cpp clip.cpp convolver.cpp hrtf.cpp lane.cpp lane_filters.cpp limiter.cpp mixer.cpp
          monitor.cpp offline_render.cpp playhead.cpp playout.cpp reverb_bank.cpp sound_bank.cpp sound_stream.cpp
          soundscape_player.cpp source_player.cpp speakers.cpp voice.cpp voice_pool.cpp wall_echoes.cpp
  PUBLIC earshot_audition
  PRIVATE PkgConfig::mysofa)

# Apart from the rest, so that the command line needs no sound system.
earshot_library(audio_device
  SOURCES device.cpp quiet_drivers_posix.cpp
  PUBLIC earshot_audio
  PRIVATE PkgConfig::portaudio PkgConfig::alsa ${CMAKE_DL_LIBS}
  PRECOMPILE <vector>)
# GCC takes a file in a unit for a header, where a class may not hold a type from an anonymous namespace.
set_source_files_properties(device.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
