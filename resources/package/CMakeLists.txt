# What is installed, and the packages that hold it. The runtime adds itself in core/runtime/package.
include(GNUInstallDirs)

# The programs find each other and ../share/earshot from where they stand.
install(TARGETS earshot earshot-cli earshot-import DESTINATION bin)
install(DIRECTORY ${EARSHOT_SHARE_DIR} DESTINATION share PATTERN projects EXCLUDE)
foreach(demo church game station warehouse)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/projects/${demo} DESTINATION share/earshot/projects
    PATTERN *.bake* EXCLUDE PATTERN *-export EXCLUDE)
endforeach()

set(documents share/doc/earshot)
install(FILES ${PROJECT_SOURCE_DIR}/README.md NOTICES.md DESTINATION ${documents})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})

# Installs the licences of these packages as Debian records them.
function(install_debian_licences)
  foreach(package ${ARGN})
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    install(FILES ${licence} DESTINATION ${documents}/licences RENAME ${package}.txt OPTIONAL)
  endforeach()
endfunction()
install_debian_licences(fonts-dejavu-core libmysofa1 python3-glad)

set(CPACK_PACKAGE_NAME earshot)
set(CPACK_STRIP_FILES ON)
if(WIN32)
  include(windows/package.cmake)
else()
  include(debian/package.cmake)
endif()
include(CPack)
