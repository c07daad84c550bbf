using System;

namespace UnityEngine {
  public struct Vector3 {
    public float x, y, z;

    public Vector3(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }

    public static float Distance(Vector3 a, Vector3 b) =>
        (float)Math.Sqrt(Math.Pow(a.x - b.x, 2) + Math.Pow(a.y - b.y, 2) + Math.Pow(a.z - b.z, 2));
  }

  /// <summary>The stand-ins turn only about Y. A positive angle turns +Z toward +X, as in Unity.</summary>
  public struct Quaternion {
    public float x, y, z, w;

    public static Quaternion Euler(Vector3 euler) =>
        new Quaternion { y = (float)Math.Sin(euler.y * Math.PI / 360), w = (float)Math.Cos(euler.y * Math.PI / 360) };

    public static float Angle(Quaternion a, Quaternion b) =>
        (float)(Math.Acos(Math.Min(1, Math.Abs(a.y * b.y + a.w * b.w))) * 360 / Math.PI);
  }

  /// <summary>A transform without a parent.</summary>
  public sealed class Transform : Component {
    public Vector3 localPosition { get; set; }
    public Vector3 localEulerAngles { get; set; }
    public Quaternion localRotation => Quaternion.Euler(localEulerAngles);
    public Vector3 position => localPosition;
    public Quaternion rotation => localRotation;
    public Vector3 forward => new Vector3(2 * rotation.y * rotation.w, 0, 1 - 2 * rotation.y * rotation.y);
    public Vector3 up => new Vector3(0, 1, 0);
  }

  public static class Mathf {
    public static float Clamp01(float value) => Math.Max(0, Math.Min(1, value));
  }
}
