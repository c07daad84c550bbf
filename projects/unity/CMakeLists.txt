# The Unity package, with the shared library as its native plug-in. Unity looks for the name without a version.
set(package share/earshot/unity)
install(DIRECTORY package/ DESTINATION ${package} COMPONENT unity)
install(FILES $<TARGET_FILE:earshot_shared> DESTINATION ${package}/Plugins RENAME libearshot.so COMPONENT unity)
