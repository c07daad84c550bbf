find_package(hwy REQUIRED)
earshot_find(portaudio HEADER portaudio.h LIBRARIES portaudio)
include(renderer_sources.cmake)

earshot_library(audio
  SOURCES control/scene_listener.cpp control/scene_player.cpp control/soundscape_runner.cpp control/voice_controller.cpp
          control/voice_thread.cpp
          ${EARSHOT_RENDERER_SOURCES}
          output/monitor.cpp output/offline_render.cpp output/playout.cpp output/response_render.cpp
          sounds/clip.cpp sounds/reverb_loading.cpp sounds/sound_bank.cpp sounds/sound_stream.cpp
          voices/soundscape_player.cpp voices/source_player.cpp voices/voice.cpp voices/voice_pool.cpp
  PUBLIC earshot_live
  PRIVATE hwy::hwy
  PRECOMPILE ${EARSHOT_COMMON_HEADERS})
# GCC clears and copies a block with x86's string instructions, which are slower than the C library's functions.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EARSHOT_LINT_ONLY)
  target_compile_options(earshot_audio PRIVATE -mstringop-strategy=libcall)
endif()
# earshot_renderer.h includes the other public headers by their installed names.
target_include_directories(earshot_audio PUBLIC ${PROJECT_SOURCE_DIR}/core/runtime/api)
# Highway compiles this file once for each instruction set, by including it again.
set_source_files_properties(dsp/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

# Apart from the rest, so that the command line needs no sound system.
earshot_library(audio_device
  SOURCES output/device.cpp
  PUBLIC earshot_audio
  PRIVATE External::portaudio
  PRECOMPILE <vector>)
if(WIN32)
  target_sources(earshot_audio_device PRIVATE output/drivers_wasapi.cpp)
  target_link_libraries(External::portaudio INTERFACE ksuser winmm)
else()
  earshot_find(alsa HEADER alsa/asoundlib.h LIBRARIES asound)
  target_sources(earshot_audio_device PRIVATE output/drivers_alsa.cpp)
  target_link_libraries(earshot_audio_device PRIVATE External::alsa ${CMAKE_DL_LIBS})
endif()
# GCC takes a file in a unit for a header, where a class may not hold a type from an anonymous namespace.
set_source_files_properties(output/device.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
