/* Earshot's runtime library. Given a level's bake (its precomputed acoustics) and an exported design (the sound
 * designer's tuning), it computes the gains, filters and reverb sends with which to play each sound.
 *
 * This header has worlds and single queries. earshot_scene.h builds on it with emitters, listeners and one update a
 * frame, which is what most games want. earshot_renderer.h adds the audio processing.
 *
 * Units are metres, seconds, hertz and decibels. Coordinates are right-handed with Y up. Strings are UTF-8.
 * "Free field" means open space with no obstacles and no reflections.
 *
 * Threads
 *   Any thread may call the earshot_world_* functions at any time, until the world is closed.
 *   Only one thread at a time may use a querier. Open one for each thread that makes queries; they can share a world.
 *   A query takes a lock briefly, and may allocate memory and read the bake, so do not query in an audio callback.
 *   Only the live link and captures start threads. The only global state is the allocator.
 *
 * Errors
 *   A function that can fail returns an EarshotCode, and never throws an exception. Its `message` argument may be NULL.
 *   Otherwise `message` receives the cause of a failure, or on success either a warning or an empty string.
 *
 * Compatibility
 *   Later versions will keep every name, value and struct layout in this header. Set `reserved` fields to 0. */
#ifndef EARSHOT_H
#define EARSHOT_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

/* Marks the functions that the shared library exports. */
#if defined(_WIN32) && defined(EARSHOT_EXPORTS)
#define EARSHOT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define EARSHOT_API __attribute__((visibility("default")))
#else
#define EARSHOT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum EarshotCode {
  EARSHOT_OK = 0,
  EARSHOT_BAD_ARGUMENT = 1, /* A pointer is NULL, or a number is out of range or not finite. */
  EARSHOT_BAD_BAKE = 2,     /* The bake is missing, unreadable, damaged, or from a newer Earshot. */
  /* The design is missing, unreadable, damaged, or from a newer Earshot. The previous design stays in use. */
  EARSHOT_BAD_DESIGN = 3,
  EARSHOT_UNKNOWN_NAME = 4, /* The design has no door or game state with the given name. */
  EARSHOT_OUT_OF_MEMORY = 5,
  EARSHOT_BAD_HANDLE = 6,      /* The scene has no such level, listener or emitter, or no longer has it. */
  EARSHOT_LIMIT_REACHED = 7,   /* There are already as many listeners, emitters or voices as there can be. */
  EARSHOT_BAD_RENDER_DATA = 8, /* The renderer's data is damaged, or from a newer Earshot. */
  EARSHOT_UNSUPPORTED = 9,     /* This build of the library does not have the feature. */
  EARSHOT_IO_FAILED = 10       /* A port cannot be opened, or a capture cannot be written. */
} EarshotCode;

/* Receives an error or a warning as a null-terminated string. */
typedef struct EarshotMessage {
  char text[512];
} EarshotMessage;

typedef struct EarshotVector {
  float x, y, z;
} EarshotVector;

/* ---- Memory. */

/* The functions through which the library gets its memory. Any thread may call them, and several threads at once. */
typedef struct EarshotAllocator {
  void* user; /* The pointer that is passed to both functions. */
  /* Must return `size` bytes at an address that is a multiple of 16, or NULL if there is not enough memory. */
  void* (*allocate)(void* user, size_t size);
  void (*release)(void* user, void* memory);
} EarshotAllocator;

/* Makes the shared library allocate through `allocator`, or through malloc() if that is NULL. The struct is copied.
 * Call this while no other thread is in the library. Memory always returns to the allocator that it came from, and a
 * few tables are kept until the library is unloaded.
 *
 * The static library returns EARSHOT_UNSUPPORTED. It allocates through the program's own global operator new, so a game
 * hooks it by replacing that operator. */
EARSHOT_API EarshotCode earshot_set_allocator(const EarshotAllocator* allocator, EarshotMessage* message);

/* ---- Worlds. A world holds one level's bake, its design, and the current values of its doors and game states. */

typedef struct EarshotWorld EarshotWorld;

/* These two functions open a world from a bake in a file or in memory. On failure, `*world` is set to NULL.
 *
 * The bake is read piece by piece as queries need it, so the file stays open and the memory is not copied. The file or
 * memory must remain valid and unchanged until the world and all of its queriers are closed. */
