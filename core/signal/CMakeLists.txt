earshot_find(ebur128 HEADER ebur128.h LIBRARIES ebur128)
earshot_find(kissfft HEADER kiss_fftr.h FOLDERS kissfft LIBRARIES kissfft-float|kissfft)
earshot_find(sndfile HEADER sndfile.h LIBRARIES sndfile)
earshot_find(soxr HEADER soxr.h LIBRARIES soxr)

earshot_library(signal
  SOURCES decay.cpp fft.cpp loudness.cpp stream_resampler.cpp
          files/ambisonics.cpp files/hrir_set.cpp files/hrtf_filters.cpp files/sound_decoder.cpp files/sound_file.cpp
          files/sound_header.cpp files/sound_problems.cpp
          reverb/reverb_calibration.cpp reverb/reverb_response.cpp reverb/reverb_texture.cpp
  PUBLIC earshot_base
  PRIVATE External::kissfft External::ebur128 External::sndfile External::soxr)

# Apart from the rest, so that only earshot-import loads HDF5.
find_package(ZLIB REQUIRED)
earshot_find(hdf5 HEADER hdf5.h FOLDERS hdf5/serial LIBRARIES hdf5_serial|hdf5)
target_link_libraries(External::hdf5 INTERFACE ZLIB::ZLIB $<$<PLATFORM_ID:Windows>:shlwapi>)
target_compile_definitions(External::hdf5 INTERFACE $<$<BOOL:${MSVC}>:H5_BUILT_AS_DYNAMIC_LIB>)
earshot_library(sofa
  SOURCES files/sofa_reader.cpp
  PUBLIC earshot_signal
  PRIVATE External::hdf5)
