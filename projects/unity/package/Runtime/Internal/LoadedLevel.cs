using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>One version of a level's files, from the start of its loading until it is unloaded.</summary>
  sealed class LoadedLevel {
    public readonly string name;
    public readonly byte[] renderData;
    readonly Session session;
    EarshotTransform placement;
    bool unloaded;

    // The loader's thread writes these fields, and the main thread reads them only after the job is done.
    GCHandle bakePin;
    EarshotLevel level;
    EarshotCode bakeCode, designCode;
    EarshotMessage bakeMessage, designMessage;

    public bool IsReady { get; private set; }

    public LoadedLevel(Session session, AcousticLevelAsset asset, EarshotTransform placement, Reporter reporter) {
      this.session = session;
      this.placement = placement;
      name = asset.name;
      // The editor can overwrite an asset's arrays when it imports the files again, while the library still reads them.
      byte[] bake = Application.isEditor ? (byte[])asset.bake.Clone() : asset.bake;
      byte[] design = Application.isEditor ? (byte[])asset.design.Clone() : asset.design;
      renderData = Application.isEditor ? (byte[])asset.render.Clone() : asset.render;
      session.loader.Load(() => Load(bake, design, placement), () => Finish(reporter));
    }

    public void Move(EarshotTransform to, Reporter reporter) {
      if (!IsReady || Poses.AreEqual(to, placement)) return;
      placement = to;
      EarshotCode code = Native.earshot_scene_move_level(session.scene, level, ref to, out EarshotMessage message);
      reporter.Check(code, ref message);
    }

    public void Unload() {
      unloaded = true;
      IsReady = false;
      session.levels.Remove(this);
      session.loader.Release(() => {
        if (level != 0) Native.earshot_scene_remove_level(session.scene, level, out EarshotMessage ignored);
        if (bakePin.IsAllocated) bakePin.Free();
      });
    }

    void Load(byte[] bake, byte[] design, EarshotTransform at) {
      bakePin = GCHandle.Alloc(bake, GCHandleType.Pinned);
      bakeCode = Native.earshot_world_open_memory(
          bakePin.AddrOfPinnedObject(), (UIntPtr)bake.Length, out EarshotWorld world, out bakeMessage);
      if (bakeCode != EarshotCode.EARSHOT_OK) return;
      // A damaged design is reported, and the level plays with the default tuning.
      if (design.Length > 0) {
        designCode = Native.earshot_world_load_design_memory(world, design, (UIntPtr)design.Length, out designMessage);
      }
      bakeCode = Native.earshot_scene_add_level(session.scene, world, ref at, out level, out EarshotMessage message);
      if (!message.IsEmpty) bakeMessage = message;
      Native.earshot_world_close(world);
    }

    void Finish(Reporter reporter) {
      if (unloaded) return;
      reporter.Check(designCode, ref designMessage, name + AcousticLevelAsset.DesignSuffix);
      IsReady = reporter.Check(bakeCode, ref bakeMessage, name + AcousticLevelAsset.BakeSuffix);
      if (IsReady) session.levels.Add(this);
    }
  }
}
