find_package(kissfft REQUIRED COMPONENTS SHARED float)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(soxr REQUIRED IMPORTED_TARGET soxr)
pkg_check_modules(ebur128 REQUIRED IMPORTED_TARGET libebur128)

earshot_library(signal
  SOURCES decay.cpp fft.cpp loudness.cpp stream_resampler.cpp
          files/ambisonics.cpp files/hrir_set.cpp files/hrtf_filters.cpp files/sound_decoder.cpp files/sound_file.cpp
          files/sound_header.cpp files/sound_problems.cpp
          reverb/reverb_calibration.cpp reverb/reverb_response.cpp reverb/reverb_texture.cpp
  PUBLIC earshot_base
  PRIVATE kissfft::kissfft PkgConfig::ebur128 PkgConfig::sndfile PkgConfig::soxr)

# Apart from the rest, so that only earshot-import loads HDF5.
pkg_check_modules(hdf5 REQUIRED IMPORTED_TARGET hdf5)
earshot_library(sofa
  SOURCES files/sofa_reader.cpp
  PUBLIC earshot_signal
  PRIVATE PkgConfig::hdf5)
