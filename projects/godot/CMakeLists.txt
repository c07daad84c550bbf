# The add-on for Godot 4 and its sample game. Building them does not need Godot.
add_library(earshot_godot MODULE
  extension/entry.cpp extension/godot_interface.cpp extension/native_class.cpp extension/native_playback.cpp
  extension/native_renderer.cpp extension/native_scene.cpp extension/native_world.cpp extension/sound_feed.cpp
  extension/variant.cpp)
target_include_directories(earshot_godot PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(earshot_godot PRIVATE ${EARSHOT_COMPILE_OPTIONS})
target_link_libraries(earshot_godot PRIVATE earshot_game)
earshot_seal(earshot_godot ${CMAKE_CURRENT_SOURCE_DIR}/extension/exports.map)
target_link_options(earshot_godot PRIVATE $<$<NOT:$<OR:$<CONFIG:Debug>,$<BOOL:${MSVC}>>>:-s>)
set_target_properties(earshot_godot PROPERTIES PREFIX lib UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  CXX_VISIBILITY_PRESET hidden)

# One script lays the files out, both in build/godot and in an installation.
set(assemble ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake)
add_custom_target(earshot_godot_addon ALL
  COMMAND ${CMAKE_COMMAND} -D DESTINATION=${PROJECT_BINARY_DIR}/godot -D LIBRARY=$<TARGET_FILE:earshot_godot>
          -P ${assemble}
  VERBATIM)
install(CODE "set(DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/earshot/godot\")
  set(LIBRARY \"$<TARGET_FILE:earshot_godot>\")
  include(\"${assemble}\")")
