using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>Holds one copy of each playing clip in native memory, which all of the clip's voices share.</summary>
  sealed class ClipCache {
    public sealed class Samples {
      public AudioClip clip;
      public string name;
      public EarshotSound sound;
      public int voiceCount;
      public float unusedSeconds;
    }

    /// <summary>How long an unused copy is kept, so that a repeated sound such as a footstep is copied once.</summary>
    const float KeepSeconds = 30;

    readonly List<Samples> entries = new List<Samples>();

    /// <summary>Returns null if Unity does not give out the clip's samples.</summary>
    public Samples SamplesOf(AudioClip clip) {
      foreach (Samples entry in entries) {
        if (ReferenceEquals(entry.clip, clip)) return entry;
      }
      if (clip.loadType == AudioClipLoadType.Streaming) return null;
      var data = new float[(long)clip.samples * clip.channels];
      if (!clip.GetData(data, 0)) return null;
      EarshotSound sound = EarshotSound.Create();
      sound.channels = (uint)clip.channels;
      sound.sample_rate_hz = clip.frequency;
      sound.frames = (ulong)clip.samples;
      sound.samples = Marshal.AllocHGlobal((IntPtr)(data.LongLength * sizeof(float)));
      Marshal.Copy(data, 0, sound.samples, data.Length);
      var added = new Samples { clip = clip, name = clip.name, sound = sound };
      entries.Add(added);
      return added;
    }

    public void FreeUnused(float stepSeconds) {
      for (int index = entries.Count - 1; index >= 0; --index) {
        Samples entry = entries[index];
        entry.unusedSeconds = entry.voiceCount > 0 ? 0 : entry.unusedSeconds + stepSeconds;
        if (entry.unusedSeconds <= KeepSeconds) continue;
        Marshal.FreeHGlobal(entry.sound.samples);
        entries.RemoveAt(index);
      }
    }

    /// <summary>Frees every copy. The renderer must be closed first.</summary>
    public void Clear() {
      foreach (Samples entry in entries) Marshal.FreeHGlobal(entry.sound.samples);
      entries.Clear();
    }
  }
}
