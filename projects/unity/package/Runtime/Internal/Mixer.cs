using System;
using System.Collections.Generic;
using System.Threading;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>A native renderer, with the samples that its voices play.</summary>
  sealed class Mixer {
    struct Voice {
      public EarshotVoice handle;
      public ClipCache.Samples samples;
    }

    const int BlockFrames = 512;
    const int Idle = 0, Rendering = 1, Closed = 2;

    readonly ClipCache clips = new ClipCache();
    readonly List<Voice> voices = new List<Voice>();
    EarshotRenderer renderer;
    int mixChannels;
    float[] block;
    /// <summary>Keeps Close() and the audio thread apart. The audio thread never waits for it.</summary>
    int state = Idle;

    public bool NeedsReverbs => Native.earshot_renderer_needs_reverbs(renderer) != 0;

    // ---- The loader's thread.

    public unsafe EarshotCode Open(EarshotScene scene, EarshotRendererSettings settings, byte[] renderData,
                                   out EarshotMessage message) {
      fixed (byte* start = renderData) {
        settings.render_data = (IntPtr)start;
        settings.render_data_size = SizeOf(renderData);
        EarshotCode code = Native.earshot_renderer_open(scene, ref settings, out renderer, out message);
        mixChannels = (int)Native.earshot_renderer_channels(renderer);
        block = new float[BlockFrames * mixChannels];
        return code;
      }
    }

    public EarshotCode LoadReverbs(byte[] renderData, out EarshotMessage message) =>
        Native.earshot_renderer_load_reverbs(renderer, renderData, SizeOf(renderData), out message);

    /// <summary>Waits until the audio thread has left the renderer. The main thread must no longer use it.</summary>
    public void Close() {
      while (Interlocked.CompareExchange(ref state, Closed, Idle) == Rendering) Thread.Sleep(1);
      Native.earshot_renderer_close(renderer);
      clips.Clear();
    }

    static UIntPtr SizeOf(byte[] bytes) => (UIntPtr)(bytes == null ? 0 : bytes.Length);

    // ---- The main thread.

    /// <summary>Starts a clip whose audio data is loaded. Returns 0 after reporting a failure.</summary>
    public EarshotVoice Play(EarshotEmitter emitter, AudioClip clip, bool loop, bool travelDelay, Reporter reporter) {
      ClipCache.Samples samples = clips.SamplesOf(clip);
      if (samples == null) {
        reporter.Error($"The samples of the clip {clip.name} cannot be read. Set its Load Type to Decompress On Load.");
        return 0;
      }
      EarshotSound sound = samples.sound;
      sound.loop = loop ? 1 : 0;
      sound.travel_delay = travelDelay ? 1 : 0;
      EarshotCode code = Native.earshot_renderer_play(
          renderer, emitter, ref sound, out EarshotVoice voice, out EarshotMessage message);
      if (!reporter.Check(code, ref message, samples.name)) return 0;
      ++samples.voiceCount;
      voices.Add(new Voice { handle = voice, samples = samples });
      return voice;
    }

    public void Stop(EarshotVoice voice) => Native.earshot_renderer_stop(renderer, voice);

    public bool IsPlaying(EarshotVoice voice) => Native.earshot_renderer_is_playing(renderer, voice) != 0;

    /// <summary>The mixer follows the voices itself, because they fade out after their source is destroyed.</summary>
    public void ReleaseEndedVoices(float stepSeconds) {
      for (int index = voices.Count - 1; index >= 0; --index) {
        if (IsPlaying(voices[index].handle)) continue;
        --voices[index].samples.voiceCount;
        voices.RemoveAt(index);
      }
      clips.FreeUnused(stepSeconds);
    }

    // ---- The audio thread.

    /// <summary>Adds the mix to the first channels of an interleaved buffer, without locking or allocating.</summary>
    public void AddTo(float[] data, int channels) {
      if (Interlocked.CompareExchange(ref state, Rendering, Idle) != Idle) return;
      try {
        int frames = data.Length / channels;
        for (int first = 0; first < frames; first += BlockFrames) {
          AddBlock(data, channels, first, Math.Min(BlockFrames, frames - first));
        }
      } finally {
        Volatile.Write(ref state, Idle);
      }
    }

    void AddBlock(float[] data, int channels, int firstFrame, int frames) {
      const float MonoGain = 0.70710678f;
      Native.earshot_renderer_render(renderer, ref block[0], (UIntPtr)frames);
      int shared = Math.Min(channels, mixChannels);
      for (int frame = 0; frame < frames; ++frame) {
        int from = frame * mixChannels, to = (firstFrame + frame) * channels;
        if (channels == 1) data[to] += MonoGain * (block[from] + block[from + 1]);
        else for (int channel = 0; channel < shared; ++channel) data[to + channel] += block[from + channel];
      }
    }
  }
}