EARSHOT_API EarshotCode earshot_world_open_file(const char* path, EarshotWorld** world, EarshotMessage* message);
EARSHOT_API EarshotCode earshot_world_open_memory(const void* bytes, size_t size, EarshotWorld** world,
                                                  EarshotMessage* message);

/* Callbacks through which the library reads a bake, for example from a game's archive. */
typedef struct EarshotReader {
  void* user;    /* The pointer that is passed to both callbacks. */
  uint64_t size; /* The size of the bake in bytes. */
  /* Reads `count` bytes at `offset` into `bytes`. Must return 0 if all bytes were read, and any other value otherwise.
   * Any thread that uses the world may call it, but two threads never call it at once. */
  int (*read)(void* user, uint64_t offset, void* bytes, size_t count);
  /* Called once after the last read, even if opening the world fails. May be NULL. */
  void (*close)(void* user);
} EarshotReader;
/* Opens a world whose bake is read through callbacks. The struct is copied. On failure, `*world` is set to NULL. */
EARSHOT_API EarshotCode earshot_world_open_reader(const EarshotReader* reader, EarshotWorld** world,
                                                  EarshotMessage* message);

/* Closes a world. Queriers that were opened on it remain usable until they are closed. Does nothing for NULL. */
EARSHOT_API void earshot_world_close(EarshotWorld* world);

/* These two functions load an exported design.json from a file or from memory. Until a design is loaded, the world uses
 * Earshot's default tuning.
 *
 * A design may be replaced while queries run. Doors and game states keep the values that were set. A design that was
 * tuned on a different bake still loads, with a warning. */
EARSHOT_API EarshotCode earshot_world_load_design_file(EarshotWorld* world, const char* path, EarshotMessage* message);
EARSHOT_API EarshotCode earshot_world_load_design_memory(EarshotWorld* world, const void* bytes, size_t size,
                                                         EarshotMessage* message);

/* Sets how far every door with the given name or id is open, from 0 (shut) to 1 (open). For a door that is linked to a
 * game state, this is the position while the state is off; the state still moves the door from there. */
EARSHOT_API EarshotCode earshot_world_set_door(EarshotWorld* world, const char* name, float open,
                                               EarshotMessage* message);

/* Switches a game state on or off. The state fades as earshot_world_advance() is called, or changes immediately if
 * `at_once` is not 0. Every state starts off. */
EARSHOT_API EarshotCode earshot_world_set_state(EarshotWorld* world, const char* name, int on, int at_once,
                                                EarshotMessage* message);
/* Advances the fades of the game states by `step_s` seconds. Call it once per frame. */
EARSHOT_API EarshotCode earshot_world_advance(EarshotWorld* world, float step_s, EarshotMessage* message);

typedef enum EarshotNameKind {
  EARSHOT_NAMES_OF_CATEGORIES = 0,
  EARSHOT_NAMES_OF_STATES = 1,
  EARSHOT_NAMES_OF_DOORS = 2
} EarshotNameKind;

/* A null-terminated name. A longer name is cut off. */
typedef struct EarshotName {
  char text[256];
} EarshotName;

/* Lists the names of the design's categories, game states or doors, for example for a tool's menu. Writes up to
 * `capacity` names, and returns how many there are. Returns 0 if `world` is NULL. */
EARSHOT_API size_t earshot_world_names(const EarshotWorld* world, EarshotNameKind kind, EarshotName* names,
                                       size_t capacity);

/* A listener position for which the bake simulates the level. */
typedef struct EarshotProbe {
  EarshotVector position;
  int32_t is_baked;
} EarshotProbe;

/* Lists the probes, for example to draw them. Writes up to `capacity` probes, and returns how many there are. Returns 0
 * if `world` is NULL. */
EARSHOT_API size_t earshot_world_probes(const EarshotWorld* world, EarshotProbe* probes, size_t capacity);

/* ---- Rooms. The bake divides the level's air into numbered rooms. Room 0 is the open air. A number is valid for one
 * bake only, so a game that stores rooms should store their names. A bake of format 1 has no rooms. */

