/* Prints the bytes of the results that the C API gives for a fixed list of calls. SameAsC.cs makes the same calls. The
 * argument is the path of the exported files without their suffixes. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "earshot_renderer.h"

#define PRINT(value) print_bytes(#value, &(value), sizeof(value))

static EarshotMessage message;
static const char* const category = "Gespräch 話";
static const EarshotVector ear = {-3, 1.6F, 1};

static void print_bytes(const char* name, const void* bytes, size_t size) {
  printf("%s ", name);
  for (size_t index = 0; index < size; ++index) printf("%02X", ((const unsigned char*)bytes)[index]);
  printf("\n");
}

static void check(EarshotCode code) {
  if (code == EARSHOT_OK) return;
  fprintf(stderr, "%s\n", message.text);
  exit(1);
}

static void print_queries(EarshotWorld* world) {
  EarshotQuerier* querier = NULL;
  check(earshot_querier_open(world, &querier, &message));
  const EarshotSource sources[2] = {{{3, 1.5F, -1}, category, -6, 9000, 80, {0}}, {{-5, 1, 2}, NULL, 0, 0, 0, {0}}};
  EarshotResult results[2];
  EarshotBandAcoustics acoustics[2] = {{.size = sizeof(EarshotBandAcoustics)}};
  EarshotBandMix mixes[2] = {{.size = sizeof(EarshotBandMix)}};
  check(earshot_query_bands(querier, ear, sources, 2, results, acoustics, mixes, &message));
  PRINT(results);
  PRINT(acoustics);
  PRINT(mixes);
  const EarshotSend send = results[0].sends[1];
  PRINT(send);
  const EarshotWwise wwise = earshot_to_wwise(&results[0]);
  PRINT(wwise);
  PRINT(wwise.send_values[1]);
  const EarshotFmod fmod = earshot_to_fmod(&results[0]);
  PRINT(fmod);
  PRINT(fmod.send_levels[1]);
  float outdoorness = 0;
  check(earshot_outdoorness(querier, ear, &outdoorness, &message));
  PRINT(outdoorness);
  size_t count = 0;
  const EarshotReverbBus* buses = earshot_reverb_buses(querier, &count);
  PRINT(buses[count - 1]);
  EarshotWallEchoes echoes;
  check(earshot_wall_echoes(querier, ear, 30, &echoes, &message));
  PRINT(echoes);
  PRINT(echoes.taps[1][2]);
  earshot_querier_close(querier);
}

static void print_rendering(EarshotScene* scene, EarshotListener listener, EarshotEmitter emitter) {
  const EarshotRendererSettings settings = {sizeof(settings), EARSHOT_LAYOUT_5_1, listener, 44100, 1, NULL, 0};
  EarshotRenderer* renderer = NULL;
  check(earshot_renderer_open(scene, &settings, &renderer, &message));
  float saw[100];
  for (int index = 0; index < 100; ++index) saw[index] = (float)(index - 50) / 64;
  const EarshotSound sound = {sizeof(sound), 1, 32000, 1, NULL, NULL, NULL, saw, 100, 1, 0};
  check(earshot_renderer_play(renderer, emitter, &sound, NULL, &message));
  static float output[6 * 882];
  for (int block = 0; block < 10; ++block) {
    check(earshot_scene_update(scene, 0.02F, INFINITY, &message));
    earshot_renderer_render(renderer, output, 882);
  }
  PRINT(output);
  earshot_renderer_close(renderer);
}

static void print_scene(EarshotWorld* world) {
  const EarshotSceneSettings settings = {sizeof(settings), 2, 8, 100, "x,z,y"};
  EarshotScene* scene = NULL;
  check(earshot_scene_open(&settings, &scene, &message));
  const EarshotTransform placement = {{1000, 0, 0}, {0, 0, 1, 0}};
  EarshotLevel level = 0;
  check(earshot_scene_add_level(scene, world, &placement, &level, &message));
  check(earshot_scene_set_door(scene, "Tür 門", 0.75F, &message));
  const EarshotPose head = {{1300, -100, 160}, {1, 1, 0}, {0, 0, 1}};
  EarshotListener listener = 0;
  check(earshot_listener_add(scene, &head, &listener, &message));
  const EarshotPose mouth = {{700, 100, 150}, {0, 1, 0}, {0, 0, 0}};
  const EarshotEmitterSettings voice = {sizeof(voice), -3, category, "Wächter", 9000, 80, 90, 270, -12, 4000};
  EarshotEmitter emitter = 0;
  check(earshot_emitter_add(scene, &mouth, &voice, &emitter, &message));
  check(earshot_scene_update(scene, 0.02F, INFINITY, &message));
  EarshotHeard heard = {.size = sizeof(heard)};
  EarshotBandMix bands = {.size = sizeof(bands)};
  earshot_emitter_read(scene, emitter, listener, &heard, &bands);
  PRINT(heard);
  PRINT(bands);
  EarshotWallEchoes listener_echoes;
  earshot_listener_wall_echoes(scene, listener, &listener_echoes);
  PRINT(listener_echoes);
  print_rendering(scene, listener, emitter);
  earshot_scene_close(scene);
}

int main(int count, char** arguments) {
  if (count != 2) return 2;
  char path[4096];
  EarshotWorld* world = NULL;
  snprintf(path, sizeof(path), "%s.bake", arguments[1]);
  check(earshot_world_open_file(path, &world, &message));
  snprintf(path, sizeof(path), "%s.design.json", arguments[1]);
  check(earshot_world_load_design_file(world, path, &message));
  check(earshot_world_set_door(world, "Tür 門", 0.5F, &message));
  check(earshot_world_set_state(world, "Kämpfe 戦", 1, 0, &message));
  check(earshot_world_advance(world, 1, &message));
  EarshotProbe probes[3];
  earshot_world_probes(world, probes, 3);
  PRINT(probes);
  print_queries(world);
  print_scene(world);
  earshot_world_close(world);
  return 0;
}
