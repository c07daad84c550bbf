find_package(CLI11 REQUIRED)

earshot_library(cli
  SOURCES cli/add_door_command.cpp cli/bake_command.cpp cli/calibrate_command.cpp cli/check_command.cpp
          cli/command_line.cpp cli/diff_command.cpp cli/export_command.cpp cli/heatmap_command.cpp
          cli/import_command.cpp cli/info_command.cpp cli/inputs.cpp cli/map_picture.cpp cli/merge_command.cpp
          cli/merge_project_command.cpp cli/new_command.cpp cli/probes_command.cpp cli/query_command.cpp
          cli/edit_rooms_command.cpp cli/render_command.cpp cli/response_command.cpp
          cli/rooms_command.cpp cli/walk_command.cpp
  PRIVATE earshot_audio earshot_checks earshot_export earshot_workflow CLI11::CLI11 nlohmann_json::nlohmann_json)
earshot_program(earshot-cli cli/main.cpp)
target_link_libraries(earshot-cli PRIVATE earshot_cli)
add_dependencies(earshot-cli earshot-import)
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS EARSHOT_VERSION="${PROJECT_VERSION}")

earshot_program(earshot WIN32 editor_main.cpp)
target_link_libraries(earshot PRIVATE earshot_widgets)
add_dependencies(earshot earshot-import)
if(MINGW)
  # Qt's WinMain is compiled with stack protection, whose library this option adds.
  target_link_options(earshot PRIVATE -fstack-protector)
endif()
