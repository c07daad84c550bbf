add_subdirectory(waapi)

earshot_library(widgets
  SOURCES commands/door_commands.cpp commands/object_commands.cpp commands/soundscape_commands.cpp
          commands/table_import_dialog.cpp
          controls/controls.cpp controls/curve_editor.cpp controls/curve_plot.cpp controls/material_picker.cpp
          controls/distinct_names.cpp controls/meter.cpp controls/name_choice.cpp controls/number_field.cpp controls/plot_frame.cpp
          controls/prompts.cpp controls/property_form.cpp
          model/session.cpp
          model/analysis/check_model.cpp model/analysis/comparison.cpp model/analysis/coverage_model.cpp
          model/analysis/heatmap_model.cpp model/analysis/room_model.cpp model/analysis/wave_model.cpp
          model/document/autosaver.cpp model/document/document.cpp model/document/file_watch.cpp
          model/document/messages.cpp model/document/worker.cpp
          model/game/capture_model.cpp model/game/game_follower.cpp model/game/level_sender.cpp
          model/game/link_client.cpp model/game/link_model.cpp
          model/level/baker.cpp model/level/level_loader.cpp model/level/level_model.cpp model/level/level_survey.cpp
          model/sound/design_model.cpp model/sound/hearing_model.cpp model/sound/mix_model.cpp
          model/sound/pose_model.cpp model/sound/sound_bank_model.cpp model/sound/sound_output.cpp
          model/sound/transport.cpp model/sound/voice_model.cpp
          model/view/view_model.cpp model/view/visits.cpp
          panels/common/bookmarks_panel.cpp panels/common/heatmap_panel.cpp panels/common/library_panel.cpp
          panels/common/messages_panel.cpp panels/common/outliner.cpp panels/common/transport_panel.cpp
          panels/design/category_panel.cpp panels/design/curves_panel.cpp panels/design/echoes_panel.cpp
          panels/design/explain_panel.cpp panels/design/spectrum_plot.cpp panels/design/states_panel.cpp
          panels/design/echogram_plot.cpp panels/design/response_panel.cpp panels/design/waterfall_delegate.cpp
          panels/design/wave_panel.cpp
          panels/game/capture_panel.cpp panels/game/game_panel.cpp
          panels/inspector/door_rows.cpp panels/inspector/inspector.cpp panels/inspector/level_rows.cpp
          panels/inspector/soundscape_rows.cpp panels/inspector/voice_rows.cpp panels/inspector/volume_rows.cpp
          panels/level/bake_panel.cpp panels/level/custom_materials_dialog.cpp panels/level/materials_panel.cpp
          panels/level/parts_panel.cpp
          panels/mix/bus_strip.cpp panels/mix/cues_panel.cpp panels/mix/mixer_panel.cpp panels/mix/output_panel.cpp
          panels/mix/response_plot.cpp panels/mix/reverb_matrix.cpp panels/mix/reverb_panel.cpp
          panels/mix/voices_panel.cpp
          panels/qa/compare_panel.cpp panels/qa/expectations_panel.cpp panels/qa/issues_panel.cpp
          panels/qa/probe_list_model.cpp panels/qa/probes_panel.cpp panels/qa/walk_panel.cpp panels/qa/walk_plot.cpp
          panels/rooms/openings_panel.cpp panels/rooms/room_tree.cpp panels/rooms/rooms_panel.cpp
          panels/soundscape/ambience_panel.cpp panels/soundscape/crowds_panel.cpp panels/soundscape/cue_grid.cpp
          panels/soundscape/impact_trials.cpp panels/soundscape/impacts_panel.cpp
          scene/picking.cpp scene/scenery.cpp
          viewport/annotations.cpp viewport/drags.cpp viewport/grid_view.cpp viewport/navigation.cpp
          viewport/pointer.cpp viewport/route_view.cpp viewport/sound_paths.cpp viewport/soundscape_view.cpp
          viewport/viewport.cpp
          viewport/room_view.cpp viewport/viewport_frame.cpp viewport/zone_brush.cpp
          window/action_table.cpp window/actions.cpp window/application.cpp window/document_flow.cpp
          window/export_dialog.cpp
          window/export_flow.cpp window/import_dialog.cpp window/main_window.cpp window/panel_making.cpp
          window/panel_set.cpp window/personal_state.cpp window/size_preview.cpp window/start_page.cpp
          window/room_actions.cpp window/theme.cpp window/view_actions.cpp window/wwise_dialog.cpp
  PUBLIC earshot_audio_device earshot_checks earshot_export earshot_render earshot_workflow Qt6::Widgets Qt6::OpenGLWidgets
  PRIVATE earshot_waapi
  PRECOMPILE ${EARSHOT_COMMON_HEADERS} <QtWidgets>)
target_link_libraries(earshot_widgets PRIVATE Qt6::Network)
target_compile_definitions(earshot_widgets PUBLIC QT_NO_KEYWORDS)
# The work is done in the other libraries, so optimising this one further only slows the build.
target_compile_options(earshot_widgets PRIVATE ${EARSHOT_LIGHT_OPTIMISATION})
# The lint preset compiles nothing, so it has no use for moc.
if(NOT EARSHOT_LINT_ONLY)
  set_target_properties(earshot_widgets PROPERTIES AUTOMOC ON)
endif()
