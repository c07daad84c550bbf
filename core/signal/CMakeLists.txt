find_package(kissfft REQUIRED COMPONENTS SHARED float)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(soxr REQUIRED IMPORTED_TARGET soxr)
pkg_check_modules(ebur128 REQUIRED IMPORTED_TARGET libebur128)

earshot_library(signal
  SOURCES decay.cpp fft.cpp loudness.cpp reverb_calibration.cpp reverb_response.cpp reverb_texture.cpp
          sound_decoder.cpp sound_file.cpp stream_resampler.cpp
  PUBLIC earshot_base
  PRIVATE kissfft::kissfft PkgConfig::ebur128 PkgConfig::sndfile PkgConfig::soxr)
