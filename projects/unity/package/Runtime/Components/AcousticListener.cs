using System.Collections.Generic;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>Puts the listener's head at this object. Of several enabled listeners, the latest one is heard.</summary>
  [AddComponentMenu("Earshot/Acoustic Listener")]
  [DisallowMultipleComponent]
  public sealed class AcousticListener : AcousticBehaviour {
    static readonly List<AcousticListener> Listeners = new List<AcousticListener>();

    protected override void OnEnable() {
      base.OnEnable();
      Listeners.Add(this);
    }

    protected override void OnDisable() {
      Listeners.Remove(this);
      base.OnDisable();
    }

    internal override void Sync(Session session) {
      if (!ReferenceEquals(Listeners[Listeners.Count - 1], this)) return;
      EarshotPose pose = Poses.PoseOf(transform);
      EarshotCode code =
          Native.earshot_listener_set_pose(session.scene, session.listener, ref pose, out EarshotMessage message);
      Reporter.Check(code, ref message);
    }
  }
}
