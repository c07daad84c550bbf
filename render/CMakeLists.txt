earshot_find(imgui HEADER imgui.h FOLDERS imgui LIBRARIES imgui)
earshot_find(imgui_opengl HEADER imgui_impl_opengl3.h FOLDERS imgui/backends)
# Debian builds Dear ImGui without its own copy of stb.
find_library(EARSHOT_STB_LIBRARY stb)
if(EARSHOT_STB_LIBRARY)
  target_link_libraries(External::imgui INTERFACE ${EARSHOT_STB_LIBRARY})
endif()

# --reproducible makes the generator use its packaged description of OpenGL instead of downloading one.
find_program(GLAD_EXECUTABLE glad REQUIRED)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_EXECUTABLE} --quiet --reproducible --api gl:core=3.3 --extensions GL_KHR_debug --out-path ${glad_dir} c
  VERBATIM)
add_custom_target(glad_sources DEPENDS ${glad_dir}/src/gl.c)
add_library(glad STATIC ${glad_dir}/src/gl.c)
add_dependencies(glad glad_sources)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)
set_target_properties(glad PROPERTIES EXPORT_COMPILE_COMMANDS OFF POSITION_INDEPENDENT_CODE ON)

# glad stays private: Qt's headers undefine its macros.
earshot_library(render
  SOURCES camera.cpp compass.cpp cutaway.cpp gizmo.cpp gl_objects.cpp heatmap_layer.cpp line_painter.cpp
          overlay_painter.cpp renderer.cpp scene_painter.cpp volume_lines.cpp wave_picture.cpp
  PUBLIC earshot_bake earshot_maps
  PRIVATE glad External::imgui External::imgui_opengl ${CMAKE_DL_LIBS})
