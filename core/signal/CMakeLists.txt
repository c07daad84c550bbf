find_package(kissfft REQUIRED COMPONENTS SHARED float)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(soxr REQUIRED IMPORTED_TARGET soxr)

earshot_library(signal
  SOURCES decay.cpp fft.cpp reverb_response.cpp sound_file.cpp
  PUBLIC earshot_base
  PRIVATE kissfft::kissfft PkgConfig::sndfile PkgConfig::soxr)
