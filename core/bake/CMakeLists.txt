find_package(hwy REQUIRED)

earshot_library(bake
  SOURCES air_blocks.cpp air_graph_builder.cpp arrival_recorder.cpp bake_file.cpp bake_job.cpp bake_times.cpp
          bake_warnings.cpp cut_links.cpp estimate.cpp farm.cpp fast_marching.cpp field_builder.cpp grid.cpp
          grid_mesh.cpp new_project.cpp previous_bake.cpp probe_candidates.cpp probe_placement.cpp
          probe_simulation.cpp probe_store.cpp pulse.cpp receivers.cpp region.cpp scene.cpp shard_file.cpp
          shard_merge.cpp sky_flux.cpp slurm.cpp solver.cpp solver_kernel.cpp solver_plan.cpp tail_recorder.cpp
  PUBLIC earshot_level
  PRIVATE earshot_signal hwy::hwy)
# Highway compiles this file once for each instruction set, by including it again.
set_source_files_properties(solver_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
