/* Earshot's scene, which keeps the acoustics of a game's emitters up to date. The game places baked levels, listeners
 * and emitters in its own axes and units, calls earshot_scene_update() once a frame, and reads smoothed results.
 *
 * Positions are in the game's axes and units, and directions are in its axes. Lengths whose names end in _m are metres.
 *
 * Threads
 *   Any thread may call any function at any time, until the scene is closed. The scene starts no threads, and does its
 *   work inside earshot_scene_update(), which a game may run as a job. Setting poses never waits for an update.
 *   The functions under "Results" never lock, allocate or wait, so the audio thread may call them.
 *
 * A struct that begins with `size` must be set to zero, and its `size` to the struct's sizeof. Later versions may
 * append members. The rules of earshot.h for errors and compatibility apply here too. */
#ifndef EARSHOT_SCENE_H
#define EARSHOT_SCENE_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C. */
#include "earshot.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct EarshotScene EarshotScene;

/* Handles of the things in a scene. 0 is never a valid handle, and using one that was removed is a harmless error. */
typedef uint64_t EarshotLevel;
typedef uint64_t EarshotListener;
typedef uint64_t EarshotEmitter;

typedef struct EarshotSceneSettings {
  uint32_t size;
  uint32_t max_listeners; /* From 1 to 8, or 0 for 1. */
  uint32_t max_emitters;  /* Up to 65,536, or 0 for 1,024. Each takes about 3 kB for each listener. */
  float units_per_m;      /* The number of the game's units in a metre, such as 100 for Unreal, or 0 for 1. */
  /* The game's X, Y and Z in terms of Earshot's axes, as in an export: "x,z,y" for Unreal and "-x,y,z" for Unity. NULL
   * or an empty string selects Earshot's own axes, which are also Godot's. */
  const char* axes;
} EarshotSceneSettings;

/* Opens an empty scene. `settings` may be NULL for the defaults. On failure, `*scene` is set to NULL. */
EARSHOT_API EarshotCode earshot_scene_open(const EarshotSceneSettings* settings, EarshotScene** scene,
                                           EarshotMessage* message);
/* Closes a scene. Its renderers remain usable until they are closed. Does nothing for NULL. */
EARSHOT_API void earshot_scene_close(EarshotScene* scene);

/* ---- Levels. A level is a world that has been given a place in the scene. Each listener hears the levels whose probes
 * are around it, and passes gradually from one to the next. Without any level, emitters are heard as in free field. */

typedef struct EarshotQuaternion {
  float x, y, z, w;
} EarshotQuaternion;

/* Moves a level away from where the game would have it if its meshes were imported at the origin. The level is rotated
 * first. A rotation of all zeros counts as none. */
typedef struct EarshotTransform {
  EarshotVector position;
  EarshotQuaternion rotation;
} EarshotTransform;

/* Adds a world to the scene. `transform` may be NULL for none. The scene shares the world, so the game may close its
 * own pointer, or keep it to reload the design. One world can be added several times.
 *
 * This prepares the level's path searches, which can take a tenth of a second or more. Load the design first, and call
 * this on a loading thread: updates go on meanwhile. */
EARSHOT_API EarshotCode earshot_scene_add_level(EarshotScene* scene, EarshotWorld* world,
                                                const EarshotTransform* transform, EarshotLevel* level,
                                                EarshotMessage* message);
/* Moves a level, for example a ship, or all levels when the game shifts its origin. */
EARSHOT_API EarshotCode earshot_scene_move_level(EarshotScene* scene, EarshotLevel level,
                                                 const EarshotTransform* transform, EarshotMessage* message);
/* Removes a level, after any update that is under way. The scene no longer reads that level's bake when this returns.
 */
EARSHOT_API EarshotCode earshot_scene_remove_level(EarshotScene* scene, EarshotLevel level, EarshotMessage* message);

/* These two functions work like their counterparts in earshot.h, on every level that has the name. The scene also keeps
 * the value for levels and designs that are loaded later, even if the result is EARSHOT_UNKNOWN_NAME. */
EARSHOT_API EarshotCode earshot_scene_set_door(EarshotScene* scene, const char* name, float open,
                                               EarshotMessage* message);
EARSHOT_API EarshotCode earshot_scene_set_state(EarshotScene* scene, const char* name, int on, int at_once,
                                                EarshotMessage* message);

/* ---- Listeners and emitters. */

/* `forward` and `up` need not be unit vectors. If `forward` is zero, the pose faces Earshot's -Z, and if `up` is zero,
 * the pose is upright. An emitter needs only `position`, and `forward` if it has a cone. */
typedef struct EarshotPose {
  EarshotVector position;
  EarshotVector forward;
  EarshotVector up;
} EarshotPose;

EARSHOT_API EarshotCode earshot_listener_add(EarshotScene* scene, const EarshotPose* pose, EarshotListener* listener,
                                             EarshotMessage* message);
EARSHOT_API EarshotCode earshot_listener_set_pose(EarshotScene* scene, EarshotListener listener,
                                                  const EarshotPose* pose, EarshotMessage* message);
EARSHOT_API EarshotCode earshot_listener_remove(EarshotScene* scene, EarshotListener listener, EarshotMessage* message);

