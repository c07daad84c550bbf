using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Earshot.Runtime;
using static Earshot.Runtime.Native;
using static Expect;
using static Program;

/// <summary>Makes the calls of reference.c, and expects the same bytes.</summary>
sealed class SameAsC {
  readonly Dictionary<string, string> expected;

  public SameAsC(string file) {
    expected = File.ReadAllLines(file).ToDictionary(line => line.Remove(line.LastIndexOf(' ')),
                                                    line => line.Substring(line.LastIndexOf(' ') + 1));
  }

  public void Run() {
    EarshotWorld world = OpenWorld();
    Ok(earshot_world_set_door(world, Door, 0.5f, out message));
    Ok(earshot_world_set_state(world, State, 1, 0, out message));
    Ok(earshot_world_advance(world, 1, out message));
    var probes = new EarshotProbe[3];
    True((int)earshot_world_probes(world, probes, (UIntPtr)3) > 3, "the count includes the probes that did not fit");
    Compare("probes", probes);
    CompareQueries(world);
    CompareScene(world);
    earshot_world_close(world);
    Equal(string.Join(", ", expected.Keys), "");
  }

  void Compare<T>(string name, params T[] values) where T : struct {
    var bytes = new byte[Marshal.SizeOf<T>() * values.Length];
    GCHandle pin = GCHandle.Alloc(values, GCHandleType.Pinned);
    Marshal.Copy(pin.AddrOfPinnedObject(), bytes, 0, bytes.Length);
    pin.Free();
    True(bytes.Any(value => value != 0), $"{name} is not all zeros");
    True(BitConverter.ToString(bytes).Replace("-", "") == expected[name], $"{name} has the same bytes as in C");
    expected.Remove(name);
  }

  unsafe void CompareQueries(EarshotWorld world) {
    Ok(earshot_querier_open(world, out EarshotQuerier querier, out message));
    EarshotSource[] sources = {
      new EarshotSource {
        position = Mouth, category = Category.Pointer, gain_db = -6, lowpass_hz = 9000, highpass_hz = 80
      },
      new EarshotSource { position = new EarshotVector(-5, 1, 2) }
    };
    var results = new EarshotResult[2];
    EarshotBandAcoustics[] acoustics = { EarshotBandAcoustics.Create(), new EarshotBandAcoustics() };
    EarshotBandMix[] mixes = { EarshotBandMix.Create(), new EarshotBandMix() };
    Ok(earshot_query_bands(querier, Ear, sources, (UIntPtr)2, results, acoustics, mixes, out message));
    Compare("results", results);
    Compare("acoustics", acoustics);
    Compare("mixes", mixes);
    Compare("send", results[0].Send(1));
    EarshotResult first = results[0];
    EarshotWwise wwise = earshot_to_wwise(ref first);
    Compare("wwise", wwise);
    Compare("wwise.send_values[1]", wwise.SendValue(1));
    EarshotFmod fmod = earshot_to_fmod(ref first);
    Compare("fmod", fmod);
    Compare("fmod.send_levels[1]", fmod.SendLevel(1));
    Ok(earshot_outdoorness(querier, Ear, out float outdoorness, out message));
    Compare("outdoorness", outdoorness);
    EarshotReverbBus* buses = earshot_reverb_buses(querier, out UIntPtr count);
    Compare("buses[count - 1]", buses[(int)count - 1]);
    Ok(earshot_wall_echoes(querier, Ear, 30, out EarshotWallEchoes echoes, out message));
    Compare("echoes", echoes);
    Compare("echoes.taps[1][2]", echoes.Tap(EarshotEcho.EARSHOT_ECHO_QUIET, 2));

    var batch = new EarshotResult[2];
    Ok(earshot_query_batch(querier, Ear, sources, (UIntPtr)2, batch, out message));
    Equal(batch[1].mix.wet_db, results[1].mix.wet_db);
    earshot_querier_close(querier);
  }

  void CompareScene(EarshotWorld world) {
    EarshotScene scene;
    using (var axes = new Utf8String("x,z,y")) {
      EarshotSceneSettings settings = EarshotSceneSettings.Create();
      settings.max_listeners = 2;
      settings.max_emitters = 8;
      settings.units_per_m = 100;
      settings.axes = axes.Pointer;
      Ok(earshot_scene_open(ref settings, out scene, out message));
    }
    var placement = new EarshotTransform { position = { x = 1000 }, rotation = { z = 1 } };
    Ok(earshot_scene_add_level(scene, world, ref placement, out EarshotLevel added, out message));
    Ok(earshot_scene_set_door(scene, Door, 0.75f, out message));
    var head = new EarshotPose {
      position = new EarshotVector(1300, -100, 160), forward = { x = 1, y = 1 }, up = { z = 1 }
    };
    Ok(earshot_listener_add(scene, ref head, out EarshotListener listener, out message));
    var mouth = new EarshotPose { position = new EarshotVector(700, 100, 150), forward = { y = 1 } };
    EarshotEmitter emitter;
    using (var name = new Utf8String("Wächter")) {
      var voice = new EarshotEmitterSettings {
        size = EarshotEmitterSettings.Create().size, gain_db = -3, category = Category.Pointer, name = name.Pointer,
        lowpass_hz = 9000, highpass_hz = 80, cone_inner_deg = 90, cone_outer_deg = 270, cone_outer_db = -12,
        cone_outer_lowpass_hz = 4000
      };
      Ok(earshot_emitter_add(scene, ref mouth, ref voice, out emitter, out message));
    }
    Ok(earshot_scene_update(scene, 0.02f, float.PositiveInfinity, out message));
    EarshotHeard heard = EarshotHeard.Create();
    EarshotBandMix bands = EarshotBandMix.Create();
    Equal(earshot_emitter_read(scene, emitter, listener, ref heard, ref bands), 1);
    Equal(heard.level, added);
    Compare("heard", heard);
    Compare("bands", bands);
    Equal(earshot_listener_wall_echoes(scene, listener, out EarshotWallEchoes echoes), 1);
    Compare("listener_echoes", echoes);
    CompareRendering(scene, listener, emitter);
    earshot_scene_close(scene);
  }

  unsafe void CompareRendering(EarshotScene scene, EarshotListener listener, EarshotEmitter emitter) {
    EarshotRendererSettings settings = EarshotRendererSettings.Create();
    settings.layout = EarshotLayout.EARSHOT_LAYOUT_5_1;
    settings.listener = listener;
    settings.sample_rate_hz = 44100;
    settings.limit = 1;
    Ok(earshot_renderer_open(scene, ref settings, out EarshotRenderer renderer, out message));
    Equal(earshot_renderer_channels(renderer), 6u);
    float* saw = stackalloc float[100];
    for (int index = 0; index < 100; ++index) saw[index] = (index - 50) / 64f;
    var sound = new EarshotSound {
      size = EarshotSound.Create().size, channels = 1, sample_rate_hz = 32000, travel_delay = 1, samples = (IntPtr)saw,
      frames = 100, loop = 1
    };
    Ok(earshot_renderer_play(renderer, emitter, ref sound, out EarshotVoice voice, out message));
    var output = new float[6 * 882];
    for (int block = 0; block < 10; ++block) {
      Ok(earshot_scene_update(scene, 0.02f, float.PositiveInfinity, out message));
      earshot_renderer_render(renderer, ref output[0], (UIntPtr)882);
    }
    True(output.Max() > 0.001, "the source is heard");
    Compare("output", output);
    Equal(earshot_renderer_is_playing(renderer, voice), 1);
    earshot_renderer_close(renderer);
  }
}
