// The writer for each export target, and the helpers that the writers share.

#pragma once

#include "core/export/targets/export_files.h"
#include "core/project/project.h"
#include "core/rooms/room_acoustics.h"
#include "core/runtime/design/design.h"

namespace earshot {

/// The input to each target's writer.
struct ExportJob {
  const Project& project;
  std::filesystem::path project_folder;
  std::string level_name;  ///< The stem of the project's file.
  Design design;
  std::optional<uint64_t> bake_hash;
  std::filesystem::path bake_file;
  std::string axes;
  std::shared_ptr<const RoomMap> rooms;                      ///< Null if the rooms are not known.
  std::vector<std::optional<RoomAcoustics>> room_acoustics;  ///< One entry for each room.

  /// Returns the bus that comes nearest to a room's designed reverb, or nothing if the room is not baked.
  [[nodiscard]] std::optional<ReverbBus> nearest_bus(uint32_t room) const;
};

Export export_json(const ExportJob& job);
Export export_csv(const ExportJob& job);
Export export_unreal(const ExportJob& job);
Export export_unity(const ExportJob& job);
Export export_godot(const ExportJob& job);
Export export_wwise(const ExportJob& job);
Export export_fmod(const ExportJob& job);
Export export_soundscape(const ExportJob& job);
Export export_game(const ExportJob& job);

/// Adds each reverb bus's calibrated impulse response to the export, as reverbs/NAME.wav in 32-bit floats.
void add_reverb_responses(const ExportJob& job, Export& made);

/// A bus's impulse response in 24-bit integers, with its peak just below full scale.
struct NormalisedResponse {
  std::string file;   ///< The path in the export.
  float gain_db = 0;  ///< The gain that restores the calibrated level, in whole decibels.
};
/// Adds the responses to the export as `folder`/NAME.wav, and returns them in the order of the buses.
std::vector<NormalisedResponse> add_normalised_responses(const ExportJob& job, std::string_view folder, Export& made);

/// Adds the script that builds the design in FMOD Studio.
void add_fmod_script(const ExportJob& job, const std::vector<NormalisedResponse>& responses, Export& made);

/// These two functions add the rooms and their openings as Wwise's rooms and portals, and as a Godot scene of reverb
/// areas.
void add_wwise_rooms(const ExportJob& job, Export& made);
void add_godot_rooms(const ExportJob& job, Export& made);

/// Adds a line such as "3 doors: `instead`" to `made.left_out`, unless `count` is 0. `one` and `many` are the singular
/// and plural nouns.
void leave_out(Export& made, size_t count, std::string_view one, std::string_view many, std::string_view instead);
/// Lists the cues, buses, snapshots and voice limits in `made.left_out`. Only the json target exports them.
void leave_mixing_out(const ExportJob& job, Export& made);
/// Lists in `made.left_out` the parts of the design that audio middleware cannot express, and that Earshot's runtime
/// applies instead.
void leave_runtime_parts_out(const ExportJob& job, Export& made);
void leave_curve_out(const FullCategory& category, const Curve& curve, std::string_view why, Export& made);

}  // namespace earshot
