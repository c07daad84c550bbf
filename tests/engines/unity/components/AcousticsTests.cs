using System;
using System.IO;
using System.Text;
using Earshot.Runtime;
using UnityEngine;
using static Earshot.Runtime.Native;
using static Expect;
using Object = UnityEngine.Object;

/// <summary>The components' results, which must equal single queries in the level's own axes.</summary>
static class AcousticsTests {
  public static void Run() {
    Action<Game>[] tests = {
      SourcesAndListenersFollowTheirTransforms, DoorsFollowTheirTransforms, StatesOutliveLevelsAndTheScene,
      LevelsMoveUnloadAndReload, BadFilesAndNamesAreReportedOnce, ASecondSceneTakesOver, AFrameDoesNotAllocate
    };
    foreach (Action<Game> test in tests) {
      using (var game = new Game(AcousticOutputMode.None)) test(game);
    }
  }

  static void ExpectQuery(Game game, EarshotVector ear, float open = 1, bool fight = false) {
    Ok(earshot_world_open_file(Utf8.Bytes(Game.levelPath + ".bake"), out EarshotWorld world, out message));
    Ok(earshot_world_load_design_file(world, Utf8.Bytes(Game.levelPath + ".design.json"), out message));
    Ok(earshot_world_set_door(world, Utf8.Bytes("Tür 門"), open, out message));
    Ok(earshot_world_set_state(world, Utf8.Bytes("Kämpfe 戦"), fight ? 1 : 0, 1, out message));
    Ok(earshot_querier_open(world, out EarshotQuerier querier, out message));
    using (var category = new Utf8String(game.source.category)) {
      var source = new EarshotSource { position = Game.Mouth, category = category.Pointer };
      source.gain_db = game.source.gainDb;
      Ok(earshot_query(querier, ear, ref source, out EarshotResult wanted, out message));
      EarshotResult found = game.Heard().result;
      Near(found.acoustics.door_loss_db, wanted.acoustics.door_loss_db, 0.05);
      Near(found.mix.dry_db, wanted.mix.dry_db, 0.05);
      Near(found.mix.wet_db, wanted.mix.wet_db, 0.05);
    }
    earshot_querier_close(querier);
    earshot_world_close(world);
  }

  static void SourcesAndListenersFollowTheirTransforms(Game game) {
    ExpectQuery(game, Game.Ear);
    True(game.Heard().head_true_direction.x < -0.9, "the source is to the left");
    game.source.gainDb = -7;
    game.source.category = "";
    ExpectQuery(game, Game.Ear);

    var near = new EarshotVector(4, 1.6f, 1);
    var cutScene = Game.Make<AcousticListener>("Cut scene", Game.InLevel(near), 0, added => {});
    ExpectQuery(game, near);
    Object.Destroy(cutScene.gameObject);
    ExpectQuery(game, Game.Ear);

    // The source faces away from the listener.
    float withoutConeDb = game.Heard().result.mix.dry_db;
    game.source.coneInnerDeg = 30;
    game.source.coneOuterDeg = 90;
    game.source.coneOuterDb = -9;
    Near(game.Heard().result.mix.dry_db, withoutConeDb - 9, 0.05);
    game.source.lowpassHz = 500;
    game.source.highpassHz = 300;
    Near(game.Heard().result.mix.lowpass_hz, 500, 5);
    Near(game.Heard().result.mix.highpass_hz, 300, 3);
  }

  static void DoorsFollowTheirTransforms(Game game) {
    game.door.transform.localEulerAngles = new Vector3(0, 30, 0);
    ExpectQuery(game, Game.Ear, open: 0);
    True(game.Heard().result.acoustics.door_loss_db > 15, "the shut door attenuates the source");
    game.door.transform.localEulerAngles = new Vector3(0, -15, 0);
    ExpectQuery(game, Game.Ear, open: 0.5f);
    // Enabling the door again does not take its current pose for shut.
    game.door.enabled = false;
    game.door.enabled = true;
    ExpectQuery(game, Game.Ear, open: 0.5f);
    game.door.motion = AcousticDoorMotion.Sliding;
    game.door.openDistance = 2;
    game.door.transform.localPosition = new Vector3(100, 0.5f, 20);
    ExpectQuery(game, Game.Ear, open: 0.25f);
    game.door.transform.localPosition = new Vector3(100, 5, 20);
    ExpectQuery(game, Game.Ear, open: 1);
  }

  static void StatesOutliveLevelsAndTheScene(Game game) {
    True(!game.scene.SetState("Kämpfe 戦", true, atOnce: true), "no level has the state yet");
    ExpectQuery(game, Game.Ear, fight: true);
    game.scene.enabled = false;
    True(!game.level.IsLoaded && game.source.Emitter == 0, "the scene has let go of the components");
    game.scene.enabled = true;
    ExpectQuery(game, Game.Ear, fight: true);
    True(game.scene.SetState("Kämpfe 戦", false), "the level has the state");
    True(game.Heard().result.acoustics.door_loss_db > 5, "the state is still fading");
    for (int frame = 0; frame < 150; ++frame) game.Frame();
    ExpectQuery(game, Game.Ear);
  }

