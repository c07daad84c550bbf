install(FILES debian/earshot.desktop DESTINATION share/applications)
install(FILES debian/earshot.xml DESTINATION share/mime/packages)
install(FILES ../icons/earshot.svg DESTINATION share/icons/hicolor/scalable/apps)

install(CODE "
  set(OUTPUT \"${CMAKE_CURRENT_BINARY_DIR}/man\")
  set(VERSION ${PROJECT_VERSION})
  include(\"${CMAKE_CURRENT_LIST_DIR}/manual_pages.cmake\")")
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/man/ DESTINATION share/man/man1 FILES_MATCHING PATTERN *.1.gz)

# These are compiled in. Shared libraries bring their own licences.
install_debian_licences(libasio-dev libcli11-dev libfmt-dev libglm-dev libhwy-dev libimgui-dev libkissfft-dev
  libreaderwriterqueue-dev librecast-dev libsimde-dev libstb-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Earshot project <maintainers@earshot.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor for game acoustics")
set(CPACK_PACKAGE_DESCRIPTION "Earshot bakes a level's acoustics by simulation, shows them as heatmaps
and plays them live. This package holds the editor, the command line, the
demos, the libraries that games link, and plug-ins for Godot and Unity.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
  WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while it runs, so they cannot be found from the programs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libasound2-plugins, fonts-dejavu-core, libzstd-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
