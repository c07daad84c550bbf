# libearshot.a, which games link: the runtime and base in one archive that needs only zstd.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

function(earshot_game_library name)
  add_library(${name} STATIC)
  foreach(room base runtime)
    get_target_property(sources earshot_${room} SOURCES)
    list(FILTER sources EXCLUDE REGEX "/(child_process_posix|importer|table)\\.cpp$")
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/core/${room}/)
    target_sources(${name} PRIVATE ${sources})
  endforeach()
  # As one unit it reads the header-only libraries once.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden)
  target_compile_options(${name} PRIVATE ${EARSHOT_COMPILE_OPTIONS})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE fmt::fmt-header-only glm::glm nlohmann_json::nlohmann_json Threads::Threads
    utf8cpp zstd::libzstd_shared)
endfunction()

earshot_game_library(earshot_game)
set_target_properties(earshot_game PROPERTIES OUTPUT_NAME earshot)

# Both files find the rest from where they stand, so an installation can be moved.
file(RELATIVE_PATH include_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(archive ${CMAKE_STATIC_LIBRARY_PREFIX}earshot${CMAKE_STATIC_LIBRARY_SUFFIX})
configure_file(earshot.pc.in earshot.pc @ONLY)
configure_file(EarshotConfig.cmake.in EarshotConfig.cmake @ONLY)
write_basic_package_version_file(EarshotConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS earshot_game ARCHIVE COMPONENT runtime)
install(FILES ../api/earshot.h TYPE INCLUDE COMPONENT runtime)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/earshot.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/EarshotConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/EarshotConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Earshot COMPONENT runtime)
