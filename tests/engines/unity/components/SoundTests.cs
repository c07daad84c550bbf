using System;
using System.IO;
using System.Linq;
using System.Threading;
using Earshot.Runtime;
using UnityEngine;
using static Expect;
using Object = UnityEngine.Object;

/// <summary>The sound that the scene adds to Unity's buffers. The steps share one game, to save time.</summary>
static class SoundTests {
  const double AudibleDb = -60, SilentDb = -100;

  public static void Run() {
    using (var game = new Game(AcousticOutputMode.Loudspeakers)) {
      ALoopWaitsForTheRendererAndIsHeardOnItsSide(game);
      VoicesShareAClipUntilItIsUnused(game);
      ClipsAreLoadedOrRefused(game);
      ALoopGoesOnWithANewDevice(game);
      HeadphonesNeedTheRenderData(game);
      TheSceneClosesWhileTheAudioThreadRenders(game);
    }
  }

  static void ALoopWaitsForTheRendererAndIsHeardOnItsSide(Game game) {
    AudioClip early = Game.Noise(1);
    game.source.PlayOneShot(early);
    game.Settle();
    True(game.scene.IsAudible && game.source.IsPlaying && early.reads == 0, "only the loop has waited");
    double[] levelsDb = game.LevelsDb();
    True(levelsDb[0] > AudibleDb, "the loop is heard");
    NoAllocation(game.Frame);
    game.source.gainDb = -10;
    game.LevelsDb(100);
    Near(game.LevelsDb()[0], levelsDb[0] - 10, 1);
    game.source.gainDb = 0;
    ExpectStopAndOnsetOnTheLeft(game);
    game.source.Stop();
    game.LevelsDb(200);
  }

  /// <summary>The first 20 ms of a sound come before its reverb, which is heard from all around.</summary>
  static void ExpectStopAndOnsetOnTheLeft(Game game) {
    game.source.Stop();
    game.LevelsDb(200);
    True(!game.source.IsPlaying && game.LevelsDb().Max() < SilentDb, "Stop() ends the loop");
    game.source.Play();
    double[] levelsDb = game.LevelsDb(1);
    True(levelsDb[0] > AudibleDb && levelsDb[0] > levelsDb[1] + 6, $"{levelsDb[0]} dB is left of {levelsDb[1]} dB");
  }

  static void VoicesShareAClipUntilItIsUnused(Game game) {
    AudioClip shot = Game.Noise(0.2f);
    var barrel = Game.Make<AcousticSource>("Barrel", Game.InLevel(Game.Mouth), 0, added => {
      added.clip = shot;
      added.loop = true;
    });
    game.source.PlayOneShot(shot);
    game.source.PlayOneShot(shot);
    True(game.LevelsDb(5).Max() > AudibleDb && game.source.IsPlaying, "the shots are heard");
    game.LevelsDb(20);
    True(!game.source.IsPlaying && barrel.IsPlaying, "the shots end and the loop goes on");

    // The samples are kept through a long frame, because the loop still plays them.
    LongFrame(game);
    game.source.PlayOneShot(shot);
    game.LevelsDb(20);
    Equal(shot.reads, 1);
    Object.Destroy(barrel.gameObject);
    game.LevelsDb(200);
    True(game.LevelsDb().Max() < SilentDb, "destroying a source ends its loop");
    LongFrame(game);
    game.source.PlayOneShot(shot);
    game.Frame();
    Equal(shot.reads, 2);
    Object.Destroy(shot);
    True(game.LevelsDb(5).Max() > AudibleDb, "a voice outlives its clip");
  }

  static void LongFrame(Game game) {
    Time.unscaledDeltaTime = 60;
    game.Frame();
    Time.unscaledDeltaTime = 0.02f;
  }

  static void ClipsAreLoadedOrRefused(Game game) {
    AudioClip late = game.source.clip = Game.Noise(0.5f);
    late.loadState = AudioDataLoadState.Unloaded;
    late.channels = 2;
    game.source.Play();
    game.Settle();
    Equal(late.loadState, AudioDataLoadState.Loading);
    late.loadState = AudioDataLoadState.Loaded;
    game.Frame();
    Equal(late.reads, 1);

    AudioClip compressed = Game.Noise(1);
    compressed.loadType = AudioClipLoadType.CompressedInMemory;
    game.source.PlayOneShot(compressed);
    game.Settle();
    Contains(Game.TakeLog(), "the clip Rauschen cannot be read. Set its Load Type to Decompress On Load.");
  }

  static void ALoopGoesOnWithANewDevice(Game game) {
    game.channels = 8;
    game.audio.Stop();
    AudioSettings.ChangeDevice(44100);
    game.Settle();
    double[] levelsDb = game.LevelsDb();
    True(levelsDb[0] > AudibleDb && levelsDb[4] > AudibleDb, "the left front and left rear play");
    True(levelsDb[6] < SilentDb && levelsDb[7] < SilentDb, "5.1 leaves the last two channels alone");
  }

  static void HeadphonesNeedTheRenderData(Game game) {
    AcousticLevelAsset whole = game.level.asset;
    byte[] design = File.ReadAllBytes(Game.levelPath + ".design.json");
    game.level.asset = AcousticLevelAsset.Create("Rüine", File.ReadAllBytes(Game.levelPath + ".bake"), design, design);
    game.channels = 2;
    game.scene.output = AcousticOutputMode.Headphones;
    game.Settle();
    Equal(Debug.Lines.Count, 2);
    string log = Game.TakeLog();
    Contains(log, "error: Earshot, on Acoustics: Rüine.render: ");
    Contains(log, "silent until a level with a .render file is loaded");
    True(!game.scene.IsAudible, "there is no renderer");

    game.level.asset = whole;
    game.Settle();
    ExpectStopAndOnsetOnTheLeft(game);
  }

  static void TheSceneClosesWhileTheAudioThreadRenders(Game game) {
    // The buffer is long, so that the scene is disabled when only its start has been filled.
    var buffer = new float[2 * 48000 * 20];
    var audioThread = new Thread(() => game.filter(buffer, 2));
    audioThread.Start();
    while (Volatile.Read(ref buffer[0]) == 0 && audioThread.IsAlive) Thread.Yield();
    game.scene.enabled = false;
    True(buffer[buffer.Length - 2] != 0, "closing waited until the audio thread had filled the buffer");
    audioThread.Join();

    Array.Clear(buffer, 0, buffer.Length);
    game.filter(buffer, 2);
    True(buffer.All(sample => sample == 0) && !game.audio.isPlaying, "a closed scene is silent");
    True(game.source.IsPlaying, "the loop waits for the next scene");
  }
}
