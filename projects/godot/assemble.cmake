# Puts a usable add-on and sample into the folder DESTINATION. LIBRARY is the native library's file.
# The sample is a whole Godot project, with its own copies of the add-on and of the demo church.
set(here ${CMAKE_CURRENT_LIST_DIR})
foreach(project ${DESTINATION} ${DESTINATION}/sample)
  file(INSTALL ${here}/addons DESTINATION ${project} MESSAGE_NEVER)
  file(INSTALL ${LIBRARY} DESTINATION ${project}/addons/earshot/bin MESSAGE_NEVER)
  file(INSTALL ${here}/../../resources/presets/starting.earshot-library DESTINATION ${project}/addons/earshot/editor
    MESSAGE_NEVER)
endforeach()
file(INSTALL ${here}/sample DESTINATION ${DESTINATION} MESSAGE_NEVER)
file(INSTALL ${here}/../church DESTINATION ${DESTINATION}/sample MESSAGE_NEVER
  PATTERN *.bake* EXCLUDE PATTERN *-export EXCLUDE)
# A headless Godot 4.6 can crash as it ends the import in which it first finds an extension, so this list names ours.
file(INSTALL ${here}/extension_list.cfg DESTINATION ${DESTINATION}/sample/.godot MESSAGE_NEVER)
