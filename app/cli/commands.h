// Each command prints its result on standard output, and throws an Error for anything that it refuses.
#pragma once

#include "audio/output/offline_render.h"
#include "core/audition/listening.h"
#include "core/bake/bake_request.h"
#include "core/maps/field.h"
#include "core/maps/slice.h"

namespace earshot {

struct ProjectOptions {
  std::filesystem::path project;
  std::optional<std::filesystem::path> bake;  ///< A bake file to use in place of NAME.bake.
  std::vector<std::string> states;            ///< The game states that are on.
  std::vector<std::string> doors;             ///< NAME=OPEN settings, each overriding how open a door is.
  /// The result of bake_file_for(), which can take a while to find.
  mutable std::optional<std::filesystem::path> found_bake;
};

struct NewOptions {
  std::vector<std::filesystem::path> meshes;
  std::filesystem::path output;
  std::optional<float> unit_m;
  std::optional<UpAxis> up;
  std::optional<std::filesystem::path> navigation;
  std::vector<std::string> left_out;
  std::vector<std::string> walkable;
  std::optional<std::string> preset;
  std::vector<std::filesystem::path> includes;
  bool force = false;
};
void run_new(const NewOptions& options);

/// The three files, in the order in which git passes them to a merge driver. The result replaces `ours`.
struct MergeProjectOptions {
  std::filesystem::path base;
  std::filesystem::path ours;
  std::filesystem::path theirs;
};
void run_merge_project(const MergeProjectOptions& options);

struct InfoOptions {
  bool json = false;
  bool parts = false;
};
void run_info(const ProjectOptions& inputs, const InfoOptions& options);

struct BakeOptions {
  std::optional<BakeEngine> engine;
  std::optional<Quality> quality;
  std::optional<Vec3> near;
  float radius_m = infinity;
  unsigned jobs = 0;
  bool dry_run = false;
  std::optional<Shard> shard;
  std::optional<uint32_t> slurm_tasks;
  uint32_t slurm_throttle = 0;
  std::vector<std::string> sbatch_options;
};
void run_bake(const ProjectOptions& inputs, const BakeOptions& options);
void run_merge(const ProjectOptions& inputs);

struct QueryOptions {
  std::optional<Vec3> source;
  std::optional<Vec3> listener;
  std::optional<std::filesystem::path> pairs;
  std::string category;
  ListeningMode mode = ListeningMode::designed;
  bool explain = false;
  bool json = false;
};
void run_query(const ProjectOptions& inputs, const QueryOptions& options);

struct HeatmapOptions {
  Field field = Field::initial;
  std::optional<Band> band;
  std::optional<MapVersion> version;
  std::optional<std::string> category;
  std::optional<Vec3> listener;
  std::optional<Vec3> source;
  std::optional<uint32_t> probe;
  SliceKind slice = SliceKind::horizontal;
  std::optional<float> position_m;
  std::optional<Vec2> range;
  bool contours = false;
  std::filesystem::path output;
};
void run_heatmap(const ProjectOptions& inputs, const HeatmapOptions& options);

struct CheckOptions {
  bool json = false;
  std::optional<std::filesystem::path> report;
  std::optional<std::filesystem::path> junit;
  std::vector<std::string> only;
  Severity failing = Severity::error;
  std::vector<std::string> fixes;     ///< The check names or finding ids whose fixes to apply.
  std::vector<std::string> accepted;  ///< The ids of the findings to accept.
  std::string note;
  std::vector<std::string> captures;
};
/// Returns whether the level passes the checks.
bool run_check(const ProjectOptions& inputs, const CheckOptions& options);

struct DiffOptions {
  std::optional<std::filesystem::path> before;
  bool json = false;
  size_t top = 10;
  HeatmapOptions map{.field = Field::total};  ///< The heatmap is drawn only if `map.output` is set.
};
void run_diff(const ProjectOptions& inputs, const DiffOptions& options);

struct ProbesOptions {
  std::string filter;
  bool json = false;
};
void run_probes(const ProjectOptions& inputs, const ProbesOptions& options);

struct WalkOptions {
  Field field = Field::loudness;
  std::optional<Band> band;
  std::optional<std::string> listener;
  std::optional<std::string> source;
  bool json = false;
};
void run_walk(const ProjectOptions& inputs, const WalkOptions& options);

struct RenderOptions {
  RenderJob job;
  std::optional<uint32_t> seed;
  ListeningMode mode = ListeningMode::designed;
  std::filesystem::path output;
  std::optional<std::filesystem::path> capture;
};
void run_render(const ProjectOptions& inputs, const RenderOptions& options);

struct ResponseOptions {
  std::string source;
  std::optional<Vec3> listener;
  bool json = false;
  std::filesystem::path output;
};
void run_response(const ProjectOptions& inputs, const ResponseOptions& options);

struct DoorOptions {
  Vec3 near{0};
  std::string name = "door";
  std::string material;
  bool leaves_leaf_out = false;
};
void run_add_door(const ProjectOptions& inputs, const DoorOptions& options);

struct RoomsOptions {
  bool json = false;
  /// If both are set, the openings are listed with their shares of the sound between the two points.
  std::optional<Vec3> source;
  std::optional<Vec3> listener;
};
void run_rooms(const ProjectOptions& inputs, const RoomsOptions& options);

/// Rooms are given by id or by name, and openings by id, as `rooms` listed them before the command.
struct EditRoomsOptions {
  std::vector<std::string> names;   ///< Each is ROOM=NAME.
  std::vector<std::string> merges;  ///< Each is ROOM=ROOM.
  std::optional<Vec3> split;
  std::vector<std::string> resets;
  std::vector<std::string> decays;  ///< Each is ROOM=SECONDS.
  std::vector<std::string> doors;   ///< Each is an opening, or "all" for every opening of the kind `door`.
  bool glazes = false;
};
void run_edit_rooms(const ProjectOptions& inputs, const EditRoomsOptions& options);

struct CalibrateOptions {
  std::filesystem::path response;
  std::filesystem::path output;
  float decay_s = 1;
  bool keep_tone = false;
  bool json = false;
};
void run_calibrate(const CalibrateOptions& options);

struct ExportOptions {
  std::optional<ExportTarget> target;  ///< If empty, the project's presets are exported.
  std::filesystem::path folder;
  std::string axes;
  bool check = false;
  bool save_preset = false;
};
/// Returns false if `options.check` is set and an exported file is missing, out of date or no longer exported.
bool run_export(const ProjectOptions& inputs, const ExportOptions& options);

struct ImportOptions {
  std::vector<std::filesystem::path> tables;
  bool dry_run = false;
  bool removes_missing = false;
};
void run_import(const ProjectOptions& inputs, const ImportOptions& options);

}  // namespace earshot