#define EARSHOT_OPEN_AIR 0
#define EARSHOT_NO_ROOM (-1)

typedef struct EarshotRoom {
  char name[128];
  int32_t storey;       /* The storeys count from 0, lowest first. */
  EarshotVector center; /* A place at head height near the middle of the room. */
  float volume_m3;      /* The volume and the floor area are 0 for the open air. */
  float floor_m2;
  uint32_t reserved[8];
} EarshotRoom;

/* Returns the number of rooms, including the open air. Returns 0 for NULL, or if the bake has no rooms. */
EARSHOT_API int32_t earshot_world_room_count(const EarshotWorld* world);
/* Sets `*room` to the room that holds `point`. It is EARSHOT_NO_ROOM for a point inside a solid, a duct or a cavity,
 * and if the bake has no rooms. The answer changes exactly at a wall. The function does not allocate memory. */
EARSHOT_API EarshotCode earshot_world_room_at(const EarshotWorld* world, EarshotVector point, int32_t* room,
                                              EarshotMessage* message);
/* Describes a room, whose number must be from 0 to earshot_world_room_count() - 1. */
EARSHOT_API EarshotCode earshot_world_describe_room(const EarshotWorld* world, int32_t room, EarshotRoom* description,
                                                    EarshotMessage* message);

/* ---- Queries. Each call uses the design, doors and game states as they are when the call begins. */

typedef struct EarshotQuerier EarshotQuerier;

/* Opens a querier, which holds the caches for one thread's queries. On failure, `*querier` is set to NULL. */
EARSHOT_API EarshotCode earshot_querier_open(EarshotWorld* world, EarshotQuerier** querier, EarshotMessage* message);
/* Closes a querier. Does nothing for NULL. */
EARSHOT_API void earshot_querier_close(EarshotQuerier* querier);

/* Sets the size limit of the querier's cache of decompressed bake data. The default is 20 MB. */
EARSHOT_API EarshotCode earshot_set_cache_budget(EarshotQuerier* querier, size_t bytes, EarshotMessage* message);
/* Returns the number of bytes that the querier's cache currently holds, or 0 for NULL. */
EARSHOT_API size_t earshot_cache_bytes(const EarshotQuerier* querier);

/* Decompresses the bake data and searches the paths that a listener at `point` needs for sources within `radius_m`, for
 * example while the level loads or before a teleport. The nearest data is loaded first, and at most half of the cache
 * is filled. */
EARSHOT_API EarshotCode earshot_prefetch(EarshotQuerier* querier, EarshotVector point, float radius_m,
                                         EarshotMessage* message);

/* A sound source to query. Initialise the struct to zero, then set the fields that you need. */
typedef struct EarshotSource {
  EarshotVector position;
  /* The name of a category in the design. NULL or an empty string selects "default". An unknown name also selects
   * "default", with a warning. */
  const char* category;
  float gain_db;     /* The sound's own gain, which is included in the resulting levels. -INFINITY is silence. */
  float lowpass_hz;  /* The cutoff of the sound's own low-pass, or 0 for none. */
  float highpass_hz; /* The cutoff of the sound's own high-pass, or 0 for none. */
  float reserved[5];
} EarshotSource;

/* Says whether the bake covers a source and a listener. A result is valid with any status: where the bake has no
 * answer, the mix follows the fallback of the source's category. */
typedef enum EarshotStatus {
  EARSHOT_STATUS_OK = 0,
  EARSHOT_STATUS_UNREACHABLE = 1,  /* No path through the air connects the source and the listener. */
  EARSHOT_STATUS_EXTRAPOLATED = 2, /* The source is outside the simulated region. */
  EARSHOT_STATUS_NO_PROBE = 3,     /* No probe (a baked listener position) is in sight of the listener. */
  EARSHOT_STATUS_NOT_BAKED = 4     /* The probes around the listener have not been baked. */
} EarshotStatus;

/* The physical acoustics between a source and the listener, before the design's tuning. Every number is finite, and
 * silence is -120 dB. Doors affect only `direction`, `occlusion_db` and `door_loss_db`. */
