using System.Collections.Generic;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>Keeps a renderer open in the format of Unity's audio, with the reverbs of the loaded levels.</summary>
  sealed class Output {
    readonly Session session;
    readonly Reporter reporter;
    /// <summary>The levels whose render data has been offered to the library in the current format.</summary>
    readonly HashSet<LoadedLevel> offered = new HashSet<LoadedLevel>();
    volatile Mixer mixer;
    /// <summary>The renderer that the loader is opening, or null.</summary>
    Mixer pending;
    volatile int filterChannels;
    EarshotLayout layout;
    int sampleRateHz;
    /// <summary>Set after a failure, which is not tried again until the format or the levels change.</summary>
    bool failed;

    /// <summary>The open renderer, or null.</summary>
    public Mixer Mixer => mixer;

    public Output(Session session, Reporter reporter) {
      this.session = session;
      this.reporter = reporter;
    }

    /// <summary>Adds the mix to one of Unity's buffers, on the audio thread.</summary>
    public void Render(float[] data, int channels) {
      filterChannels = channels;
      mixer?.AddTo(data, channels);
    }

    public void Update(AcousticOutputMode mode, float stepSeconds) {
      mixer?.ReleaseEndedVoices(stepSeconds);
      if (session.loader.IsBusy) return;
      // The number of channels is known once Unity has called the filter.
      if (mode == AcousticOutputMode.None || filterChannels == 0) {
        Close();
        return;
      }
      FollowFormat(mode);
      if (offered.Count > 0 && offered.RemoveWhere(level => !level.IsReady) > 0) failed = false;
      LoadedLevel next = NextLevelToOffer();
      if (next != null) offered.Add(next);
      else if (failed) return;
      if (mixer == null) Open(next);
      else if (next != null || mixer.NeedsReverbs) LoadReverbs(next);
    }

    public void Close() {
      Mixer closing = mixer ?? pending;
      mixer = pending = null;
      offered.Clear();
      failed = false;
      if (closing != null) session.loader.Release(closing.Close);
    }

    void FollowFormat(AcousticOutputMode mode) {
      EarshotLayout wanted = EarshotLayout.EARSHOT_LAYOUT_STEREO;
      if (mode == AcousticOutputMode.Headphones) wanted = EarshotLayout.EARSHOT_LAYOUT_BINAURAL;
      else if (filterChannels >= 6) wanted = EarshotLayout.EARSHOT_LAYOUT_5_1;
      int rateHz = AudioSettings.outputSampleRate;
      if (wanted == layout && rateHz == sampleRateHz) return;
      Close();
      layout = wanted;
      sampleRateHz = rateHz;
    }

    LoadedLevel NextLevelToOffer() {
      foreach (LoadedLevel level in session.levels) {
        if (level.renderData.Length > 0 && !offered.Contains(level)) return level;
      }
      return null;
    }

    void Open(LoadedLevel level) {
      if (layout == EarshotLayout.EARSHOT_LAYOUT_BINAURAL && level == null) {
        reporter.Warn("The output for headphones is silent until a level with a .render file is loaded.");
        failed = true;
        return;
      }
      EarshotRendererSettings settings = EarshotRendererSettings.Create();
      settings.layout = layout;
      settings.listener = session.listener;
      settings.sample_rate_hz = (uint)sampleRateHz;
      settings.limit = 1;
      var code = EarshotCode.EARSHOT_OK;
      var message = new EarshotMessage();
      var opening = new Mixer();
      pending = opening;
      session.loader.Load(() => code = opening.Open(session.scene, settings, level?.renderData, out message), () => {
        pending = null;
        if (Check(code, ref message, level)) mixer = opening;
      });
    }

    void LoadReverbs(LoadedLevel level) {
      Mixer target = mixer;
      var code = EarshotCode.EARSHOT_OK;
      var message = new EarshotMessage();
      session.loader.Load(() => code = target.LoadReverbs(level?.renderData, out message),
                          () => Check(code, ref message, level));
    }

    bool Check(EarshotCode code, ref EarshotMessage message, LoadedLevel level) {
      // A recorded reverb that is missing so far may be in the render data of the next level.
      if (code == EarshotCode.EARSHOT_OK && NextLevelToOffer() != null) message = new EarshotMessage();
      bool damaged = code == EarshotCode.EARSHOT_BAD_RENDER_DATA && level != null;
      bool worked = reporter.Check(code, ref message, damaged ? level.name + AcousticLevelAsset.RenderSuffix : null);
      // After a damaged file, the next update tries again without that file.
      failed = !worked && !damaged;
      return worked;
    }
  }
}
