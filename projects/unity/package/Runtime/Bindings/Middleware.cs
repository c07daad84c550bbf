// The conversions in earshot.h of a result to the scales of Wwise and FMOD.
using System.Runtime.InteropServices;

namespace Earshot.Runtime {
  public static partial class Native {
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotWwise earshot_to_wwise(ref EarshotResult result);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotFmod earshot_to_fmod(ref EarshotResult result);
  }

  public unsafe struct EarshotWwise {
    public float volume_db;
    public float obstruction;
    public float occlusion;
    public float lowpass;
    public float send_lowpass;
    public float highpass;
    public float pitch_cents;
    public fixed float send_values[Native.EARSHOT_MAX_SENDS];
    public fixed float reserved[9];

    /// <summary>Reads `send_values` without unsafe code.</summary>
    public float SendValue(int index) {
      fixed (float* start = send_values) return start[Native.CheckedIndex(index, Native.EARSHOT_MAX_SENDS)];
    }
  }

  public unsafe struct EarshotFmod {
    public float volume;
    public float direct_occlusion;
    public float reverb_occlusion;
    public float pitch;
    public float decay_ms;
    public float early_delay_ms;
    public fixed float send_levels[Native.EARSHOT_MAX_SENDS];
    public float dry_level;
    public float wet_level;
    public fixed float reserved[8];

    /// <summary>Reads `send_levels` without unsafe code.</summary>
    public float SendLevel(int index) {
      fixed (float* start = send_levels) return start[Native.CheckedIndex(index, Native.EARSHOT_MAX_SENDS)];
    }
  }
}
