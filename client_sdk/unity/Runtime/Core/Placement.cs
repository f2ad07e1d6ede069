using UnityEngine;

namespace Sortie {

// A transform in the world's axes, without the skew that Unity's physics drops too.
readonly struct Placement {
  public readonly Vector3 Position;
  public readonly Quaternion Rotation;
  public readonly Vector3 Scale;

  public Placement(Vector3 position, Quaternion rotation, Vector3 scale) {
    Position = position;
    Rotation = rotation;
    Scale = scale;
  }

  public Vector3 AbsoluteScale =>
      new Vector3(Mathf.Abs(Scale.x), Mathf.Abs(Scale.y), Mathf.Abs(Scale.z));

  public Vector3 ToWorld(Vector3 local) => Position + Rotation * Vector3.Scale(local, Scale);
}

}  // namespace Sortie
