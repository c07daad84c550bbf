// The contents of earshot_link.h.
using System;
using System.Runtime.InteropServices;

namespace Earshot.Runtime {
  public static partial class Native {
    public const int EARSHOT_LINK_PORT = 7471;
    public const int EARSHOT_ANY_FREE_PORT = -1;

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_link_open(
        EarshotScene scene, ref EarshotLinkSettings settings, out EarshotLink link, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_link_close(EarshotLink link);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_link_status(EarshotLink link, ref EarshotLinkStatus status);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_capture_open(
        EarshotScene scene, byte[] path, out EarshotCapture capture, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_capture_close(EarshotCapture capture, out EarshotMessage message);
  }

  public struct EarshotLink {
    public IntPtr pointer;
  }

  public struct EarshotLinkSettings {
    public uint size;
    public int port;
    public IntPtr address;
    public IntPtr secret;
    public IntPtr game_name;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotLinkSettings Create() =>
        new EarshotLinkSettings { size = (uint)sizeof(EarshotLinkSettings) };
  }

  public struct EarshotLinkStatus {
    public uint size;
    public int port;
    public int is_connected;
    public uint refusals;
    public EarshotMessage last_refusal;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotLinkStatus Create() => new EarshotLinkStatus { size = (uint)sizeof(EarshotLinkStatus) };
  }

  public struct EarshotCapture {
    public IntPtr pointer;
  }
}
