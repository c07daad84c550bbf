using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>A request to play a clip, which becomes a voice when both the clip and the renderer are ready.</summary>
  struct Playback {
    public AudioClip clip;
    public bool loop;
    public bool travelDelay;
    public bool oneShot;
    Mixer mixer;
    EarshotVoice voice;

    /// <summary>Starts the voice if it can. Returns false when the playback is over. `current` may be null.</summary>
    public bool Advance(Mixer current, EarshotEmitter emitter, Reporter reporter) {
      if (voice != 0) {
        if (mixer == current) return mixer.IsPlaying(voice);
        // The voice ended with its renderer. A loop starts again in the next one.
        voice = 0;
        mixer = null;
        if (!loop) return false;
      }
      if (clip == null) return false;
      // One-shots are dropped, because otherwise they would all sound together when the renderer opens.
      if (current == null || emitter == 0) return !oneShot;
      if ((clip.loadState == AudioDataLoadState.Unloaded && !clip.LoadAudioData()) ||
          clip.loadState == AudioDataLoadState.Failed) {
        reporter.Error($"Unity could not load the clip {clip.name}.");
        return false;
      }
      if (clip.loadState != AudioDataLoadState.Loaded) return true;
      mixer = current;
      voice = mixer.Play(emitter, clip, loop, travelDelay, reporter);
      return voice != 0;
    }

    public void Stop(Mixer current) {
      if (voice != 0 && mixer == current) mixer.Stop(voice);
    }
  }
}
