/* Walks a listener through the demo church, and prints what a game would send to its audio engine.
 *
 *   earshot-game church.bake design.json           prints the walk
 *   earshot-game church.bake design.json --pairs   prints the mix for each line of standard input, which has the form
 *                                                  "SOURCE_X Y Z LISTENER_X Y Z CATEGORY" */
#include <earshot.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { frames_per_second = 60, seconds_per_leg = 4, source_count = 3, stop_count = 6 };

static const char* const source_names[source_count] = {"voice", "rain", "helicopter"};
static const EarshotSource sources[source_count] = {
    {.position = {-1, 1.6F, -6}, .category = "speech"},
    {.position = {-3, 2, 7}, .category = "ambience"},
    {.position = {14, 14, 9}, .category = "vehicles", .gain_db = 3},
};

/* The listener's waypoints, from the courtyard through the porch and the nave into the chapel. */
static const EarshotVector stops[stop_count] = {{-7.75F, 1.6F, 9}, {-7.75F, 1.6F, -1},  {-2, 1.6F, -0.75F},
                                                {4.75F, 1.6F, -1}, {4.75F, 1.6F, 3.5F}, {7, 1.6F, 4.5F}};

/* Prints a call's warning or error message, if there is one, and ends the program on an error. */
static void check(EarshotCode code, const EarshotMessage* message) {
  if (message->text[0] != '\0') fprintf(stderr, "%s: %s\n", code == EARSHOT_OK ? "warning" : "error", message->text);
  if (code != EARSHOT_OK) exit(2);
}

static EarshotVector listener_at(int frame) {
  const int leg_frames = frames_per_second * seconds_per_leg;
  const EarshotVector from = stops[frame / leg_frames];
  const EarshotVector to = stops[frame / leg_frames + 1];
  const float along = (float)(frame % leg_frames) / (float)leg_frames;
  return (EarshotVector){from.x + along * (to.x - from.x), from.y, from.z + along * (to.z - from.z)};
}

static void send_to_audio_engine(const char* name, const EarshotResult* result, const EarshotReverbBus* buses) {
  const EarshotMix* mix = &result->mix;
  const EarshotVector from = result->acoustics.direction;
  const EarshotWwise wwise = earshot_to_wwise(result);
  printf("  %-10s dry %6.1f dB, low-pass %5.0f Hz, from %5.2f %5.2f %5.2f; Wwise obstruction %.2f, occlusion %.2f\n",
         name, mix->dry_db, mix->lowpass_hz, from.x, from.y, from.z, wwise.obstruction, wwise.occlusion);
  for (uint32_t send = 0; send < result->send_count; ++send) {
    printf("    send %.4f to %s\n", result->sends[send].gain, buses[result->sends[send].bus].name);
  }
}

static void walk(EarshotWorld* world, EarshotQuerier* querier) {
  EarshotMessage message;
  check(earshot_prefetch(querier, stops[0], 20, &message), &message);
  for (int frame = 0; frame < (stop_count - 1) * seconds_per_leg * frames_per_second; ++frame) {
    const float time_s = (float)frame / frames_per_second;
    const EarshotVector listener = listener_at(frame);
    /* The fight starts once the player is in the nave, and later the chapel's door swings shut. */
    if (frame == 6 * frames_per_second) check(earshot_world_set_state(world, "fight", 1, 0, &message), &message);
    if (time_s >= 16 && time_s <= 18)
      check(earshot_world_set_door(world, "chapel door", (18 - time_s) / 2, &message), &message);
    check(earshot_world_advance(world, 1.0F / frames_per_second, &message), &message);

    EarshotResult results[source_count];
    float outdoorness = 0;
    check(earshot_query_batch(querier, listener, sources, source_count, results, &message), &message);
    check(earshot_outdoorness(querier, listener, &outdoorness, &message), &message);
    if (frame % frames_per_second != 0) continue;
    printf("%.0f s: at %.1f %.1f %.1f, outdoorness %.2f\n", time_s, listener.x, listener.y, listener.z, outdoorness);
    for (int source = 0; source < source_count; ++source) {
      send_to_audio_engine(source_names[source], &results[source], earshot_reverb_buses(querier, NULL));
    }
  }
}

static EarshotVector take_point(char** text) {
  EarshotVector point;
  point.x = strtof(*text, text);
  point.y = strtof(*text, text);
  point.z = strtof(*text, text);
  return point;
}

static void answer_pairs(EarshotQuerier* querier) {
  char line[512];
  while (fgets(line, sizeof line, stdin) != NULL) {
    line[strcspn(line, "\r\n")] = '\0';
    char* rest = line;
    EarshotSource source = {.position = take_point(&rest)};
    const EarshotVector listener = take_point(&rest);
    source.category = rest + strspn(rest, " ");
    EarshotResult result;
    EarshotMessage message;
    EarshotBandMix bands = {.size = sizeof bands};
    check(earshot_query_bands(querier, listener, &source, 1, &result, NULL, &bands, &message), &message);
    const EarshotMix* mix = &result.mix;
    printf("%.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g", mix->dry_db, mix->wet_db, mix->decay_s,
           mix->early_decay_s, mix->predelay_s, mix->lowpass_hz, mix->wet_lowpass_hz, mix->highpass_hz,
           mix->outdoorness, mix->spread, mix->focus, mix->pitch_semitones, mix->echo_db);
    printf(" %.9g %.9g %.9g %.9g\n", bands.dry_db.high, bands.wet_db.low, bands.decay_s.high, bands.reverb_direction.x);
  }
}

int main(int argc, char** argv) {
  if (argc != 3 && (argc != 4 || strcmp(argv[3], "--pairs") != 0)) {
    fputs("usage: earshot-game BAKE DESIGN [--pairs]\n", stderr);
    return 2;
  }
  EarshotMessage message;
  EarshotWorld* world = NULL;
  EarshotQuerier* querier = NULL;
  check(earshot_world_open_file(argv[1], &world, &message), &message);
  check(earshot_world_load_design_file(world, argv[2], &message), &message);
  check(earshot_querier_open(world, &querier, &message), &message);
  if (argc == 4) {
    answer_pairs(querier);
  } else {
    walk(world, querier);
  }
  earshot_querier_close(querier);
  earshot_world_close(world);
  return 0;
}
