/* Earshot's renderer, which is optional. It takes the samples of a scene's emitters, and gives the mix that one
 * listener hears: the direct sound in three bands, the sound through walls, the reverb and the echoes. It is the
 * editor's own mixer. Each earshot_scene_update() passes the latest results on to the scene's renderers.
 *
 * Threads
 *   One thread at a time, usually the audio thread, may call earshot_renderer_render(), which never locks, allocates or
 *   frees. Any other thread may call the other functions at any time, until the renderer is closed.
 *
 * The rules of earshot_scene.h for structs, errors and compatibility apply here too. */
#ifndef EARSHOT_RENDERER_H
#define EARSHOT_RENDERER_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C. */
#include "earshot_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct EarshotRenderer EarshotRenderer;

/* The output's channels, in the order of a WAV file: left, right, centre, LFE, rears, sides, upper fronts and upper
 * rears. */
typedef enum EarshotLayout {
  EARSHOT_LAYOUT_STEREO = 0,
  EARSHOT_LAYOUT_BINAURAL = 1, /* Two channels for headphones. This layout needs the render data. */
  EARSHOT_LAYOUT_5_1 = 2,
  EARSHOT_LAYOUT_7_1_4 = 3
} EarshotLayout;

typedef struct EarshotRendererSettings {
  uint32_t size;
  EarshotLayout layout;
  EarshotListener listener;
  /* The output's rate, from 22,050 to 192,000, or 0 for 48,000. The mixer runs at 48,000, and resamples to other rates.
   */
  uint32_t sample_rate_hz;
  int32_t limit; /* If this is not 0, a limiter keeps the output below full scale. */
  /* The contents of the file NAME.render from the "game" export, or NULL. It holds the filters for headphones and the
   * design's recorded reverbs. The renderer does not keep the pointer. */
  const void* render_data;
  size_t render_data_size;
} EarshotRendererSettings;

/* Opens a renderer, and loads the reverbs of the scene's current levels, which takes about a second. On failure,
 * `*renderer` is set to NULL. */
EARSHOT_API EarshotCode earshot_renderer_open(EarshotScene* scene, const EarshotRendererSettings* settings,
                                              EarshotRenderer** renderer, EarshotMessage* message);
/* Closes a renderer and the sounds that it plays. The audio thread must no longer use it. Does nothing for NULL. */
EARSHOT_API void earshot_renderer_close(EarshotRenderer* renderer);

/* Returns the number of output channels, or 0 for NULL. */
EARSHOT_API uint32_t earshot_renderer_channels(const EarshotRenderer* renderer);

/* Loads the reverbs that the scene's levels use now. Call it on a loading thread after adding a level or loading a
 * design, with that level's render data or NULL. It returns at once if the reverbs have not changed. Otherwise it takes
 * about a second, while the previous reverbs play on. A recorded reverb that is in none of the render data that was
 * given so far is replaced by a generated one, with a warning. */
EARSHOT_API EarshotCode earshot_renderer_load_reverbs(EarshotRenderer* renderer, const void* render_data, size_t size,
                                                      EarshotMessage* message);
/* Returns 1 if the scene's levels use other reverbs than those that are loaded, and otherwise 0. */
EARSHOT_API int earshot_renderer_needs_reverbs(const EarshotRenderer* renderer);

/* The samples of one sound. They come from `read`, or from `samples` if `read` is NULL. Channels are interleaved. */
typedef struct EarshotSound {
  uint32_t size;
  uint32_t channels; /* From 1 to 8, in the order of a WAV file. The design's spread sets how wide they are played. */
  float sample_rate_hz; /* From 4,000 to 192,000, or 0 for 48,000. */
  /* If this is not 0, the sound arrives after its travel time, and movement causes a Doppler shift. */
  int32_t travel_delay;
  void* user; /* The pointer that is passed to both callbacks. */
  /* Writes the next `frames` frames to `samples`, and returns how many it wrote. A smaller number ends the sound. It is
   * called inside earshot_renderer_render(), for at most 256 frames at a time, and as often as the pitch requires. */
  size_t (*read)(void* user, float* samples, size_t frames);
  /* Called once when the renderer no longer needs the sound, even if playing fails. It is never called on the audio
   * thread, and must not call this library. May be NULL. */
  void (*close)(void* user);
  const float* samples; /* The memory must stay valid until the voice no longer plays. */
  uint64_t frames;
  int32_t loop; /* If this is not 0, `samples` repeats until the voice is stopped. */
  int32_t reserved;
} EarshotSound;

/* Identifies one playback of a sound. 0 is never a valid voice, and a renderer never reuses a handle. */
typedef uint64_t EarshotVoice;

/* Plays a sound on an emitter, which can have any number of voices. The struct is copied, and `voice` may be NULL. The
 * sound starts in the first update after which the emitter has a result. */
EARSHOT_API EarshotCode earshot_renderer_play(EarshotRenderer* renderer, EarshotEmitter emitter,
                                              const EarshotSound* sound, EarshotVoice* voice, EarshotMessage* message);
/* Fades a voice out over 20 ms, starting with the next update. Its reverb rings on. Does nothing if it has ended. */
EARSHOT_API void earshot_renderer_stop(EarshotRenderer* renderer, EarshotVoice voice);
/* Returns 1 until an update has found the voice ended or faded out, and has closed its sound. Then returns 0. */
EARSHOT_API int earshot_renderer_is_playing(const EarshotRenderer* renderer, EarshotVoice voice);

/* Writes the next `frames` frames of the mix to `output`, with the channels interleaved. Any number of frames will do.
 */
EARSHOT_API void earshot_renderer_render(EarshotRenderer* renderer, float* output, size_t frames);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */

#endif