typedef struct EarshotAcoustics {
  float initial_db;        /* The level of the first arrival, relative to free field at the straight-line distance. */
  float reflected_db;      /* The energy in the 200 ms after the first arrival, relative to free field at 1 m. */
  float early_decay_s;     /* The time to fall by 60 dB at the slope of the early reflections. */
  float late_decay_s;      /* The time to fall by 60 dB at the slope of the reverb tail. */
  float predelay_s;        /* The time from the first arrival to the first strong reflection. */
  float delay_s;           /* The travel time of the first arrival. */
  EarshotVector direction; /* The unit vector from the listener toward where the sound arrives from. */
  float outdoorness;       /* How open to the sky the listener is, from 0 in a sealed room to 1 in the open. */
  float distance_m;        /* The straight-line distance. */
  float path_m;            /* The length of the shortest path through the air. */
  float diversion;         /* The relative detour, path_m / distance_m - 1. It is 10 if there is no path. */
  float occlusion_db;      /* The loss of total energy relative to free field, including door_loss_db. */
  float obstruction_db;    /* The loss of the first arrival beyond the occlusion. */
  float wetness_db;        /* The reflected energy relative to the energy of the first arrival. */
  float door_loss_db;      /* The attenuation by doors that are shut or partly shut. */
  float reserved[7];
} EarshotAcoustics;

/* The two instances of the wall echoes. See earshot_wall_echoes(). */
typedef enum EarshotEcho { EARSHOT_ECHO_LOUD = 0, EARSHOT_ECHO_QUIET = 1 } EarshotEcho;

/* The parameters with which to play a sound, after the design's tuning. Levels include distance attenuation, and are
 * relative to the sound at 1 m in free field. */
typedef struct EarshotMix {
  float dry_db;          /* The level of the dry sound. */
  float wet_db;          /* The reverb's level, as the energy of its first 200 ms. */
  float decay_s;         /* The decay time of the reverb tail. */
  float early_decay_s;   /* The decay time of the early reflections. */
  float predelay_s;      /* The delay of the reverb after the dry sound. */
  float lowpass_hz;      /* The low-pass cutoff for the dry sound. */
  float wet_lowpass_hz;  /* The low-pass cutoff for the reverb sends. */
  float highpass_hz;     /* The high-pass cutoff for both the dry sound and the reverb sends. */
  float outdoorness;     /* The blend from the indoor reverbs (0) to the outdoor reverbs (1). */
  float spread;          /* The width of the sound, from 0 for a point to 1 for all around the listener. */
  float focus;           /* How far each channel of a spread sound is narrowed toward a point, from 0 to 1. */
  float pitch_semitones; /* The pitch shift. */
  float echo_db;         /* The level of the send to the wall echoes. */
  EarshotEcho echo;      /* The wall echo instance to send to. */
  float reserved[10];
} EarshotMix;

#define EARSHOT_MAX_SENDS 16

/* A send to one reverb bus. */
typedef struct EarshotSend {
  uint32_t bus; /* The bus's index in the array that earshot_reverb_buses() returns. */
  float gain;   /* The linear gain, relative to the sound at 1 m. */
} EarshotSend;

/* The result of a query for one source. */
typedef struct EarshotResult {
  EarshotStatus status;
  EarshotAcoustics acoustics;
  EarshotMix mix;
  uint32_t send_count; /* The number of valid entries in `sends`. */
  /* The reverb sends, strongest first. With the exported impulse responses on the buses, the sends together produce the
   * mix's wet level and decay time. */
  EarshotSend sends[EARSHOT_MAX_SENDS];
} EarshotResult;

/* These two functions compute the result for one source, or for `count` sources. Paths are searched from the listener
 * and the search is cached, so query all of one listener's sources together. If a source has a bad value or meets a
 * damaged part of the bake, its result is silent and the other sources are still answered. The code and the message
 * then describe the first such source, and a batch's message begins with its index, as in "sources[3]: ". After any
 * other failure, every result is silent. */
EARSHOT_API EarshotCode earshot_query(EarshotQuerier* querier, EarshotVector listener, const EarshotSource* source,
                                      EarshotResult* result, EarshotMessage* message);
EARSHOT_API EarshotCode earshot_query_batch(EarshotQuerier* querier, EarshotVector listener,
                                            const EarshotSource* sources, size_t count, EarshotResult* results,
                                            EarshotMessage* message);

