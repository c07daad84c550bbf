using System;
using System.IO;
using System.Linq;
using Earshot.Runtime;
using static Earshot.Runtime.EarshotCode;
using static Earshot.Runtime.Native;
using static Expect;
using static Program;

/// <summary>The functions of earshot_scene.h, earshot_renderer.h and earshot_link.h that SameAsC leaves out.</summary>
static class SceneCalls {
  static readonly EarshotSound.ReadCallback Read = ReadTone;
  static readonly EarshotSound.CloseCallback Close = CountClose;
  static EarshotScene scene;
  static EarshotListener listener;
  static EarshotEmitter emitter;
  static int framesRead, closes;

  public static void Run() {
    EarshotSceneSettings settings = EarshotSceneSettings.Create();
    Ok(earshot_scene_open(ref settings, out scene, out message));
    var pose = new EarshotPose();
    EarshotEmitterSettings voice = EarshotEmitterSettings.Create();
    Ok(earshot_listener_add(scene, ref pose, out listener, out message));
    Ok(earshot_emitter_add(scene, ref pose, ref voice, out emitter, out message));
    EarshotRendererSettings output = EarshotRendererSettings.Create();
    output.listener = listener;
    Ok(earshot_renderer_open(scene, ref output, out EarshotRenderer renderer, out message));

    EarshotWorld world = OpenWorld();
    var placement = new EarshotTransform { position = { y = 50 } };
    Ok(earshot_scene_add_level(scene, world, ref placement, out EarshotLevel added, out message));
    placement.position.y = 0;
    Ok(earshot_scene_move_level(scene, added, ref placement, out message));
    Ok(earshot_scene_set_state(scene, State, 1, 1, out message));
    pose.position = Ear;
    Ok(earshot_listener_set_pose(scene, listener, ref pose, out message));
    pose.position = Mouth;
    Ok(earshot_emitter_set_pose(scene, emitter, ref pose, out message));
    voice.category = Category.Pointer;
    voice.gain_db = -4;
    Ok(earshot_emitter_configure(scene, emitter, ref voice, out message));
    Ok(earshot_scene_prefetch(scene, Ear, 20, out message));
    MatchesASingleQuery(world);
    ListsItsContents();
    PlaysThroughCallbacks(renderer);
    LinksAndRecords();

    Ok(earshot_emitter_remove(scene, emitter, out message));
    Equal(earshot_emitter_remove(scene, emitter, out message), EARSHOT_BAD_HANDLE);
    Ok(earshot_listener_remove(scene, listener, out message));
    Equal(earshot_listener_remove(scene, listener, out message), EARSHOT_BAD_HANDLE);
    Ok(earshot_scene_remove_level(scene, added, out message));
    Equal(earshot_scene_remove_level(scene, added, out message), EARSHOT_BAD_HANDLE);
    earshot_renderer_close(renderer);
    earshot_scene_close(scene);
    earshot_world_close(world);
  }

  static void LinksAndRecords() {
    EarshotLinkSettings settings = EarshotLinkSettings.Create();
    settings.port = EARSHOT_ANY_FREE_PORT;
    Ok(earshot_link_open(scene, ref settings, out EarshotLink link, out message));
    EarshotLinkStatus status = EarshotLinkStatus.Create();
    earshot_link_status(link, ref status);
    True(status.port > 0 && status.is_connected == 0, "the link listens at a free port");
    earshot_link_close(link);

    string path = level + ".capture";
    Ok(earshot_capture_open(scene, Utf8.Bytes(path), out EarshotCapture capture, out message));
    Update();
    Ok(earshot_capture_close(capture, out message));
    True(new FileInfo(path).Length > 100, "the capture has a frame");
    Equal(earshot_capture_open(scene, Utf8.Bytes(path), out capture, out message), EARSHOT_IO_FAILED);
  }

  static void Update() => Ok(earshot_scene_update(scene, 0.02f, float.PositiveInfinity, out message));

  static void MatchesASingleQuery(EarshotWorld world) {
    Update();
    EarshotHeard heard = EarshotHeard.Create();
    EarshotBandMix bands = EarshotBandMix.Create();
    Equal(earshot_emitter_read(scene, emitter, listener, ref heard, ref bands), 1);
    Ok(earshot_world_set_state(world, State, 1, 1, out message));
    Ok(earshot_querier_open(world, out EarshotQuerier querier, out message));
    var source = new EarshotSource { position = Mouth, category = Category.Pointer, gain_db = -4 };
    Ok(earshot_query(querier, Ear, ref source, out EarshotResult result, out message));
    True(result.acoustics.door_loss_db > 10, "the game state has shut the door");
    Near(heard.result.mix.dry_db, result.mix.dry_db, 0.01);
    earshot_querier_close(querier);
  }

  static void ListsItsContents() {
    EarshotSceneStats stats = EarshotSceneStats.Create();
    earshot_scene_stats(scene, ref stats);
    Equal($"{stats.levels} {stats.listeners} {stats.emitters} {stats.queried} {stats.out_of_date}", "1 1 1 1 0");
    True(stats.cache_bytes > 0, "the cache holds bake data");
    var buses = new EarshotReverbBus[(int)earshot_scene_reverb_buses(scene, null, UIntPtr.Zero)];
    earshot_scene_reverb_buses(scene, buses, (UIntPtr)buses.Length);
    True(buses.Any(bus => bus.Name.Contains("stone") && bus.decay_s == 3), "the design's reverbs are listed");
  }

  static void PlaysThroughCallbacks(EarshotRenderer renderer) {
    Equal(earshot_renderer_needs_reverbs(renderer), 1);
    byte[] data = File.ReadAllBytes(level + ".render");
    Equal(earshot_renderer_load_reverbs(renderer, data, (UIntPtr)10, out message), EARSHOT_BAD_RENDER_DATA);
    Ok(earshot_renderer_load_reverbs(renderer, data, (UIntPtr)data.Length, out message));
    Equal(message.ToString(), "");
    Equal(earshot_renderer_needs_reverbs(renderer), 0);

    EarshotSound sound = EarshotSound.Create();
    sound.channels = 1;
    sound.user = (IntPtr)1000;
    sound.read = WorldCalls.PointerTo(Read);
    sound.close = WorldCalls.PointerTo(Close);
    Ok(earshot_renderer_play(renderer, emitter, ref sound, out EarshotVoice voice, out message));
    var output = new float[2 * 960];
    for (int block = 0; block < 20; ++block) {
      Update();
      earshot_renderer_render(renderer, ref output[0], (UIntPtr)960);
      if (block != 9) continue;
      Near(framesRead, 9600, 512);
      True(output.Max() > 0.001, "the tone is heard");
      Equal(earshot_renderer_is_playing(renderer, voice), 1);
      earshot_renderer_stop(renderer, voice);
    }
    Equal(earshot_renderer_is_playing(renderer, voice), 0);
    Equal(closes, 1);
  }

  static unsafe UIntPtr ReadTone(IntPtr frequencyHz, IntPtr samples, UIntPtr frames) {
    for (int frame = 0; frame < (int)frames; ++frame) {
      ((float*)samples)[frame] = (float)Math.Sin(2 * Math.PI * (int)frequencyHz * framesRead++ / 48000);
    }
    return frames;
  }

  static void CountClose(IntPtr user) => ++closes;
}
