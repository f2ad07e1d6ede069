// Only the shapes of what the Godot recipe names.
namespace Godot {
public struct Vector3 {
  public float X, Y, Z;
  public Vector3(float x, float y, float z) : this() {}
  public static Vector3 operator *(Vector3 v, float k) => v;
}
public struct Quaternion { public float X, Y, Z, W; }
public struct Basis {
  public Quaternion GetRotationQuaternion() => new Quaternion();
  public static Vector3 operator *(Basis basis, Vector3 v) => v;
}
public class RigidBody3D {
  public Basis GlobalBasis;
  public Vector3 GlobalPosition, LinearVelocity, AngularVelocity;
  public float Mass;
  public void ApplyCentralForce(Vector3 force) {}
}
public static class Mathf { public static float DegToRad(float degrees) => degrees; }
}
