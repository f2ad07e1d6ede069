using System;
using System.Collections.Generic;

namespace Sortie {

// Keeps a world's pieces in step with some solids, and sends only what has changed.
sealed class Level {
  sealed class Piece {
    public string Name;
    public Solid Solid;
    public SharedMeshes.Shape Shape;
    public bool IsPlaced;
  }

  // A piece's name holds 256 bytes.
  const int MostLabelCharacters = 60;

  readonly World world;
  readonly IAssets assets;
  readonly SharedMeshes meshes;
  readonly Dictionary<object, Piece> pieces = new Dictionary<object, Piece>();
  long named;

  public Level(World world, IAssets assets) {
    this.world = world;
    this.assets = assets;
    meshes = new SharedMeshes(world, assets);
  }

  public int MeshCount => meshes.Count;

  // Throws SortieException for a solid that cannot be sent. It is then left out, and is not tried
  // again until its shape changes. `labelOf` is called only for a new key.
  public void Set<Key>(Key key, Solid solid, Func<Key, string> labelOf) where Key : class {
    if (!pieces.TryGetValue(key, out Piece piece)) {
      string label = labelOf(key);
      label = label.Substring(0, Math.Min(label.Length, MostLabelCharacters));
      pieces.Add(key, piece = new Piece { Name = $"{label} #{++named}" });
      Replace(piece, solid);
    } else if (!solid.HasShapeOf(piece.Solid)) {
      Replace(piece, solid);
    } else if (piece.IsPlaced && !solid.HasPoseOf(piece.Solid)) {
      world.MovePiece(piece.Name, solid.Pose);
      piece.Solid = solid;
    }
  }

  public void Remove(object key) {
    if (!pieces.TryGetValue(key, out Piece piece)) return;
    pieces.Remove(key);
    TakeOut(piece);
  }

  // Removes the users of a mesh or a terrain, so that the next Set reads it afresh.
  public void RemoveUsersOf(object asset) {
    foreach (object key in new List<object>(pieces.Keys)) {
      if (ReferenceEquals(pieces[key].Solid.Asset, asset)) Remove(key);
    }
  }

  void Replace(Piece piece, Solid solid) {
    piece.Solid = solid;
    SharedMeshes.Shape former = piece.Shape;
    piece.Shape = null;
    try {
      Place(piece);
      piece.IsPlaced = true;
    } catch (SortieException) {
      TakeOut(piece);
      throw;
    } finally {
      meshes.Release(former);  // Only now, so that scaling a mesh does not send it again.
    }
  }

  void TakeOut(Piece piece) {
    if (piece.IsPlaced) world.RemovePiece(piece.Name);
    meshes.Release(piece.Shape);
    piece.IsPlaced = false;
    piece.Shape = null;
  }

  void Place(Piece piece) {
    Solid solid = piece.Solid;
    switch (solid.Kind) {
      case SolidKind.Box:
        world.AddBox(piece.Name, solid.Pose, solid.Size.ToVec3());
        break;
      case SolidKind.Sphere:
        world.AddSphere(piece.Name, solid.Position.ToVec3(), solid.Size.x / 2.0);
        break;
      case SolidKind.Capsule:
        world.AddCapsule(piece.Name, solid.Pose, solid.Size.x / 2.0, solid.Size.y);
        break;
      case SolidKind.Terrain:
        PlaceTerrain(piece.Name, solid);
        break;
      default:
        piece.Shape = meshes.Use(solid.Asset, solid.Kind == SolidKind.Convex);
        world.AddInstance(piece.Name, piece.Shape.Name, solid.Pose, solid.Size.ToVec3());
        break;
    }
  }

  void PlaceTerrain(string name, Solid solid) {
    float[,] grid = assets.Heights(solid.Asset);
    int rows = grid.GetLength(0), columns = grid.GetLength(1);
    var heights = new float[grid.Length];
    Buffer.BlockCopy(grid, 0, heights, 0, sizeof(float) * heights.Length);
    world.AddTerrain(name, heights, (uint)columns, solid.Size.z / (rows - 1.0),
                     solid.Size.x / (columns - 1.0), Layout.Unity, solid.Size.y, solid.Pose);
  }
}

}  // namespace Sortie
