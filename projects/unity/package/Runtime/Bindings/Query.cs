// The queriers and queries of earshot.h.
using System;
using System.Runtime.InteropServices;

namespace Earshot.Runtime {
  public static partial class Native {
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_querier_open(
        EarshotWorld world, out EarshotQuerier querier, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_querier_close(EarshotQuerier querier);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_set_cache_budget(
        EarshotQuerier querier, UIntPtr bytes, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern UIntPtr earshot_cache_bytes(EarshotQuerier querier);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_prefetch(
        EarshotQuerier querier, EarshotVector point, float radius_m, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_query(
        EarshotQuerier querier, EarshotVector listener, ref EarshotSource source, out EarshotResult result,
        out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_query_batch(
        EarshotQuerier querier, EarshotVector listener, EarshotSource[] sources, UIntPtr count,
        [Out] EarshotResult[] results, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_query_bands(
        EarshotQuerier querier, EarshotVector listener, EarshotSource[] sources, UIntPtr count,
        [Out] EarshotResult[] results, [In, Out] EarshotBandAcoustics[] acoustics, [In, Out] EarshotBandMix[] mixes,
        out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_outdoorness(
        EarshotQuerier querier, EarshotVector point, out float outdoorness, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern unsafe EarshotReverbBus* earshot_reverb_buses(EarshotQuerier querier, out UIntPtr count);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_wall_echoes(
        EarshotQuerier querier, EarshotVector listener, float yaw_deg, out EarshotWallEchoes echoes,
        out EarshotMessage message);
  }

  public struct EarshotQuerier {
    public IntPtr pointer;
  }

  public unsafe struct EarshotSource {
    public EarshotVector position;
    public IntPtr category;
    public float gain_db;
    public float lowpass_hz;
    public float highpass_hz;
    public fixed float reserved[5];
  }

  public unsafe struct EarshotReverbBus {
    public fixed byte name[96];
    public float decay_s;
    public int outdoor;
    public fixed float reserved[6];

    public string Name {
      get { fixed (byte* start = name) return Utf8.Text(start, 96); }
    }
  }

  public unsafe struct EarshotEchoTap {
    public float delay_s;
    public float level_db;
    public float lowpass_hz;
    public float highpass_hz;
    public float notch_hz;
    public fixed float reserved[3];
  }

  public unsafe struct EarshotWallEchoes {
    // C# has no fixed arrays of structs, so this holds the 2 x 4 taps as their 8 floats each.
    fixed float taps[2 * 4 * 8];

    /// <summary>The directions are front left, front right, rear left and rear right.</summary>
    public EarshotEchoTap Tap(EarshotEcho echo, int direction) {
      int index = Native.CheckedIndex((int)echo, 2) * 4 + Native.CheckedIndex(direction, 4);
      fixed (float* start = taps) return ((EarshotEchoTap*)start)[index];
    }
  }
}
