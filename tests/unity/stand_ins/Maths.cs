// Stand-ins for Unity. Whatever is public in UnityEngine here is so in Unity 2022.3 and 6 too.
using System;

namespace UnityEngine {

public struct Mathf {
  public const float PI = (float)Math.PI, Deg2Rad = PI / 180;
  public static float Abs(float f) => Math.Abs(f);
  public static float Min(float a, float b) => a < b ? a : b;
  public static float Max(float a, float b) => a > b ? a : b;
  public static float Sign(float f) => f >= 0 ? 1 : -1;
  public static float Sqrt(float f) => (float)Math.Sqrt(f);
  public static float Sin(float f) => (float)Math.Sin(f);
  public static float Cos(float f) => (float)Math.Cos(f);
  public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
  public static float Clamp01(float value) => value < 0 ? 0 : value > 1 ? 1 : value;
  public static float MoveTowards(float current, float target, float maxDelta) =>
      Abs(target - current) <= maxDelta ? target : current + Sign(target - current) * maxDelta;
}

public struct Vector3 : IEquatable<Vector3> {
  public float x, y, z;
  public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

  public static Vector3 zero => new Vector3(0, 0, 0);
  public static Vector3 one => new Vector3(1, 1, 1);
  public static Vector3 right => new Vector3(1, 0, 0);
  public static Vector3 up => new Vector3(0, 1, 0);
  public static Vector3 forward => new Vector3(0, 0, 1);
  public float magnitude => Mathf.Sqrt(Dot(this, this));
  public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;
  public float this[int index] {
    get { return index == 0 ? x : index == 1 ? y : z; }
    set { this = new Vector3(index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z); }
  }

  public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
  public static Vector3 Cross(Vector3 a, Vector3 b) =>
      new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
  public static Vector3 Min(Vector3 a, Vector3 b) => -Max(-a, -b);
  public static Vector3 Max(Vector3 a, Vector3 b) =>
      new Vector3(Mathf.Max(a.x, b.x), Mathf.Max(a.y, b.y), Mathf.Max(a.z, b.z));
  public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
  public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
  public static Vector3 operator -(Vector3 a) => a * -1;
  public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
  public static Vector3 operator *(float d, Vector3 a) => a * d;
  public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
  public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
  public override string ToString() => $"({x:F2}, {y:F2}, {z:F2})";
}

public struct Quaternion : IEquatable<Quaternion> {
  public float x, y, z, w;
  public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
  Quaternion(Vector3 v, float w) : this(v.x, v.y, v.z, w) {}
  Vector3 Axis => new Vector3(x, y, z);

  public static Quaternion identity => new Quaternion(0, 0, 0, 1);
  public Quaternion normalized {
    get {
      float length = Mathf.Sqrt(Vector3.Dot(Axis, Axis) + w * w);
      return new Quaternion(Axis / length, w / length);
    }
  }

  public static Quaternion AngleAxis(float angle, Vector3 axis) =>
      new Quaternion(axis.normalized * Mathf.Sin(angle * Mathf.Deg2Rad / 2), Mathf.Cos(angle * Mathf.Deg2Rad / 2));
  public static Quaternion Inverse(Quaternion rotation) => new Quaternion(-rotation.Axis, rotation.w);
  public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion(
      a.w * b.Axis + b.w * a.Axis + Vector3.Cross(a.Axis, b.Axis), a.w * b.w - Vector3.Dot(a.Axis, b.Axis));
  public static Vector3 operator *(Quaternion q, Vector3 v) =>
      v + 2 * Vector3.Cross(q.Axis, Vector3.Cross(q.Axis, v) + q.w * v);
  public bool Equals(Quaternion other) => Axis.Equals(other.Axis) && w == other.w;
}

public struct Bounds {
  public Bounds(Vector3 center, Vector3 size) : this() {
    this.center = center;
    extents = size / 2;
  }
  public Vector3 center { get; set; }
  public Vector3 extents { get; set; }
  public Vector3 size => 2 * extents;

  public void Encapsulate(Vector3 point) {
    Vector3 min = Vector3.Min(center - extents, point), max = Vector3.Max(center + extents, point);
    this = new Bounds((min + max) / 2, max - min);
  }
  public void Encapsulate(Bounds bounds) {
    Encapsulate(bounds.center - bounds.extents);
    Encapsulate(bounds.center + bounds.extents);
  }
}

}  // namespace UnityEngine