typedef struct EarshotEmitterSettings {
  uint32_t size;
  float gain_db; /* The sound's own gain, which is included in the results. -INFINITY is silence. */
  /* The name of a category in the design. NULL, an empty string or an unknown name selects "default". */
  const char* category;
  const char* name;  /* The name that tools show for the emitter. May be NULL. */
  float lowpass_hz;  /* The cutoff of the sound's own low-pass, or 0 for none. */
  float highpass_hz; /* The cutoff of the sound's own high-pass, or 0 for none. */
  /* The direct sound is unchanged within the inner cone around `forward`, and reaches the outer gain and low-pass
   * cutoff at the outer cone. The angles are full angles, up to 360. With an outer angle of 0, the emitter has no cone.
   */
  float cone_inner_deg;
  float cone_outer_deg;
  float cone_outer_db;
  float cone_outer_lowpass_hz; /* 0 for none. */
} EarshotEmitterSettings;

/* Adds an emitter. `settings` may be NULL for the defaults, and its strings are copied. */
EARSHOT_API EarshotCode earshot_emitter_add(EarshotScene* scene, const EarshotPose* pose,
                                            const EarshotEmitterSettings* settings, EarshotEmitter* emitter,
                                            EarshotMessage* message);
EARSHOT_API EarshotCode earshot_emitter_set_pose(EarshotScene* scene, EarshotEmitter emitter, const EarshotPose* pose,
                                                 EarshotMessage* message);
EARSHOT_API EarshotCode earshot_emitter_configure(EarshotScene* scene, EarshotEmitter emitter,
                                                  const EarshotEmitterSettings* settings, EarshotMessage* message);
/* Removes an emitter. Any voices that a renderer plays on it fade out. */
EARSHOT_API EarshotCode earshot_emitter_remove(EarshotScene* scene, EarshotEmitter emitter, EarshotMessage* message);

/* ---- Updates. */

/* Advances the scene and its levels' game states by `step_s` seconds, and queries the emitters that are most in need of
 * it: new and loud ones first, and quiet ones less often. Emitters for which nothing has changed cost no query.
 *
 * The update stops when it has used about `budget_ms` milliseconds, and the next update takes up any unfinished search.
 * With a budget of INFINITY, every result is brought up to date, and does not depend on the machine's speed.
 *
 * If a part of a bake is damaged, the emitters that need it are silent, the others are still updated, and the result is
 * EARSHOT_BAD_BAKE. On success, `message` warns once of each category that no level's design has. */
EARSHOT_API EarshotCode earshot_scene_update(EarshotScene* scene, float step_s, float budget_ms,
                                             EarshotMessage* message);

/* Decompresses the bake data and searches the paths that a listener at `position` needs for emitters within `radius_m`.
 * Call it behind a loading screen or before a teleport. It has no time limit, and updates wait for it. */
EARSHOT_API EarshotCode earshot_scene_prefetch(EarshotScene* scene, EarshotVector position, float radius_m,
                                               EarshotMessage* message);

/* Lists the reverb buses of all the scene's levels, to which the results' sends refer. Writes up to `capacity` buses,
 * and returns how many there are. The list can change in the update after a level or a design is loaded or removed. */
EARSHOT_API size_t earshot_scene_reverb_buses(const EarshotScene* scene, EarshotReverbBus* buses, size_t capacity);

/* ---- Results. */

/* How a listener hears an emitter. */
typedef struct EarshotHeard {
  uint32_t size;
  float age_s;        /* The time since the result last matched the positions, the doors, the states and the design. */
  EarshotLevel level; /* The level that counts most in the result, or 0 if there is none. */
  /* The unit vectors toward where the sound arrives from by air, and straight toward the emitter. They are relative to
   * the listener's head in every game: +X is right, +Y is up and -Z is ahead. */
  EarshotVector head_direction;
  EarshotVector head_true_direction;
  /* The mix, the sends and `acoustics.direction` are smoothed. The other acoustics are those of the latest query. */
  EarshotResult result;
} EarshotHeard;

/* Gets an emitter's smoothed result as of the latest update. `heard` or `bands` may be NULL. Returns 1, or 0 with a
 * silent result if a handle is not valid or the emitter has not been queried yet. */
EARSHOT_API int earshot_emitter_read(const EarshotScene* scene, EarshotEmitter emitter, EarshotListener listener,
                                     EarshotHeard* heard, EarshotBandMix* bands);

/* Gets the settings of a listener's wall echoes, as earshot_wall_echoes() does. Returns 1, or 0 with silent echoes if
 * the handle is not valid or there has been no update since the listener was added. */
EARSHOT_API int earshot_listener_wall_echoes(const EarshotScene* scene, EarshotListener listener,
                                             EarshotWallEchoes* echoes);

/* Measurements of the latest update. */
typedef struct EarshotSceneStats {
  uint32_t size;
  uint32_t levels;
  uint32_t listeners;
  uint32_t emitters;
  uint32_t queried;     /* The number of results that the update renewed. */
  uint32_t out_of_date; /* The number of results that it left for later. */
  float oldest_s;       /* The largest `age_s` of any result. */
  float update_ms;
  uint64_t cache_bytes; /* The memory that holds decompressed bake data. */
} EarshotSceneStats;

/* Fills `stats`. Does nothing if either argument is NULL. */
EARSHOT_API void earshot_scene_stats(const EarshotScene* scene, EarshotSceneStats* stats);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */

#endif
