using UnityEngine;

namespace Sortie {

enum SolidKind { Box, Sphere, Capsule, Mesh, Convex, Terrain }

// A collider as Unity's physics has it, with its transform's scale worked in.
readonly struct Solid {
  public readonly SolidKind Kind;
  public readonly Vector3 Position;
  public readonly Quaternion Rotation;
  // From side to side. A capsule lies along y. For the two kinds of mesh, it is the scale.
  public readonly Vector3 Size;
  // The asset that holds a mesh's triangles or a terrain's heights.
  public readonly object Asset;

  Solid(SolidKind kind, Vector3 position, Quaternion rotation, Vector3 size, object asset = null) {
    Kind = kind;
    Position = position;
    Rotation = rotation;
    Size = size;
    Asset = asset;
  }

  public static Solid Box(Placement at, Vector3 center, Vector3 size) {
    Vector3 scaled = Vector3.Scale(size, at.Scale);
    var edges = new Vector3(Mathf.Abs(scaled.x), Mathf.Abs(scaled.y), Mathf.Abs(scaled.z));
    return new Solid(SolidKind.Box, at.ToWorld(center), at.Rotation, edges);
  }

  // It stays round, and takes the largest of the three scales.
  public static Solid Sphere(Placement at, Vector3 center, float radius) {
    Vector3 scale = at.AbsoluteScale;
    float across = 2 * Mathf.Abs(radius) * Mathf.Max(scale.x, Mathf.Max(scale.y, scale.z));
    return new Solid(SolidKind.Sphere, at.ToWorld(center), Quaternion.identity, across * Vector3.one);
  }

  // `axis` is 0, 1 or 2 for x, y or z. The radius takes the larger scale of the other two.
  public static Solid Capsule(Placement at, Vector3 center, float radius, float height, int axis) {
    Vector3 scale = at.AbsoluteScale;
    float across = 2 * Mathf.Abs(radius) * Mathf.Max(scale[(axis + 1) % 3], scale[(axis + 2) % 3]);
    float length = Mathf.Max(Mathf.Abs(height) * scale[axis], across);
    Quaternion axisFromY = axis == 1
        ? Quaternion.identity
        : Quaternion.AngleAxis(90, axis == 0 ? Vector3.forward : Vector3.right);
    return new Solid(SolidKind.Capsule, at.ToWorld(center), at.Rotation * axisFromY,
                     new Vector3(across, length, across));
  }

  public static Solid Mesh(Placement at, object mesh, bool convex) =>
      new Solid(convex ? SolidKind.Convex : SolidKind.Mesh, at.Position, at.Rotation, at.Scale, mesh);

  // Unity neither turns nor scales a terrain.
  public static Solid Terrain(Placement at, object data, Vector3 size) =>
      new Solid(SolidKind.Terrain, at.Position, Quaternion.identity, size, data);

  public SortiePose Pose => new SortiePose(Position.ToVec3(), Rotation.ToQuat());

  // Games often hide a thing by scaling it to nothing.
  public bool IsEmpty => Size.x * Size.y == 0 && Size.y * Size.z == 0 && Size.z * Size.x == 0;

  // The scale of a turning transform wavers in its last digits.
  public bool HasShapeOf(Solid other) =>
      Kind == other.Kind && ReferenceEquals(Asset, other.Asset) &&
      (Size - other.Size).magnitude <= 1e-5f * Size.magnitude;

  // Unity's == would let a rotation be out by a tenth of a degree.
  public bool HasPoseOf(Solid other) =>
      Position.Equals(other.Position) && Rotation.Equals(other.Rotation);
}

}  // namespace Sortie
