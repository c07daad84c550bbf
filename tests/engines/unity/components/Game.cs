using System;
using System.Linq;
using System.Threading;
using Earshot.Runtime;
using UnityEditor.AssetImporters;
using UnityEngine;
using static Expect;
using Object = UnityEngine.Object;

/// <summary>
/// A game with a level, a listener, a source and a door, which plays the part of Unity's main loop. The level stands
/// away from the origin and is turned by 90 degrees.
/// </summary>
sealed class Game : IDisposable {
  public static string levelPath;
  public static readonly EarshotVector Ear = new EarshotVector(-3, 1.6f, 0), Mouth = new EarshotVector(3, 1.5f, -1);

  public readonly AcousticScene scene;
  public readonly AcousticLevel level;
  public readonly AcousticListener listener;
  public readonly AcousticSource source;
  public readonly AcousticDoor door;
  public readonly AudioSource audio;
  public readonly Action<float[], int> filter;
  public int channels = 2;
  readonly Action lateUpdate;
  float[] buffer = new float[0];

  public Game(AcousticOutputMode output) {
    // The scene comes last, because Unity enables objects in any order.
    source = Make<AcousticSource>("Wächter", InLevel(Mouth), 0, added => {
      added.category = "Gespräch 話";
      added.clip = Noise(0.5f);
      added.loop = true;
    });
    // The listener faces the level's +Z, so that the level's +X, where the source is, lies to its left.
    listener = Make<AcousticListener>("Camera", InLevel(Ear), 90, added => {});
    door = Make<AcousticDoor>("Tür 門", new Vector3(100, 0, 20), 30, added => {});
    door.transform.localEulerAngles = new Vector3(0, 120, 0);
    level = Make<AcousticLevel>("Keep", new Vector3(100, 0, 20), 90, added => added.asset = Import(levelPath));
    scene = MakeScene("Acoustics", output);
    scene.TryGetComponent(out audio);
    lateUpdate = scene.Message<Action>("LateUpdate");
    filter = scene.Message<Action<float[], int>>("OnAudioFilterRead");
  }

  public void Dispose() {
    foreach (Component part in new Component[] { level, scene, source, door, listener }) {
      if (part != null) Object.Destroy(part.gameObject);
    }
    True(AcousticScene.Current == null && !AudioSettings.HasHandlers, "no static state is left for the next play mode");
    Equal(TakeLog(), "");
  }

  public static T Make<T>(string name, Vector3 position, float yawDeg, Action<T> setUp) where T : Component {
    var owner = new GameObject(name);
    owner.transform.localPosition = position;
    owner.transform.localEulerAngles = new Vector3(0, yawDeg, 0);
    T component = owner.AddComponent<T>();
    setUp(component);
    owner.SetActive(true);
    return component;
  }

  public static AcousticScene MakeScene(string name, AcousticOutputMode output) =>
      Make<AcousticScene>(name, new Vector3(), 0, added => {
        added.output = output;
        added.budgetMs = float.PositiveInfinity;
      });

  public static AudioClip Noise(float seconds) => new AudioClip { name = "Rauschen", samples = (int)(48000 * seconds) };

  public static AcousticLevelAsset Import(string stem) {
    var context = new AssetImportContext { assetPath = stem + ".bake" };
    new AcousticLevelImporter().OnImportAsset(context);
    Equal(string.Join(" ", context.dependencies), $"{stem}.design.json {stem}.render");
    return (AcousticLevelAsset)context.mainObject;
  }

  /// <summary>Mirrors a point of the level into Unity's axes, and then turns and moves it with the level.</summary>
  public static Vector3 InLevel(EarshotVector point) => new Vector3(100 + point.z, point.y, 20 + point.x);

  public static string TakeLog() {
    string text = string.Join("\n", Debug.Lines);
    Debug.Lines.Clear();
    return text;
  }

  /// <summary>Runs one frame, and then its audio.</summary>
  public void Frame() {
    if (scene.enabled) lateUpdate();
    // The buffer is no multiple of the block in which the package renders.
    if (buffer.Length != 960 * channels) buffer = new float[960 * channels];
    Array.Clear(buffer, 0, buffer.Length);
    if (audio.isPlaying) filter(buffer, channels);
  }

  /// <summary>Runs frames until nothing has been loading for half a second of game time.</summary>
  public void Settle() {
    for (int calm = 0; calm < 25; calm = scene.IsLoading ? 0 : calm + 1) {
      if (scene.IsLoading) Thread.Sleep(10);
      Frame();
    }
  }

  /// <summary>Runs frames, and returns each channel's level in decibels.</summary>
  public double[] LevelsDb(int frames = 25) {
    var energies = new double[channels];
    for (int frame = 0; frame < frames; ++frame) {
      Frame();
      for (int index = 0; index < buffer.Length; ++index) energies[index % channels] += buffer[index] * buffer[index];
    }
    return energies.Select(energy => 10 * Math.Log10(energy / frames / 960 + 1e-20)).ToArray();
  }

  public EarshotHeard Heard() {
    Settle();
    True(source.TryRead(out EarshotHeard heard, out EarshotBandMix bands), "the source has a result");
    return heard;
  }
}
