using System;
using System.Collections.Generic;
using UnityEngine;

namespace Earshot.Runtime {
  public enum AcousticOutputMode {
    /// <summary>5.1 if Unity has at least six channels, and otherwise stereo.</summary>
    Loudspeakers,
    Headphones,
    /// <summary>No sound, for a game that passes the sources' results to audio middleware.</summary>
    None
  }

  /// <summary>
  /// Updates the acoustics of all enabled levels, sources and doors once a frame, and plays their mix through the
  /// AudioSource on the same object. One scene is open at a time. A second one waits until the first is disabled.
  /// </summary>
  [AddComponentMenu("Earshot/Acoustic Scene")]
  [DisallowMultipleComponent]
  [RequireComponent(typeof(AudioSource))]
  [DefaultExecutionOrder(10000)]  // The update comes after the scripts that move cameras in LateUpdate().
  public sealed class AcousticScene : MonoBehaviour {
    [Tooltip("Unity's X, Y and Z in terms of Earshot's axes. A change applies when the scene is next enabled.")]
    public string axes = "-x,y,z";

    [Tooltip("The number of Unity's units in a metre. A change applies when the scene is next enabled.")]
    [Min(0.001f)]
    public float unitsPerMetre = 1;

    [Tooltip("The most sources that can be enabled at once. A change applies when the scene is next enabled.")]
    [Range(1, 65536)]
    public int maxSources = 1024;

    [Tooltip("The time that each frame may spend on queries, in milliseconds.")]
    [Min(0.01f)]
    public float budgetMs = 0.5f;

    [Tooltip("What the mix is made for. None leaves the playback to audio middleware.")]
    public AcousticOutputMode output = AcousticOutputMode.Loudspeakers;

    readonly Dictionary<string, bool> states = new Dictionary<string, bool>();
    [NonSerialized] volatile Session session;
    [NonSerialized] Reporter reporter;
    [NonSerialized] bool triedToOpen;

    /// <summary>The scene that is open, or null.</summary>
    public static AcousticScene Current { get; private set; }

    internal static Session OpenSession => ReferenceEquals(Current, null) ? null : Current.session;

    /// <summary>The native scene for calls to <see cref="Native"/>. It is valid while this scene is Current.</summary>
    public EarshotScene Handle => session == null ? default(EarshotScene) : session.scene;

    public EarshotListener Listener => session == null ? 0 : session.listener;

    /// <summary>Whether a level, the renderer or its reverbs are being loaded or unloaded.</summary>
    public bool IsLoading => session != null && session.loader.IsBusy;

    /// <summary>Whether the renderer is open, so that sources can be heard.</summary>
    public bool IsAudible => session?.output.Mixer != null;

    /// <summary>
    /// Switches a game state, also for levels that are loaded later. Returns whether a loaded level has the state.
    /// </summary>
    public bool SetState(string stateName, bool on, bool atOnce = false) {
      states[stateName] = on;
      return session != null && SendState(stateName, on, atOnce);
    }

    void OnEnable() {
      reporter = new Reporter(this);
      triedToOpen = false;
      if (Current == null) Open();
      else reporter.Warn($"This scene waits until the Acoustic Scene on {Current.name} is disabled.");
    }

    void OnDisable() {
      if (session == null) return;
      AudioSettings.OnAudioConfigurationChanged -= StartAudio;
      Session closing = session;
      session = null;
      Current = null;
      closing.loader.Cancel();
      foreach (AcousticBehaviour behaviour in AcousticBehaviour.Enabled) behaviour.Leave(closing);
      closing.Close();
      if (TryGetComponent(out AudioSource source)) source.Stop();
    }

    void LateUpdate() {
      if (Current == null && !triedToOpen) Open();
      if (session == null) return;
      session.loader.Poll();
      foreach (AcousticBehaviour behaviour in AcousticBehaviour.Enabled) behaviour.Sync(session);
      // Sound runs in real time, so fades and smoothing ignore Time.timeScale.
      float stepSeconds = Time.unscaledDeltaTime;
      EarshotCode code = Native.earshot_scene_update(session.scene, stepSeconds, budgetMs, out EarshotMessage message);
      reporter.Check(code, ref message);
      session.output.Update(output, stepSeconds);
    }

    void OnAudioFilterRead(float[] data, int channels) => session?.output.Render(data, channels);

    void Open() {
      triedToOpen = true;
      session = Session.Open(axes, unitsPerMetre, maxSources, reporter);
      if (session == null) return;
      Current = this;
      foreach (KeyValuePair<string, bool> state in states) SendState(state.Key, state.Value, true);
      AudioSettings.OnAudioConfigurationChanged += StartAudio;
      StartAudio(false);
    }

    /// <summary>Unity plays the filter in place of a clip. A new audio device can stop the AudioSource.</summary>
    void StartAudio(bool deviceWasChanged) {
      if (!TryGetComponent(out AudioSource source)) return;
      source.spatialBlend = 0;
      source.bypassReverbZones = true;
      source.priority = 0;
      source.Play();
    }

    bool SendState(string stateName, bool on, bool atOnce) {
      EarshotCode code = Native.earshot_scene_set_state(
          session.scene, Utf8.Bytes(stateName), on ? 1 : 0, atOnce ? 1 : 0, out EarshotMessage message);
      return code != EarshotCode.EARSHOT_UNKNOWN_NAME && reporter.Check(code, ref message);
    }
  }
}
