using UnityEngine;

namespace Sortie {

// The box that holds a ship's solids, in the ship's axes and in metres.
sealed class Hull {
  readonly Vector3 shipPosition;
  readonly Quaternion shipFromWorld;
  Bounds box;

  public Hull(Vector3 shipPosition, Quaternion shipRotation) {
    this.shipPosition = shipPosition;
    shipFromWorld = Quaternion.Inverse(shipRotation);
  }

  public bool IsEmpty { get; private set; } = true;
  public Vector3 Center => box.center;
  public Vector3 Size => box.size;

  // `meshBounds` counts only for a mesh, whose vertices therefore need not be readable.
  public void Add(Solid solid, Bounds meshBounds) {
    bool isRound = solid.Kind == SolidKind.Sphere || solid.Kind == SolidKind.Capsule;
    float radius = isRound ? solid.Size.x / 2 : 0;
    Bounds core = solid.Asset != null
        ? new Bounds(Vector3.Scale(meshBounds.center, solid.Size), Vector3.Scale(meshBounds.size, solid.Size))
        : new Bounds(Vector3.zero, solid.Size - 2 * radius * Vector3.one);
    for (int corner = 0; corner < 8; ++corner) {
      var signs = new Vector3((corner & 1) * 2 - 1, (corner & 2) - 1, (corner & 4) / 2 - 1);
      Vector3 local = core.center + Vector3.Scale(signs, core.extents);
      Vector3 point = shipFromWorld * (solid.Position - shipPosition + solid.Rotation * local);
      var ball = new Bounds(point, 2 * radius * Vector3.one);
      if (IsEmpty) box = ball;
      box.Encapsulate(ball);
      IsEmpty = false;
    }
  }
}

}  // namespace Sortie
