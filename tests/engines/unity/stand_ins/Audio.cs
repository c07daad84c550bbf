using System;

namespace UnityEngine {
  public enum AudioClipLoadType { DecompressOnLoad, CompressedInMemory, Streaming }
  public enum AudioDataLoadState { Unloaded, Loading, Loaded, Failed }

  /// <summary>A clip of white noise.</summary>
  public sealed class AudioClip : Object {
    public int reads;

    public int samples { get; set; }
    public int channels { get; set; } = 1;
    public int frequency { get; set; } = 48000;
    public AudioClipLoadType loadType { get; set; }
    public AudioDataLoadState loadState { get; set; } = AudioDataLoadState.Loaded;

    public bool LoadAudioData() {
      loadState = AudioDataLoadState.Loading;
      return true;
    }

    public bool GetData(float[] data, int offsetSamples) {
      if (Guarded(loadType) != AudioClipLoadType.DecompressOnLoad) return false;
      if (loadState != AudioDataLoadState.Loaded) return false;
      ++reads;
      var random = new Random(1);
      for (int index = 0; index < data.Length; ++index) data[index] = (float)(random.NextDouble() - 0.5) / 2;
      return true;
    }
  }

  public sealed class AudioSource : Component {
    public float spatialBlend { get; set; }
    public bool bypassReverbZones { get; set; }
    public int priority { get; set; }
    public bool isPlaying { get; private set; }

    public void Play() => isPlaying = true;
    public void Stop() => isPlaying = false;
  }

  public static class AudioSettings {
    public delegate void AudioConfigurationChangeHandler(bool deviceWasChanged);
    public static event AudioConfigurationChangeHandler OnAudioConfigurationChanged;

    static int rateHz = 48000;

    public static int outputSampleRate => MainThread.Guarded(rateHz);
    public static bool HasHandlers => OnAudioConfigurationChanged != null;

    public static void ChangeDevice(int newRateHz) {
      rateHz = newRateHz;
      OnAudioConfigurationChanged?.Invoke(true);
    }
  }
}
