find_package(hwy REQUIRED)

earshot_library(bake
  SOURCES bake_file.cpp bake_job.cpp cut_links.cpp estimate.cpp fast_marching.cpp field_builder.cpp grid.cpp
          grid_mesh.cpp new_project.cpp probe_placement.cpp probe_simulation.cpp probe_store.cpp pulse.cpp region.cpp
          response_encoder.cpp scene.cpp sky_flux.cpp solver.cpp solver_kernel.cpp solver_plan.cpp
  PUBLIC earshot_level
  PRIVATE earshot_signal hwy::hwy)
# Highway compiles this file once for each instruction set, by including it again.
set_source_files_properties(solver_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
