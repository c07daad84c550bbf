# Windows gets only the DLL, because a static library links only with the compiler that made it.
set_target_properties(earshot_shared PROPERTIES PREFIX "" PDB_NAME earshot-runtime)
if(NOT MINGW)
  return()
endif()

# Microsoft's linker needs an import library in its own format. Every other linker reads that format too.
find_program(EARSHOT_DLLTOOL llvm-dlltool-14 REQUIRED)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/earshot.def)
set(import_library ${CMAKE_CURRENT_BINARY_DIR}/earshot.lib)
add_custom_command(TARGET earshot_shared POST_BUILD
  COMMAND gendef $<TARGET_FILE:earshot_shared>
  COMMAND ${EARSHOT_DLLTOOL} -m i386:x86-64 -d ${exports} -l ${import_library}
  BYPRODUCTS ${exports} ${import_library} VERBATIM)
install(FILES ${import_library} TYPE LIB COMPONENT runtime)