/* ---- Bands. A bake of the hybrid engine knows more than an EarshotResult holds: three frequency bands, the sound
 * through walls, the reverb's direction and a late echo. The EarshotResult has the mid band, and its low-pass cutoffs
 * stand in for the other two. For an older bake, the three bands are equal unless a door's material or the design makes
 * them differ.
 *
 * The two structs below begin with their size. Set `size` to the struct's sizeof before a call. Later versions may
 * append members, and never write beyond the size that was given. */

/* One value for each band: the octaves of 125 and 250 Hz, of 500 Hz and 1 kHz, and of 2 and 4 kHz. The bands meet at
 * 354 and 1414 Hz. */
typedef struct EarshotBands {
  float low, mid, high;
} EarshotBands;

/* The physical acoustics in each band, before the design's tuning. Members have the scales of those in
 * EarshotAcoustics. */
typedef struct EarshotBandAcoustics {
  uint32_t size;
  EarshotBands initial_db;
  EarshotBands reflected_db;
  EarshotBands early_decay_s;
  EarshotBands late_decay_s;
  EarshotBands through_db; /* The direct sound through walls, on the scale of initial_db. */
  EarshotBands door_loss_db;
  /* Points from the listener toward where the reverb comes from. The length is 0 for all round, and 1 for one point. */
  EarshotVector reverb_direction;
  float late_echo_db;                /* The mid band of the echo from a distant wall, relative to free field at 1 m. */
  float late_echo_delay_s;           /* The time from the first arrival to that echo. */
  EarshotVector late_echo_direction; /* The unit vector toward that echo, or zero if there is none. */
} EarshotBandAcoustics;

/* The parameters with which to play a sound in three bands, after the design's tuning. Levels have the scale of those
 * in EarshotMix, from which the pre-delay, the high-pass, the spread and the pitch also apply. */
typedef struct EarshotBandMix {
  uint32_t size;
  EarshotBands dry_db;     /* The direct sound by air, which comes from the result's acoustics.direction. */
  EarshotBands through_db; /* The direct sound through walls, which comes from the source's true position. */
  EarshotBands wet_db;
  EarshotBands decay_s;
  EarshotBands early_decay_s;
  EarshotBands late_echo_db;
  /* The low-pass cutoffs to apply on top of the bands' levels, in place of the cutoffs in EarshotMix. */
  float lowpass_hz;
  float through_lowpass_hz;
  float wet_lowpass_hz; /* This cutoff applies to the late echo too. */
  /* Points toward where the reverb comes from. The length is the share of the reverb that comes from there. */
  EarshotVector reverb_direction;
  float late_echo_delay_s;
  EarshotVector late_echo_direction;
  float nearness; /* From 0 for a distant source to 1 for one inside the head. The spread should be at least this. */
} EarshotBandMix;

/* Works like earshot_query_batch(), and also fills `acoustics` and `mixes`. Each of those is NULL or an array of
 * `count` structs, whose first struct's `size` is taken as the size of them all. */
EARSHOT_API EarshotCode earshot_query_bands(EarshotQuerier* querier, EarshotVector listener,
                                            const EarshotSource* sources, size_t count, EarshotResult* results,
                                            EarshotBandAcoustics* acoustics, EarshotBandMix* mixes,
                                            EarshotMessage* message);

/* ---- Other queries. */

/* Gets the baked outdoorness at a point, from 0 in a sealed room to 1 in the open, without the design's overrides. The
 * value is 0 where there is no baked probe. */
EARSHOT_API EarshotCode earshot_outdoorness(EarshotQuerier* querier, EarshotVector point, float* outdoorness,
                                            EarshotMessage* message);

/* A reverb that the game's audio engine provides for the sends. */
typedef struct EarshotReverbBus {
  char name[96];   /* The bus's name in the exports, where its impulse response is reverbs/NAME.wav. */
  float decay_s;   /* The decay time of the impulse response. */
  int32_t outdoor; /* 1 for an outdoor reverb, and 0 for an indoor reverb. */
  float reserved[6];
} EarshotReverbBus;

