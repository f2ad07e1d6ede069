using UnityEngine;

namespace Sortie {

// A world is opened in Unity's own axes, so no number changes.
public static class Conversions {
  public static Vec3 ToVec3(this Vector3 v) => new Vec3(v.x, v.y, v.z);
  public static Quat ToQuat(this Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
  public static Vector3 ToVector3(this Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);
}

}  // namespace Sortie
