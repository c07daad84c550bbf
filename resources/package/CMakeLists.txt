# What is installed, and the Debian package that holds it. The runtime adds itself in core/runtime/package.
include(GNUInstallDirs)

# The programs find each other and ../share/earshot from where they stand.
install(TARGETS earshot earshot-cli earshot-import DESTINATION bin)
install(DIRECTORY ${EARSHOT_SHARE_DIR} DESTINATION share PATTERN projects EXCLUDE)
foreach(demo church game station warehouse)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/projects/${demo} DESTINATION share/earshot/projects
    PATTERN *.bake* EXCLUDE PATTERN *-export EXCLUDE)
endforeach()

install(FILES earshot.desktop DESTINATION share/applications)
install(FILES earshot.xml DESTINATION share/mime/packages)
install(FILES ../icons/earshot.svg DESTINATION share/icons/hicolor/scalable/apps)

set(documents share/doc/earshot)
install(FILES ${PROJECT_SOURCE_DIR}/README.md NOTICES.md DESTINATION ${documents})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})
# The licences of what is compiled or copied in, as Debian records them. Shared libraries bring their own.
foreach(package fonts-dejavu-core libasio-dev libcli11-dev libfmt-dev libglm-dev libhwy-dev libimgui-dev libkissfft-dev
    libmysofa1 libreaderwriterqueue-dev librecast-dev libsimde-dev libstb-dev libutfcpp-dev libxxhash-dev
    nlohmann-json3-dev python3-glad)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} DESTINATION ${documents}/licences RENAME ${package}.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME earshot)
set(CPACK_PACKAGE_CONTACT "The Earshot project <maintainers@earshot.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor for game acoustics")
set(CPACK_PACKAGE_DESCRIPTION "Earshot bakes a level's acoustics by simulation, shows them as heatmaps
and plays them live. This package holds the editor, the command line, the
demos, the libraries that games link, and plug-ins for Godot and Unity.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
  WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while it runs, so they cannot be found from the programs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libasound2-plugins, fonts-dejavu-core, libzstd-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)
