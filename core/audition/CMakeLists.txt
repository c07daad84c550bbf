earshot_library(audition
  SOURCES audition.cpp explain.cpp listening.cpp survey.cpp
  PUBLIC earshot_project)
