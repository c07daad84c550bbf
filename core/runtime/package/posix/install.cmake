# Linux also gets the static library, and files for pkg-config.
set_target_properties(earshot_game PROPERTIES OUTPUT_NAME earshot)
set(archive ${CMAKE_STATIC_LIBRARY_PREFIX}earshot${CMAKE_STATIC_LIBRARY_SUFFIX})
set(shared_library ${CMAKE_SHARED_LIBRARY_PREFIX}earshot${CMAKE_SHARED_LIBRARY_SUFFIX})
install(TARGETS earshot_game COMPONENT runtime)
foreach(package earshot earshot-shared)
  configure_file(posix/${package}.pc.in ${package}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)
endforeach()
