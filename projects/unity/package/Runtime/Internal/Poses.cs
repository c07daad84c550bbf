using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>Copies Unity's transforms into the library's structs. The library converts the axes.</summary>
  static class Poses {
    public static EarshotPose PoseOf(Transform transform) => new EarshotPose {
      position = VectorOf(transform.position), forward = VectorOf(transform.forward), up = VectorOf(transform.up)
    };

    public static EarshotTransform PlacementOf(Transform transform) {
      Quaternion rotation = transform.rotation;
      return new EarshotTransform {
        position = VectorOf(transform.position),
        rotation = new EarshotQuaternion { x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w }
      };
    }

    public static bool AreEqual(EarshotTransform a, EarshotTransform b) =>
        a.position.x == b.position.x && a.position.y == b.position.y && a.position.z == b.position.z &&
        a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
        a.rotation.w == b.rotation.w;

    static EarshotVector VectorOf(Vector3 vector) => new EarshotVector(vector.x, vector.y, vector.z);
  }
}
