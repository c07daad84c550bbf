# The part of this folder that games link too. The paths are relative to this folder.
set(EARSHOT_RENDERER_SOURCES
  dsp/kernels.cpp dsp/limiter.cpp dsp/quad_fft.cpp dsp/sinc.cpp
  filters/lane_filters.cpp filters/swept_section.cpp filters/tone_filter.cpp
  game/c_renderer.cpp game/game_sound.cpp game/output_pacer.cpp game/scene_renderer.cpp
  mixer/bus_tree.cpp mixer/lane.cpp mixer/lane_targets.cpp mixer/late_echoes.cpp mixer/mixer.cpp mixer/playhead.cpp
  mixer/reverb_send.cpp mixer/wall_echoes.cpp
  reverb/band_combiner.cpp reverb/bank_making.cpp reverb/convolver.cpp reverb/reverb_bank.cpp reverb/reverb_channel.cpp
  spatial/binaural.cpp spatial/hrtf.cpp spatial/panner.cpp spatial/sound_field.cpp spatial/speakers.cpp)
