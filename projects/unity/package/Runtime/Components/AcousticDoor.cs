using System;
using UnityEngine;

namespace Earshot.Runtime {
  public enum AcousticDoorMotion { Hinged, Sliding }

  /// <summary>Opens a door of the design as far as this object has turned or slid from its shut pose.</summary>
  [AddComponentMenu("Earshot/Acoustic Door")]
  public sealed class AcousticDoor : AcousticBehaviour {
    [Tooltip("The door's name or id in the design. If this is empty, the object's name is used.")]
    public string doorName = "";

    public AcousticDoorMotion motion = AcousticDoorMotion.Hinged;

    [Tooltip("The angle at which a hinged door is fully open, in degrees to either side.")]
    [Range(1, 180)]
    public float openAngleDeg = 90;

    [Tooltip("The distance at which a sliding door is fully open, in the units of the object's parent.")]
    [Min(0.001f)]
    public float openDistance = 1;

    [Tooltip("The object's local position when the door is shut. It is recorded when the component is added.")]
    public Vector3 shutPosition;

    [Tooltip("The object's local rotation when the door is shut. It is recorded when the component is added.")]
    public Vector3 shutEulerAngles;

    [SerializeField, HideInInspector] bool hasShutPose;

    [NonSerialized] string encodedName;
    [NonSerialized] byte[] nameBytes;
    [NonSerialized] float sentOpenness;
    /// <summary>Set once a level has taken the openness, or the name has been reported as unknown.</summary>
    [NonSerialized] bool settled;

    /// <summary>How far the door is open, from 0 (shut) to 1.</summary>
    public float Openness => Mathf.Clamp01(
        motion == AcousticDoorMotion.Hinged
            ? Quaternion.Angle(Quaternion.Euler(shutEulerAngles), transform.localRotation) / openAngleDeg
            : Vector3.Distance(shutPosition, transform.localPosition) / openDistance);

    void Reset() => RecordShutPose();

    protected override void OnEnable() {
      if (!hasShutPose) RecordShutPose();
      base.OnEnable();
    }

    internal override void Sync(Session session) {
      if (nameBytes == null || encodedName != doorName) {
        encodedName = doorName;
        nameBytes = Utf8.Bytes(NameInDesign);
        settled = false;
      }
      float openness = Openness;
      if (settled && openness == sentOpenness) return;
      sentOpenness = openness;
      EarshotCode code = Native.earshot_scene_set_door(session.scene, nameBytes, openness, out EarshotMessage message);
      if (code != EarshotCode.EARSHOT_UNKNOWN_NAME) {
        Reporter.Check(code, ref message);
        settled = true;
      } else if (!settled && session.levels.Count > 0 && !session.loader.IsBusy) {
        // The scene keeps the value, so the name is only wrong once the levels have loaded.
        Reporter.Warn($"No loaded level has a door named \"{NameInDesign}\".");
        settled = true;
      }
    }

    internal override void Leave(Session session) => nameBytes = null;

    string NameInDesign => string.IsNullOrEmpty(doorName) ? name : doorName;

    void RecordShutPose() {
      hasShutPose = true;
      shutPosition = transform.localPosition;
      shutEulerAngles = transform.localEulerAngles;
    }
  }
}
