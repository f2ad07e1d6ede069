using UnityEngine;

namespace Sortie {

// Reads Unity's colliders, and says which are walls.
sealed class Colliders : IAssets {
  // Things that physics throws about, such as rounds and debris, are not.
  public static bool IsWall(Collider collider, int layers) {
    if (!IsSolid(collider) || (layers >> collider.gameObject.layer & 1) == 0) return false;
    Rigidbody body = collider.attachedRigidbody;
    return (body == null || body.isKinematic) && collider.GetComponentInParent<SortiePilot>() == null;
  }

  // False for one that has no shape, and for characters and wheels.
  public static bool TryRead(Collider collider, out Solid solid) {
    Transform transform = collider.transform;
    var at = new Placement(transform.position, transform.rotation, transform.lossyScale);
    if (collider is BoxCollider box) {
      solid = Solid.Box(at, box.center, box.size);
    } else if (collider is SphereCollider sphere) {
      solid = Solid.Sphere(at, sphere.center, sphere.radius);
    } else if (collider is CapsuleCollider capsule) {
      solid = Solid.Capsule(at, capsule.center, capsule.radius, capsule.height, capsule.direction);
    } else if (collider is MeshCollider mesh && mesh.sharedMesh != null) {
      solid = Solid.Mesh(at, mesh.sharedMesh, mesh.convex);
    } else if (collider is TerrainCollider terrain && terrain.terrainData != null) {
      solid = Solid.Terrain(at, terrain.terrainData, terrain.terrainData.size);
    } else {
      solid = default(Solid);
    }
    return !solid.IsEmpty;
  }

  public static Hull HullOf(Transform ship) {
    var hull = new Hull(ship.position, ship.rotation);
    foreach (Collider collider in ship.GetComponentsInChildren<Collider>()) {
      if (IsSolid(collider) && TryRead(collider, out Solid solid))
        hull.Add(solid, solid.Asset is Mesh mesh ? mesh.bounds : default(Bounds));
    }
    return hull;
  }

  public Vector3[] Vertices(object mesh) => Readable((Mesh)mesh).vertices;
  public int[] Triangles(object mesh) => Readable((Mesh)mesh).triangles;

  public float[,] Heights(object terrain) {
    var data = (TerrainData)terrain;
    return data.GetHeights(0, 0, data.heightmapResolution, data.heightmapResolution);
  }

  static bool IsSolid(Collider collider) =>
      collider.enabled && !collider.isTrigger && collider.gameObject.activeInHierarchy;

  static Mesh Readable(Mesh mesh) {
    if (mesh.isReadable) return mesh;
    throw new SortieException(Status.InvalidArgument,
        $"the mesh \"{mesh.name}\" cannot be read; tick Read/Write in its import settings");
  }
}

}  // namespace Sortie
