using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Earshot.Runtime {
  /// <summary>Converts strings to and from the null-terminated UTF-8 of the C API.</summary>
  public static class Utf8 {
    /// <summary>Encodes a function's argument. Keep the result to repeat a call without allocating.</summary>
    public static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');

    internal static unsafe string Text(byte* start, int capacity) {
      int length = 0;
      while (length < capacity && start[length] != 0) ++length;
      return Encoding.UTF8.GetString(start, length);
    }
  }

  /// <summary>A string for a struct's member, which is valid until it is disposed. Null becomes NULL.</summary>
  public sealed class Utf8String : IDisposable {
    public IntPtr Pointer { get; private set; }

    public Utf8String(string text) {
      if (text == null) return;
      byte[] bytes = Utf8.Bytes(text);
      Pointer = Marshal.AllocHGlobal(bytes.Length);
      Marshal.Copy(bytes, 0, Pointer, bytes.Length);
    }

    public void Dispose() {
      Marshal.FreeHGlobal(Pointer);
      Pointer = IntPtr.Zero;
    }
  }
}
