earshot_find(stb HEADER stb_truetype.h FOLDERS stb)

earshot_library(maps
  SOURCES color_scale.cpp field.cpp heatmap.cpp image.cpp label_font.cpp paint.cpp picture.cpp slice.cpp walk.cpp
  PUBLIC earshot_audition
  PRIVATE External::stb)
