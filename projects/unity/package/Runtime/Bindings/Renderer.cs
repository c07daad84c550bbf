// The contents of earshot_renderer.h.
using System;
using System.Runtime.InteropServices;

namespace Earshot.Runtime {
  public static partial class Native {
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_renderer_open(
        EarshotScene scene, ref EarshotRendererSettings settings, out EarshotRenderer renderer,
        out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_renderer_close(EarshotRenderer renderer);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint earshot_renderer_channels(EarshotRenderer renderer);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_renderer_load_reverbs(
        EarshotRenderer renderer, byte[] render_data, UIntPtr size, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int earshot_renderer_needs_reverbs(EarshotRenderer renderer);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_renderer_play(
        EarshotRenderer renderer, EarshotEmitter emitter, ref EarshotSound sound, out EarshotVoice voice,
        out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_renderer_stop(EarshotRenderer renderer, EarshotVoice voice);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int earshot_renderer_is_playing(EarshotRenderer renderer, EarshotVoice voice);

    /// <summary>Pass the first sample of a buffer with room for every channel, as in `ref buffer[0]`.</summary>
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_renderer_render(EarshotRenderer renderer, ref float output, UIntPtr frames);
  }

  public struct EarshotRenderer {
    public IntPtr pointer;
  }

  public enum EarshotLayout {
    EARSHOT_LAYOUT_STEREO = 0,
    EARSHOT_LAYOUT_BINAURAL = 1,
    EARSHOT_LAYOUT_5_1 = 2,
    EARSHOT_LAYOUT_7_1_4 = 3
  }

  public struct EarshotRendererSettings {
    public uint size;
    public EarshotLayout layout;
    public EarshotListener listener;
    public uint sample_rate_hz;
    public int limit;
    public IntPtr render_data;
    public UIntPtr render_data_size;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotRendererSettings Create() =>
        new EarshotRendererSettings { size = (uint)sizeof(EarshotRendererSettings) };
  }

  public struct EarshotSound {
    public uint size;
    public uint channels;
    public float sample_rate_hz;
    public int travel_delay;
    public IntPtr user;
    public IntPtr read;
    public IntPtr close;
    public IntPtr samples;
    public ulong frames;
    public int loop;
    public int reserved;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate UIntPtr ReadCallback(IntPtr user, IntPtr samples, UIntPtr frames);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void CloseCallback(IntPtr user);

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotSound Create() => new EarshotSound { size = (uint)sizeof(EarshotSound) };
  }

  public enum EarshotVoice : ulong {}
}