/* Returns the array of reverb buses, and writes its length to `count`. The buses belong to the design that the querier
 * used last, or that was loaded when the querier was opened. The array stays valid until the querier is closed or picks
 * up a newly loaded design, which happens in the earshot_query functions and in earshot_wall_echoes(). */
EARSHOT_API const EarshotReverbBus* earshot_reverb_buses(const EarshotQuerier* querier, size_t* count);

/* The settings of one delay line of the wall echoes. With no wall in the line's direction, the level is -120 dB. */
typedef struct EarshotEchoTap {
  float delay_s;
  float level_db;
  float lowpass_hz;
  float highpass_hz;
  float notch_hz; /* The centre frequency of a notch filter. At 20 Hz or below there is no notch. */
  float reserved[3];
} EarshotEchoTap;

typedef struct EarshotWallEchoes {
  /* The first index is an EarshotEcho. The second is the direction: front left, front right, rear left, rear right. */
  EarshotEchoTap taps[2][4];
} EarshotWallEchoes;

/* Finds the walls around the listener, and gets the settings of the delay lines that play their echoes. A listener with
 * yaw 0 faces -Z, and positive yaw turns left. */
EARSHOT_API EarshotCode earshot_wall_echoes(EarshotQuerier* querier, EarshotVector listener, float yaw_deg,
                                            EarshotWallEchoes* echoes, EarshotMessage* message);

/* ---- Conversions of a result to the parameter scales of audio middleware. Any thread may call these functions. The
 * values include distance attenuation, so switch off the middleware's own. The sends are in the same order as in the
 * result. */

typedef struct EarshotWwise {
  float volume_db;    /* The value for the game parameter Earshot_Volume. */
  float obstruction;  /* From 0 to 1, for SetObjectObstructionAndOcclusion with the exported attenuation. */
  float occlusion;    /* From 0 to 1, for SetObjectObstructionAndOcclusion with the exported attenuation. */
  float lowpass;      /* The value for the game parameter Earshot_LPF, from 0 to 100. */
  float send_lowpass; /* The value for the game parameter Earshot_SendLPF, from 0 to 100. */
  float highpass;     /* The value for the game parameter Earshot_HPF, from 0 to 100. */
  float pitch_cents;  /* The value for the game parameter Earshot_Pitch. */
  float send_values[EARSHOT_MAX_SENDS]; /* The control values for SetGameObjectAuxSendValues. */
  float reserved[9];
} EarshotWwise;
/* Converts a result to Wwise's scales. Returns all zeros for NULL. */
EARSHOT_API EarshotWwise earshot_to_wwise(const EarshotResult* result);

/* In FMOD Studio, pass `volume` to the event's setVolume, and set the exported parameters from `dry_level` and
 * `send_levels`. Do not call set3DOcclusion as well. That function suits only a channel of the Core API: it filters
 * instead of attenuating if FMOD was initialised with FMOD_INIT_CHANNEL_LOWPASS, and its reverb occlusion does not
 * reach Studio's returns. */
typedef struct EarshotFmod {
  float volume;           /* The linear gain for setVolume. It applies to the dry sound and to the sends. */
  float direct_occlusion; /* For set3DOcclusion, in place of `dry_level`. It is 1 minus that value. */
  float reverb_occlusion; /* For set3DOcclusion, in place of `wet_level`. It is 1 minus that value. */
  float pitch;            /* The frequency ratio for setPitch. */
  float decay_ms;         /* The decay time, for a game that uses one parametric reverb instead of the sends. */
  float early_delay_ms;   /* The pre-delay for the same parametric reverb. */
  /* The linear send gains after `volume`, for the parameters EarshotSend_... They already include the occlusion. */
  float send_levels[EARSHOT_MAX_SENDS];
  float dry_level; /* The dry sound's linear gain after `volume`, from 0 to 1, for the parameter EarshotDryLevel. */
  float wet_level; /* The linear gain after `volume`, from 0 to 1, of the send to the one parametric reverb. */
  float reserved[8];
} EarshotFmod;
/* Converts a result to FMOD's scales. Returns all zeros for NULL. */
EARSHOT_API EarshotFmod earshot_to_fmod(const EarshotResult* result);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */

#endif
