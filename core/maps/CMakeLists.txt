earshot_library(maps
  SOURCES color_scale.cpp field.cpp heatmap.cpp image.cpp label_font.cpp paint.cpp picture.cpp slice.cpp walk.cpp
  PUBLIC earshot_audition
  PRIVATE PkgConfig::stb)
