using System;
using System.Collections.Generic;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>Plays AudioClips from this object's position, through the acoustics of the scene's levels.</summary>
  [AddComponentMenu("Earshot/Acoustic Source")]
  public sealed class AcousticSource : AcousticBehaviour {
    [Tooltip("The clip that Play() starts. Its Load Type must be Decompress On Load.")]
    public AudioClip clip;

    public bool playOnEnable = true;

    [Tooltip("Whether Play() repeats the clip until Stop().")]
    public bool loop;

    [Tooltip("Whether sounds arrive after their travel time, with a Doppler shift.")]
    public bool travelDelay;

    [Tooltip("The name of a category in the design. If this is empty, the category is \"default\".")]
    public string category = "";

    [Tooltip("The sound's own gain, in decibels.")]
    public float gainDb;

    [Tooltip("The cutoff of the sound's own low-pass in hertz, or 0 for none.")]
    [Min(0)]
    public float lowpassHz;

    [Tooltip("The cutoff of the sound's own high-pass in hertz, or 0 for none.")]
    [Min(0)]
    public float highpassHz;

    [Tooltip("The full angle around the object's forward axis within which the sound is unchanged, in degrees.")]
    [Range(0, 360)]
    public float coneInnerDeg;

    [Tooltip("The full angle at which the sound reaches the outer gain and low-pass, in degrees, or 0 for no cone.")]
    [Range(0, 360)]
    public float coneOuterDeg;

    [Tooltip("The gain outside the outer cone, in decibels.")]
    public float coneOuterDb = -12;

    [Tooltip("The low-pass cutoff outside the outer cone in hertz, or 0 for none.")]
    [Min(0)]
    public float coneOuterLowpassHz;

    readonly List<Playback> playbacks = new List<Playback>();
    [NonSerialized] EarshotEmitter emitter;
    [NonSerialized] EarshotEmitterSettings sentSettings;
    [NonSerialized] string sentCategory;

    /// <summary>The native emitter for calls to <see cref="Native"/>, or 0 until the scene's next update.</summary>
    public EarshotEmitter Emitter => emitter;

    /// <summary>Whether any of the source's sounds is playing, or is waiting to start.</summary>
    public bool IsPlaying => playbacks.Count > 0;

    /// <summary>Plays `clip` in place of an earlier Play(), as soon as the scene is audible.</summary>
    public void Play() {
      for (int index = playbacks.Count - 1; index >= 0; --index) {
        if (!playbacks[index].oneShot) StopAt(index);
      }
      Request(new Playback { clip = clip, loop = loop, travelDelay = travelDelay });
    }

    /// <summary>Plays a clip once, on top of the other sounds. It is dropped while the scene is not audible.</summary>
    public void PlayOneShot(AudioClip shot) {
      if (AcousticScene.OpenSession?.output.Mixer == null) return;
      Request(new Playback { clip = shot, travelDelay = travelDelay, oneShot = true });
    }

    /// <summary>Fades out all of the source's sounds. Their reverb rings on.</summary>
    public void Stop() {
      for (int index = playbacks.Count - 1; index >= 0; --index) StopAt(index);
    }

    /// <summary>Gets the smoothed result of the latest update. Returns false if there is none yet.</summary>
    public bool TryRead(out EarshotHeard heard, out EarshotBandMix bands) {
      heard = EarshotHeard.Create();
      bands = EarshotBandMix.Create();
      Session session = AcousticScene.OpenSession;
      return session != null &&
             Native.earshot_emitter_read(session.scene, emitter, session.listener, ref heard, ref bands) != 0;
    }

    protected override void OnEnable() {
      base.OnEnable();
      if (playOnEnable && clip != null) Play();
    }

    protected override void OnDisable() {
      Stop();
      base.OnDisable();
    }

    internal override void Sync(Session session) {
      SyncEmitter(session.scene);
      AdvancePlaybacks(session.output.Mixer);
    }

    internal override void Leave(Session session) {
      if (emitter != 0) Native.earshot_emitter_remove(session.scene, emitter, out EarshotMessage ignored);
      emitter = 0;
      AdvancePlaybacks(null);
    }

    void AdvancePlaybacks(Mixer mixer) {
      for (int index = playbacks.Count - 1; index >= 0; --index) {
        Playback playback = playbacks[index];
        if (playback.Advance(mixer, emitter, Reporter)) playbacks[index] = playback;
        else playbacks.RemoveAt(index);
      }
    }

    void Request(Playback playback) {
      if (playback.clip == null) Reporter.Warn("There is no clip to play.");
      else if (!enabled || !gameObject.activeInHierarchy) Reporter.Warn("A disabled source cannot play.");
      else playbacks.Add(playback);
    }

    void StopAt(int index) {
      playbacks[index].Stop(AcousticScene.OpenSession?.output.Mixer);
      playbacks.RemoveAt(index);
    }

    void SyncEmitter(EarshotScene scene) {
      EarshotPose pose = Poses.PoseOf(transform);
      EarshotMessage message;
      if (emitter != 0) {
        Reporter.Check(Native.earshot_emitter_set_pose(scene, emitter, ref pose, out message), ref message);
      }
      EarshotEmitterSettings settings = NumericSettings();
      if (emitter != 0 && category == sentCategory && HaveSameNumbers(settings, sentSettings)) return;
      sentSettings = settings;
      sentCategory = category;
      using (Utf8String categoryText = new Utf8String(category), nameText = new Utf8String(name)) {
        settings.category = categoryText.Pointer;
        settings.name = nameText.Pointer;
        EarshotCode code = emitter == 0
            ? Native.earshot_emitter_add(scene, ref pose, ref settings, out emitter, out message)
            : Native.earshot_emitter_configure(scene, emitter, ref settings, out message);
        Reporter.Check(code, ref message);
      }
    }

    EarshotEmitterSettings NumericSettings() {
      EarshotEmitterSettings settings = EarshotEmitterSettings.Create();
      settings.gain_db = gainDb;
      settings.lowpass_hz = lowpassHz;
      settings.highpass_hz = highpassHz;
      settings.cone_inner_deg = coneInnerDeg;
      settings.cone_outer_deg = coneOuterDeg;
      settings.cone_outer_db = coneOuterDb;
      settings.cone_outer_lowpass_hz = coneOuterLowpassHz;
      return settings;
    }

    static bool HaveSameNumbers(EarshotEmitterSettings a, EarshotEmitterSettings b) =>
        a.gain_db == b.gain_db && a.lowpass_hz == b.lowpass_hz && a.highpass_hz == b.highpass_hz &&
        a.cone_inner_deg == b.cone_inner_deg && a.cone_outer_deg == b.cone_outer_deg &&
        a.cone_outer_db == b.cone_outer_db && a.cone_outer_lowpass_hz == b.cone_outer_lowpass_hz;
  }
}
