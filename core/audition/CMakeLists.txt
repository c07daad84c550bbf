earshot_library(audition
  SOURCES audition.cpp
  PUBLIC earshot_project)
