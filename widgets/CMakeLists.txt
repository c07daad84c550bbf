earshot_library(widgets
  SOURCES model/autosaver.cpp model/baker.cpp model/check_model.cpp model/comparison.cpp model/coverage_model.cpp
          model/design_model.cpp model/document.cpp model/file_watch.cpp model/heatmap_model.cpp
          model/level_loader.cpp model/level_model.cpp model/level_survey.cpp model/messages.cpp model/mix_model.cpp
          model/session.cpp model/sound_output.cpp model/sound_shelf.cpp model/soundscape_model.cpp
          model/transport.cpp model/worker.cpp panels/ambience_panel.cpp panels/bake_panel.cpp
          panels/bookmarks_panel.cpp panels/bus_strip.cpp panels/category_panel.cpp panels/compare_panel.cpp
          panels/controls.cpp panels/crowds_panel.cpp panels/cue_grid.cpp panels/cues_panel.cpp
          panels/curve_editor.cpp panels/curve_plot.cpp panels/curves_panel.cpp panels/custom_materials_dialog.cpp
          panels/door_rows.cpp panels/echoes_panel.cpp panels/expectations_panel.cpp panels/explain_panel.cpp
          panels/heatmap_panel.cpp panels/impacts_panel.cpp panels/inspector.cpp panels/issues_panel.cpp
          panels/level_rows.cpp panels/library_panel.cpp panels/material_picker.cpp panels/materials_panel.cpp
          panels/messages_panel.cpp panels/meter.cpp panels/mixer_panel.cpp panels/name_choice.cpp
          panels/number_field.cpp panels/outliner.cpp panels/output_panel.cpp panels/parts_panel.cpp
          panels/plot_frame.cpp panels/probe_list_model.cpp panels/probes_panel.cpp panels/property_form.cpp
          panels/response_plot.cpp panels/reverb_matrix.cpp panels/reverb_panel.cpp panels/soundscape_rows.cpp
          panels/states_panel.cpp panels/transport_panel.cpp panels/voice_rows.cpp panels/voices_panel.cpp
          panels/volume_rows.cpp panels/walk_panel.cpp panels/walk_plot.cpp viewport/annotations.cpp
          viewport/drags.cpp viewport/grid_view.cpp viewport/navigation.cpp viewport/picking.cpp viewport/pointer.cpp
          viewport/scenery.cpp viewport/sound_paths.cpp viewport/soundscape_view.cpp viewport/viewport.cpp
          viewport/zone_brush.cpp window/action_table.cpp window/actions.cpp window/document_flow.cpp
          window/door_commands.cpp window/export_dialog.cpp window/export_flow.cpp window/import_dialog.cpp
          window/main_window.cpp window/object_commands.cpp window/panel_set.cpp window/personal_state.cpp
          window/prompts.cpp window/size_preview.cpp window/soundscape_commands.cpp window/start_page.cpp
          window/table_import_dialog.cpp window/theme.cpp
  PUBLIC earshot_audio_device earshot_checks earshot_export earshot_render Qt6::Widgets Qt6::OpenGLWidgets
  PRECOMPILE ${EARSHOT_COMMON_HEADERS} <QtWidgets>)
target_compile_definitions(earshot_widgets PUBLIC QT_NO_KEYWORDS)
# The work is done in the other libraries, so optimising this one further only slows the build.
target_compile_options(earshot_widgets PRIVATE $<$<CONFIG:Release>:-O1>)
# The lint preset compiles nothing, so it has no use for moc.
if(NOT EARSHOT_LINT_ONLY)
  set_target_properties(earshot_widgets PROPERTIES AUTOMOC ON)
endif()
