earshot_library(workflow
  SOURCES bake_combining.cpp bake_verdict.cpp bake_workflow.cpp new_project.cpp pair_response.cpp project_bake.cpp
          waiting_probes.cpp
  PUBLIC earshot_bake)
