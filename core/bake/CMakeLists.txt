find_package(embree 3 REQUIRED)
find_package(hwy REQUIRED)

earshot_library(bake
  SOURCES emitter_region.cpp probe_packing.cpp scene.cpp surface.cpp
          air/air_blocks.cpp air/air_graph_builder.cpp
          farm/farm.cpp farm/shard_file.cpp farm/shard_merge.cpp farm/slurm.cpp
          grid/cut_links.cpp grid/grid.cpp grid/grid_mesh.cpp
          hybrid/block_paths.cpp hybrid/diffraction.cpp hybrid/hybrid_engine.cpp hybrid/hybrid_fields.cpp
          hybrid/path_field.cpp hybrid/wave_shell.cpp
          job/bake_job.cpp job/bake_warnings.cpp job/engines.cpp job/estimate.cpp job/probe_reuse.cpp
          job/wave_movie.cpp
          layout/probe_candidates.cpp layout/probe_placement.cpp
          rays/early_tracer.cpp rays/echo_finder.cpp rays/echogram.cpp rays/far_recorder.cpp rays/lattice_cells.cpp
          rays/particle_tracer.cpp rays/ray_caster.cpp rays/reflector.cpp rays/reverb_field.cpp rays/sample_points.cpp
          rays/pair_echogram.cpp rays/splitting_zones.cpp
          store/bake_file.cpp store/bake_times.cpp store/previous_bake.cpp store/probe_store.cpp
          wave/arrival_recorder.cpp wave/fast_marching.cpp wave/field_builder.cpp wave/grid_reach.cpp
          wave/probe_simulation.cpp wave/pulse.cpp wave/receivers.cpp wave/sky_flux.cpp wave/solver.cpp
          wave/solver_kernel.cpp wave/solver_plan.cpp wave/tail_recorder.cpp wave/wave_engine.cpp
  PUBLIC earshot_level
  PRIVATE earshot_signal embree hwy::hwy)
# Highway compiles this file once for each instruction set, by including it again.
set_source_files_properties(wave/solver_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
