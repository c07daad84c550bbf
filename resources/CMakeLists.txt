file(GLOB resources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.json *.qss export/* icons/* presets/* shaders/*)
foreach(resource ${resources})
  configure_file(${resource} ${EARSHOT_SHARE_DIR}/${resource} COPYONLY)
endforeach()

find_file(EARSHOT_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF
  NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "The font of legends and labels")
configure_file(${EARSHOT_FONT} ${EARSHOT_SHARE_DIR}/label-font.ttf COPYONLY)

find_file(EARSHOT_DEFAULT_HRTF default.sofa PATHS /usr PATH_SUFFIXES share/libmysofa NO_CMAKE_FIND_ROOT_PATH REQUIRED
  DOC "The HRTF of headphone playback")
configure_file(${EARSHOT_DEFAULT_HRTF} ${EARSHOT_SHARE_DIR}/default.sofa COPYONLY)
