// The worlds and rooms of earshot.h.
using System;
using System.Runtime.InteropServices;

namespace Earshot.Runtime {
  public static partial class Native {
    public const int EARSHOT_OPEN_AIR = 0;
    public const int EARSHOT_NO_ROOM = -1;

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_open_file(
        byte[] path, out EarshotWorld world, out EarshotMessage message);

    /// <summary>The library keeps the pointer, so the bytes must be native or pinned memory.</summary>
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_open_memory(
        IntPtr bytes, UIntPtr size, out EarshotWorld world, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_open_reader(
        ref EarshotReader reader, out EarshotWorld world, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_world_close(EarshotWorld world);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_load_design_file(
        EarshotWorld world, byte[] path, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_load_design_memory(
        EarshotWorld world, byte[] bytes, UIntPtr size, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_set_door(
        EarshotWorld world, byte[] name, float open, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_set_state(
        EarshotWorld world, byte[] name, int on, int at_once, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_advance(
        EarshotWorld world, float step_s, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern UIntPtr earshot_world_names(
        EarshotWorld world, EarshotNameKind kind, [Out] EarshotName[] names, UIntPtr capacity);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern UIntPtr earshot_world_probes(
        EarshotWorld world, [Out] EarshotProbe[] probes, UIntPtr capacity);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int earshot_world_room_count(EarshotWorld world);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_room_at(
        EarshotWorld world, EarshotVector point, out int room, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_world_describe_room(
        EarshotWorld world, int room, out EarshotRoom description, out EarshotMessage message);
  }

  public struct EarshotWorld {
    public IntPtr pointer;
  }

  public struct EarshotReader {
    public IntPtr user;
    public ulong size;
    public IntPtr read;
    public IntPtr close;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate int ReadCallback(IntPtr user, ulong offset, IntPtr bytes, UIntPtr count);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void CloseCallback(IntPtr user);
  }

  public enum EarshotNameKind {
    EARSHOT_NAMES_OF_CATEGORIES = 0,
    EARSHOT_NAMES_OF_STATES = 1,
    EARSHOT_NAMES_OF_DOORS = 2
  }

  public unsafe struct EarshotName {
    public fixed byte text[256];

    public override string ToString() {
      fixed (byte* start = text) return Utf8.Text(start, 256);
    }
  }

  public struct EarshotProbe {
    public EarshotVector position;
    public int is_baked;
  }

  public unsafe struct EarshotRoom {
    public fixed byte name[128];
    public int storey;
    public EarshotVector center;
    public float volume_m3;
    public float floor_m2;
    public fixed uint reserved[8];

    public string Name {
      get { fixed (byte* start = name) return Utf8.Text(start, 128); }
    }
  }
}
