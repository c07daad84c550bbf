using System.Collections.Generic;

namespace Earshot.Runtime {
  /// <summary>What the components share from the opening of a native scene until it closes.</summary>
  sealed class Session {
    public readonly EarshotScene scene;
    public readonly EarshotListener listener;
    public readonly Loader loader = new Loader();
    /// <summary>The levels that have finished loading.</summary>
    public readonly List<LoadedLevel> levels = new List<LoadedLevel>();
    public readonly Output output;

    Session(EarshotScene scene, EarshotListener listener, Reporter reporter) {
      this.scene = scene;
      this.listener = listener;
      output = new Output(this, reporter);
    }

    /// <summary>Returns null after reporting a failure.</summary>
    public static Session Open(string axes, float unitsPerMetre, int maxSources, Reporter reporter) {
      EarshotScene scene;
      EarshotMessage message;
      using (var axesText = new Utf8String(axes)) {
        EarshotSceneSettings settings = EarshotSceneSettings.Create();
        settings.axes = axesText.Pointer;
        settings.units_per_m = unitsPerMetre;
        settings.max_emitters = (uint)maxSources;
        if (!reporter.Check(Native.earshot_scene_open(ref settings, out scene, out message), ref message)) return null;
      }
      // The scene keeps one listener for its whole life, so that a change of camera does not reopen the renderer.
      var origin = new EarshotPose();
      EarshotCode code = Native.earshot_listener_add(scene, ref origin, out EarshotListener listener, out message);
      if (reporter.Check(code, ref message)) return new Session(scene, listener, reporter);
      Native.earshot_scene_close(scene);
      return null;
    }

    /// <summary>Waits for the load that is under way and for the audio thread, and then frees everything.</summary>
    public void Close() {
      output.Close();
      loader.Wait();
      Native.earshot_scene_close(scene);
    }
  }
}
