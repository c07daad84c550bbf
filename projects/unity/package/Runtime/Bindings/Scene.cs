// The contents of earshot_scene.h.
using System;
using System.Runtime.InteropServices;

namespace Earshot.Runtime {
  public static partial class Native {
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_scene_open(
        ref EarshotSceneSettings settings, out EarshotScene scene, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_scene_close(EarshotScene scene);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_scene_add_level(
        EarshotScene scene, EarshotWorld world, ref EarshotTransform transform, out EarshotLevel level,
        out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_scene_move_level(
        EarshotScene scene, EarshotLevel level, ref EarshotTransform transform, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_scene_remove_level(
        EarshotScene scene, EarshotLevel level, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_scene_set_door(
        EarshotScene scene, byte[] name, float open, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_scene_set_state(
        EarshotScene scene, byte[] name, int on, int at_once, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_listener_add(
        EarshotScene scene, ref EarshotPose pose, out EarshotListener listener, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_listener_set_pose(
        EarshotScene scene, EarshotListener listener, ref EarshotPose pose, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_listener_remove(
        EarshotScene scene, EarshotListener listener, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_emitter_add(
        EarshotScene scene, ref EarshotPose pose, ref EarshotEmitterSettings settings, out EarshotEmitter emitter,
        out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_emitter_set_pose(
        EarshotScene scene, EarshotEmitter emitter, ref EarshotPose pose, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_emitter_configure(
        EarshotScene scene, EarshotEmitter emitter, ref EarshotEmitterSettings settings, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_emitter_remove(
        EarshotScene scene, EarshotEmitter emitter, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_scene_update(
        EarshotScene scene, float step_s, float budget_ms, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern EarshotCode earshot_scene_prefetch(
        EarshotScene scene, EarshotVector position, float radius_m, out EarshotMessage message);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern UIntPtr earshot_scene_reverb_buses(
        EarshotScene scene, [Out] EarshotReverbBus[] buses, UIntPtr capacity);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int earshot_emitter_read(
        EarshotScene scene, EarshotEmitter emitter, EarshotListener listener, ref EarshotHeard heard,
        ref EarshotBandMix bands);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int earshot_listener_wall_echoes(
        EarshotScene scene, EarshotListener listener, out EarshotWallEchoes echoes);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void earshot_scene_stats(EarshotScene scene, ref EarshotSceneStats stats);
  }

  public struct EarshotScene {
    public IntPtr pointer;
  }

  // The handles are enums without values, so that the compiler tells one kind from another. 0 is never valid.
  public enum EarshotLevel : ulong {}
  public enum EarshotListener : ulong {}
  public enum EarshotEmitter : ulong {}

  public struct EarshotSceneSettings {
    public uint size;
    public uint max_listeners;
    public uint max_emitters;
    public float units_per_m;
    public IntPtr axes;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotSceneSettings Create() =>
        new EarshotSceneSettings { size = (uint)sizeof(EarshotSceneSettings) };
  }

  public struct EarshotQuaternion {
    public float x, y, z, w;
  }

  public struct EarshotTransform {
    public EarshotVector position;
    public EarshotQuaternion rotation;
  }

  public struct EarshotPose {
    public EarshotVector position;
    public EarshotVector forward;
    public EarshotVector up;
  }

  public struct EarshotEmitterSettings {
    public uint size;
    public float gain_db;
    public IntPtr category;
    public IntPtr name;
    public float lowpass_hz;
    public float highpass_hz;
    public float cone_inner_deg;
    public float cone_outer_deg;
    public float cone_outer_db;
    public float cone_outer_lowpass_hz;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotEmitterSettings Create() =>
        new EarshotEmitterSettings { size = (uint)sizeof(EarshotEmitterSettings) };
  }

  public struct EarshotHeard {
    public uint size;
    public float age_s;
    public EarshotLevel level;
    public EarshotVector head_direction;
    public EarshotVector head_true_direction;
    public EarshotResult result;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotHeard Create() => new EarshotHeard { size = (uint)sizeof(EarshotHeard) };
  }

  public struct EarshotSceneStats {
    public uint size;
    public uint levels;
    public uint listeners;
    public uint emitters;
    public uint queried;
    public uint out_of_date;
    public float oldest_s;
    public float update_ms;
    public ulong cache_bytes;

    /// <summary>Returns zeros, with `size` set.</summary>
    public static unsafe EarshotSceneStats Create() => new EarshotSceneStats { size = (uint)sizeof(EarshotSceneStats) };
  }
}
