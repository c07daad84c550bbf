using System;
using System.Collections.Generic;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>
  /// A level, listener, source or door. It belongs to the open <see cref="AcousticScene"/> while both are enabled, and
  /// either can be enabled first.
  /// </summary>
  public abstract class AcousticBehaviour : MonoBehaviour {
    // Unity disables every component before it reloads scripts or leaves play mode, which empties this list. The other
    // fields that refer to native objects are [NonSerialized], because a reload would otherwise restore them.
    internal static readonly List<AcousticBehaviour> Enabled = new List<AcousticBehaviour>();

    [NonSerialized] Reporter reporter;

    internal Reporter Reporter => reporter ?? (reporter = new Reporter(this));

    /// <summary>Passes the component's state to the scene, once a frame.</summary>
    internal abstract void Sync(Session session);

    /// <summary>Takes the component out of the scene. This can happen before any Sync().</summary>
    internal virtual void Leave(Session session) {}

    protected virtual void OnEnable() => Enabled.Add(this);

    protected virtual void OnDisable() {
      Enabled.Remove(this);
      reporter = null;
      if (AcousticScene.OpenSession != null) Leave(AcousticScene.OpenSession);
    }
  }
}
