earshot_library(audition
  SOURCES audition.cpp bus_plan.cpp cue_play.cpp explain.cpp listening.cpp request_hearing.cpp source_ears.cpp response_maker.cpp
          survey.cpp voice_limits.cpp
  PUBLIC earshot_project earshot_signal earshot_soundscape)