  static uint LevelCount(Game game) {
    game.Settle();
    EarshotSceneStats stats = EarshotSceneStats.Create();
    earshot_scene_stats(game.scene.Handle, ref stats);
    return stats.levels;
  }

  static void LevelsMoveUnloadAndReload(Game game) {
    // The level is moved while it is still loading. The listener and the source then go with it.
    game.Frame();
    foreach (Component part in new Component[] { game.level, game.listener, game.source }) {
      Vector3 at = part.transform.position;
      part.transform.localPosition = new Vector3(at.x, at.y + 40, at.z);
    }
    ExpectQuery(game, Game.Ear);
    game.level.enabled = false;
    Equal(LevelCount(game), 0u);
    for (int turn = 0; turn < 5; ++turn) {
      game.level.enabled = turn % 2 == 0;
      game.Frame();
    }
    Equal(LevelCount(game), 1u);

    Application.isEditor = true;
    game.door.transform.localEulerAngles = new Vector3(0, 30, 0);
    float beforeDb = game.Heard().result.acoustics.door_loss_db;
    string design = File.ReadAllText(Game.levelPath + ".design.json");
    design = design.Replace("\"closed_db\": -20", "\"closed_db\": -30");
    byte[] bake = File.ReadAllBytes(Game.levelPath + ".bake");
    game.level.asset = AcousticLevelAsset.Create("Retuned", bake, Encoding.UTF8.GetBytes(design), null);
    game.Frame();
    Array.Clear(bake, 0, bake.Length);
    Near(game.Heard().result.acoustics.door_loss_db, beforeDb + 10, 0.05);
    Equal(LevelCount(game), 1u);
    Application.isEditor = false;
  }

  static void ExpectOneLine(Game game, string part) {
    game.Settle();
    Equal(Debug.Lines.Count, 1);
    Contains(Game.TakeLog(), part);
  }

  static void BadFilesAndNamesAreReportedOnce(Game game) {
    game.door.doorName = "Fälltür";
    ExpectOneLine(game, "warning: Earshot, on Tür 門: No loaded level has a door named \"Fälltür\".");
    game.source.lowpassHz = -1;
    ExpectOneLine(game, "error: Earshot, on Wächter: lowpass_hz");
    game.source.lowpassHz = 0;
    game.source.category = "";

    byte[] bake = File.ReadAllBytes(Game.levelPath + ".bake"), text = Encoding.UTF8.GetBytes("neither bake nor design");
    game.level.asset = AcousticLevelAsset.Create("Rüine", text, null, null);
    ExpectOneLine(game, "error: Earshot, on Keep: Rüine.bake: ");
    True(!game.level.IsLoaded, "a damaged bake is not loaded");
    game.level.asset = AcousticLevelAsset.Create("Rüine", bake, text, null);
    ExpectOneLine(game, "error: Earshot, on Keep: Rüine.design.json: ");
    True(game.level.IsLoaded, "the level plays without its design");

    File.WriteAllBytes(Game.levelPath + " 1.2.bake", bake);
    Equal(Game.Import(Game.levelPath + " 1.2").name, "Bürg 城 1.2");
    string log = Game.TakeLog();
    Contains(log, "Bürg 城 1.2.design.json is missing");
    Contains(log, "Bürg 城 1.2.render is missing");

    game.scene.enabled = false;
    game.scene.axes = "x,x,y";
    game.scene.enabled = true;
    ExpectOneLine(game, "error: Earshot, on Acoustics: axes");
  }

  static void ASecondSceneTakesOver(Game game) {
    AcousticScene second = Game.MakeScene("Next", AcousticOutputMode.None);
    Contains(Game.TakeLog(), "waits until the Acoustic Scene on Acoustics is disabled");
    // The first scene is disabled while its level is loading.
    game.Frame();
    game.scene.enabled = false;
    do second.Message<Action>("LateUpdate")();
    while (second.IsLoading);
    True(AcousticScene.Current == second && game.level.IsLoaded, "the second scene has the level");
    Object.Destroy(second.gameObject);
  }

  static void AFrameDoesNotAllocate(Game game) {
    game.Settle();
    float step = 0;
    NoAllocation(() => {
      step += 1;
      game.door.transform.localEulerAngles = new Vector3(0, 40 + step, 0);
      game.level.transform.localPosition = new Vector3(100, step / 100, 20);
      game.Frame();
      game.source.TryRead(out EarshotHeard heard, out EarshotBandMix bands);
    });
  }
}
