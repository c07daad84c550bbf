using System;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>
  /// Places a baked level at this object's position and rotation. Enabling the component loads the level in the
  /// background, and disabling it unloads the level.
  /// </summary>
  [AddComponentMenu("Earshot/Acoustic Level")]
  public sealed class AcousticLevel : AcousticBehaviour {
    [Tooltip("The .bake file of a \"game\" export.")]
    public AcousticLevelAsset asset;

    [NonSerialized] LoadedLevel loaded;
    [NonSerialized] string loadedRevision;

    public bool IsLoaded => loaded != null && loaded.IsReady;

    internal override void Sync(Session session) {
      if (asset == null) {
        Leave(session);
        return;
      }
      EarshotTransform placement = Poses.PlacementOf(transform);
      if (loaded != null && loadedRevision == asset.revision) {
        loaded.Move(placement, Reporter);
        return;
      }
      // The new version is queued before the old one's removal, so that there is no moment without acoustics.
      LoadedLevel previous = loaded;
      loaded = new LoadedLevel(session, asset, placement, Reporter);
      loadedRevision = asset.revision;
      previous?.Unload();
    }

    internal override void Leave(Session session) {
      loaded?.Unload();
      loaded = null;
    }
  }
}
