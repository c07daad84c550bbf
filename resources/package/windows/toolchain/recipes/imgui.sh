enter_source bookworm imgui
static_library imgui -I. imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
mkdir -p "$prefix/include/imgui/backends"
cp imconfig.h imgui.h "$prefix/include/imgui"
cp backends/imgui_impl_opengl3.h "$prefix/include/imgui/backends"
