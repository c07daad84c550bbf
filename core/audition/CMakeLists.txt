earshot_library(audition
  SOURCES audition.cpp bus_plan.cpp cue_play.cpp door_animator.cpp explain.cpp explain_bake.cpp listening.cpp
          pose_source.cpp render_data.cpp render_data_maker.cpp request_listener.cpp response_maker.cpp
          source_query_cache.cpp survey.cpp voice_limits.cpp
  PUBLIC earshot_project earshot_signal earshot_soundscape)
