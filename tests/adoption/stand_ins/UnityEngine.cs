// Only the shapes of what the Unity recipe names.
namespace UnityEngine {
public class MonoBehaviour {}
public class TextAsset { public string text; }
public enum ForceMode { Acceleration }
public struct RaycastHit { public float distance; }
public struct Vector3 {
  public float x, y, z;
  public Vector3(float x, float y, float z) : this() {}
  public static Vector3 operator *(Vector3 v, float k) => v;
}
public struct Quaternion {
  public float x, y, z, w;
  public static Vector3 operator *(Quaternion q, Vector3 v) => v;
}
public class Rigidbody {
  public Vector3 position, linearVelocity, angularVelocity;
  public Quaternion rotation;
  public void AddRelativeForce(Vector3 force, ForceMode mode) {}
}
public static class Physics {
  public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hit, float most) {
    hit = new RaycastHit();
    return false;
  }
}
public static class Time { public static double fixedTimeAsDouble; }
public static class Mathf { public const float Deg2Rad = 0; }
public static class Debug { public static void LogWarning(object message) {} }
}
