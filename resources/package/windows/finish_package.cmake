# CPack runs this once it has made the ZIP file. It puts that file into build/, with the installer and the sources that
# the LGPL asks for.
set(root ${CPACK_EARSHOT_SOURCE_DIR})
set(stem ${root}/build/${CPACK_PACKAGE_FILE_NAME})
file(COPY ${CPACK_PACKAGE_FILES} DESTINATION ${root}/build)

# The uninstaller deletes only what was installed, so that it spares what a user has saved among it.
set(staged ${CPACK_TEMPORARY_DIRECTORY})
file(GLOB_RECURSE entries LIST_DIRECTORIES ON RELATIVE ${staged} ${staged}/*)
list(REVERSE entries)
set(removals "")
foreach(entry ${entries})
  string(REPLACE "/" "\\" name ${entry})
  if(IS_DIRECTORY ${staged}/${entry})
    string(APPEND removals "RMDir \"$INSTDIR\\${name}\"\n")
  else()
    string(APPEND removals "Delete \"$INSTDIR\\${name}\"\n")
  endif()
endforeach()
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/removals.nsh "${removals}")
execute_process(COMMAND makensis -V2 -WX -DVERSION=${CPACK_PACKAGE_VERSION} -DFILES=${staged} -DOUTPUT=${stem}-setup.exe
  -DREMOVALS=${CPACK_TOPLEVEL_DIRECTORY}/removals.nsh ${CMAKE_CURRENT_LIST_DIR}/installer.nsi COMMAND_ERROR_IS_FATAL ANY)

set(sources lame libsndfile libsoxr mpg123 qt6-base qt6-svg qt6-websockets)
list(TRANSFORM sources PREPEND build/windows-libraries/sources/)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${stem}-lgpl-sources.tar ${sources}
  resources/package/windows/toolchain resources/package/debian/debian_archive.sh
  WORKING_DIRECTORY ${root} COMMAND_ERROR_IS_FATAL ANY)
