# The Unity package, with the shared library as its native plug-in. Unity looks for the name without a version.
set(package share/earshot/unity)
set(plug_in $<IF:$<PLATFORM_ID:Windows>,earshot.dll,libearshot.so>)
install(DIRECTORY package/ DESTINATION ${package} COMPONENT unity)
install(FILES $<TARGET_FILE:earshot_shared> DESTINATION ${package}/Plugins RENAME ${plug_in} COMPONENT unity)
# Unity warns about an import setting whose file is missing, so each system gets only its own.
install(FILES plug-in-settings/${plug_in}.meta DESTINATION ${package}/Plugins COMPONENT unity)
