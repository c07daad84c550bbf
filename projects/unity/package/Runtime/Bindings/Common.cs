// The errors, vectors and allocator of earshot.h.
using System;
using System.Runtime.InteropServices;

namespace Earshot.Runtime {
  /// <summary>
  /// The functions and constants of Earshot's C API. Every name is the one in the C headers, which document them.
  /// A string argument is made by <see cref="Utf8.Bytes"/>. Every struct is blittable, so a call copies nothing and
  /// allocates no managed memory.
  /// </summary>
  public static partial class Native {
    const string Library = "earshot";
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_set_allocator(ref EarshotAllocator allocator, out EarshotMessage message);

    /// <summary>Pass IntPtr.Zero to return to malloc().</summary>
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_set_allocator(IntPtr allocator, out EarshotMessage message);

    /// <summary>Returns an index into a struct's array, or throws if it is out of range.</summary>
    internal static int CheckedIndex(int index, int length) {
      if (index < 0 || index >= length) throw new ArgumentOutOfRangeException(nameof(index));
      return index;
    }
  }

  public enum EarshotCode {
    EARSHOT_OK = 0,
    EARSHOT_BAD_ARGUMENT = 1,
    EARSHOT_BAD_BAKE = 2,
    EARSHOT_BAD_DESIGN = 3,
    EARSHOT_UNKNOWN_NAME = 4,
    EARSHOT_OUT_OF_MEMORY = 5,
    EARSHOT_BAD_HANDLE = 6,
    EARSHOT_LIMIT_REACHED = 7,
    EARSHOT_BAD_RENDER_DATA = 8,
    EARSHOT_UNSUPPORTED = 9,
    EARSHOT_IO_FAILED = 10
  }

  public unsafe struct EarshotMessage {
    public fixed byte text[512];

    public bool IsEmpty {
      get { fixed (byte* start = text) return *start == 0; }
    }

    public override string ToString() {
      fixed (byte* start = text) return Utf8.Text(start, 512);
    }
  }

  public struct EarshotVector {
    public float x, y, z;

    public EarshotVector(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }
  }

  /// <summary>
  /// A callback member, here and in other structs, holds the result of Marshal.GetFunctionPointerForDelegate(). Keep
  /// the delegate alive while the library may call it. IL2CPP needs a static method with [AOT.MonoPInvokeCallback].
  /// The library can release memory until it is unloaded, which is after Unity has reloaded or stopped the scripts. In
  /// Unity, the allocator's two callbacks should therefore be native functions.
  /// </summary>
  public struct EarshotAllocator {
    public IntPtr user;
    public IntPtr allocate;
    public IntPtr release;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate IntPtr AllocateCallback(IntPtr user, UIntPtr size);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void ReleaseCallback(IntPtr user, IntPtr memory);
  }
}
