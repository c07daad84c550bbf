// The results of the queries in earshot.h.
namespace Earshot.Runtime {
  public static partial class Native {
    public const int EARSHOT_MAX_SENDS = 16;
  }

  public enum EarshotStatus {
    EARSHOT_STATUS_OK = 0,
    EARSHOT_STATUS_UNREACHABLE = 1,
    EARSHOT_STATUS_EXTRAPOLATED = 2,
    EARSHOT_STATUS_NO_PROBE = 3,
    EARSHOT_STATUS_NOT_BAKED = 4
  }

  public unsafe struct EarshotAcoustics {
    public float initial_db;
    public float reflected_db;
    public float early_decay_s;
    public float late_decay_s;
    public float predelay_s;
    public float delay_s;
    public EarshotVector direction;
    public float outdoorness;
    public float distance_m;
    public float path_m;
    public float diversion;
    public float occlusion_db;
    public float obstruction_db;
    public float wetness_db;
    public float door_loss_db;
    public fixed float reserved[7];
  }

  public enum EarshotEcho { EARSHOT_ECHO_LOUD = 0, EARSHOT_ECHO_QUIET = 1 }

  public unsafe struct EarshotMix {
    public float dry_db;
    public float wet_db;
    public float decay_s;
    public float early_decay_s;
    public float predelay_s;
    public float lowpass_hz;
    public float wet_lowpass_hz;
    public float highpass_hz;
    public float outdoorness;
    public float spread;
    public float focus;
    public float pitch_semitones;
    public float echo_db;
    public EarshotEcho echo;
    public fixed float reserved[10];
  }

  public struct EarshotSend {
    public uint bus;
    public float gain;
  }

  public unsafe struct EarshotResult {
    public EarshotStatus status;
    public EarshotAcoustics acoustics;
    public EarshotMix mix;
    public uint send_count;
    // C# has no fixed arrays of structs, so this holds the sends as their two words each.
    fixed uint sends[Native.EARSHOT_MAX_SENDS * 2];

    /// <summary>Returns one of the `send_count` reverb sends.</summary>
    public EarshotSend Send(int index) {
      fixed (uint* start = sends) return ((EarshotSend*)start)[Native.CheckedIndex(index, Native.EARSHOT_MAX_SENDS)];
    }
  }

  public struct EarshotBands {
    public float low, mid, high;
  }

  public struct EarshotBandAcoustics {
    public uint size;
    public EarshotBands initial_db;
    public EarshotBands reflected_db;
    public EarshotBands early_decay_s;
    public EarshotBands late_decay_s;
    public EarshotBands through_db;
    public EarshotBands door_loss_db;
    public EarshotVector reverb_direction;
    public float late_echo_db;
    public float late_echo_delay_s;
    public EarshotVector late_echo_direction;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotBandAcoustics Create() =>
        new EarshotBandAcoustics { size = (uint)sizeof(EarshotBandAcoustics) };
  }

  public struct EarshotBandMix {
    public uint size;
    public EarshotBands dry_db;
    public EarshotBands through_db;
    public EarshotBands wet_db;
    public EarshotBands decay_s;
    public EarshotBands early_decay_s;
    public EarshotBands late_echo_db;
    public float lowpass_hz;
    public float through_lowpass_hz;
    public float wet_lowpass_hz;
    public EarshotVector reverb_direction;
    public float late_echo_delay_s;
    public EarshotVector late_echo_direction;
    public float nearness;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotBandMix Create() => new EarshotBandMix { size = (uint)sizeof(EarshotBandMix) };
  }
}
