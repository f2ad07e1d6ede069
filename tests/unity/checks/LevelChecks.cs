using System;
using System.Linq;
using Sortie;
using StandIns;
using UnityEngine;

// A ship flies down a lane, and shows what the server takes to be in it.
class LevelChecks : Stage {
  static readonly Vector3 Wall = V(30, 30, 6);
  static readonly Func<Vector3, bool> InWall = InBox(Vector3.zero, Wall);

  static Mesh Cube(Vector3 center) => new Mesh {
    name = "cube",
    vertices = Enumerable.Range(0, 8).Select(i => center + V(i % 2, i / 2 % 2, i / 4) - Vector3.one / 2).ToArray(),
    triangles = new[] { 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5 },
  };

  static MeshCollider AddMesh(Mesh mesh, Vector3 position, Vector3 scale, bool convex = false) {
    MeshCollider collider = Add<MeshCollider>(position, scale);
    collider.sharedMesh = mesh;
    collider.convex = convex;
    return collider;
  }

  // 33 by 33 samples, 10 m apart, with a ridge that is 40 m high along one row.
  static float[,] Ridge(int row) {
    var heights = new float[33, 33];
    for (int x = 0; x < 33; ++x) heights[row, x] = 0.4f;
    return heights;
  }

  public void FliesRoundABoxUnderAScaledAndTurnedParent() {
    Camera parent = Add<Camera>(V(-40, 0, 0), V(2, 2, 2));
    parent.transform.rotation = Quaternion.AngleAxis(90, Vector3.up);
    Add<BoxCollider>(V(0, 0, 5), V(3, 15, 15), parent).center = V(0, 0, 1);
    ExpectDetour(InWall);
  }

  public void FliesRoundAScaledSphere() {
    Add<SphereCollider>(V(15, 0, 0), V(1, -40, 1));
    ExpectDetour(p => (p - V(15, 0, 0)).magnitude < 20);
  }

  public void FliesRoundACapsuleThatLiesAlongX() {
    CapsuleCollider capsule = Add<CapsuleCollider>(V(40, 0, 0), V(120, 20, 1));
    capsule.direction = 0;
    ExpectDetour(p => V(Math.Max(Math.Abs(p.x - 40) - 50, 0), p.y, p.z).magnitude < 10);
  }

  public void FliesRoundAMirroredMesh() {
    AddMesh(Cube(V(2, 0, 0)), V(60, 0, 0), V(-30, 30, 6));
    ExpectDetour(InWall);
  }

  public void AConvexMeshFillsItsHollows() {
    Mesh sides = Cube(Vector3.zero);
    sides.triangles = sides.triangles.Skip(24).ToArray();
    MeshCollider collider = AddMesh(sides, Vector3.zero, V(60, 30, 6));
    ExpectClearLane();
    collider.convex = true;
    ExpectDetour(InBox(Vector3.zero, V(60, 30, 6)));
  }

  public void AConvexMeshMayHaveAnyNumberOfVertices() {
    var dice = new System.Random(1);
    Func<float> roll = () => (float)dice.NextDouble() - 0.5f;
    var ball = new Mesh { vertices = Enumerable.Range(0, 10001).Select(_ => V(roll(), roll(), roll()).normalized).ToArray() };
    AddMesh(ball, V(3, 0, 0), V(20, 20, 20), true);
    ExpectDetour(p => (p - V(3, 0, 0)).magnitude < 20);
  }

  public void AConvexMeshMayBeFlat() {
    Mesh quad = Cube(V(0, 0, 0.5f));
    quad.vertices = quad.vertices.Take(4).ToArray();
    quad.triangles = quad.triangles.Take(6).ToArray();
    AddMesh(quad, Vector3.zero, Wall, true);
    ExpectDetour(InBox(Vector3.zero, V(30, 30, 2)));
  }

  public void ClimbsOverATerrainThatUnityNeitherTurnsNorScalesAndFollowsItsHeights() {
    var data = new TerrainData { heightmapResolution = 33, size = V(640, 100, 320) };
    data.SetHeights(0, 0, Ridge(30));
    TerrainCollider collider = Add<TerrainCollider>(V(-300, -25, -100), V(9, 9, 9));
    collider.transform.rotation = Quaternion.AngleAxis(90, Vector3.up);
    collider.terrainData = collider.gameObject.AddComponent<Terrain>().terrainData = data;
    ExpectClearLane();
    data.SetHeights(0, 0, Ridge(10));
    ExpectDetour(p => p.y < 15 - 4 * Math.Abs(p.z));
    Expect(Player.AssetReads == 2, "one reading for each set of heights");
  }

  public void FliesThroughWhatIsNoWall() {
    Add<BoxCollider>(Vector3.zero, Wall).isTrigger = true;
    Add<BoxCollider>(Vector3.zero, Wall).enabled = false;
    Add<BoxCollider>(Vector3.zero, Wall).gameObject.SetActive(false);
    Add<BoxCollider>(Vector3.zero, Wall).gameObject.layer = 4;
    Add<BoxCollider>(Vector3.zero, Wall).gameObject.AddComponent<Rigidbody>().useGravity = false;
    Add<BoxCollider>(Vector3.zero, Vector3.zero);
    Add<MeshCollider>(Vector3.zero, Wall);
    world.layers = ~(1 << 4);
    ExpectClearLane();
  }

  public void FollowsAWallThatIsAddedMovedAndScaled() {
    ExpectClearLane();
    BoxCollider door = Add<BoxCollider>(Vector3.zero, Wall);
    door.gameObject.AddComponent<Rigidbody>().isKinematic = true;
    ExpectDetour(InWall);
    door.transform.position = V(60, 0, 0);
    ExpectClearLane();
    door.transform.localScale = V(150, 30, 6);
    ExpectDetour(InWall);
  }

  public void FollowsAWallThatIsDisabledEnabledAndDestroyedAmongMany() {
    world.collidersPerStep = 3;
    BoxCollider[] walls = Enumerable.Range(0, 20).Select(i => Add<BoxCollider>(V(99 * i, 0, 0), Wall)).ToArray();
    Run(0.1);
    walls[0].enabled = false;
    Run(0.15);
    ExpectClearLane();
    walls[0].enabled = true;
    ExpectDetour(InWall);
    foreach (BoxCollider wall in walls.Take(10)) UnityEngine.Object.Destroy(wall.gameObject);
    Run(0.17);
    ExpectClearLane();
  }

  public void WithoutSearchesItStillSeesANewSceneAndARefresh() {
    world.searchEvery = world.collidersPerStep = 0;
    Run(0.1);
    BoxCollider wall = Add<BoxCollider>(Vector3.zero, Wall);
    ExpectClearLane();
    UnityEngine.SceneManagement.SceneManager.Raise();
    ExpectDetour(InWall);
    wall.isTrigger = true;
    world.Refresh();
    ExpectClearLane();
  }

  public void ARefreshChecksEveryColliderWhileSomeAreDestroyed() {
    BoxCollider[] walls = Enumerable.Range(0, 4).Select(i => Add<BoxCollider>(V(297 - 99 * i, 0, 0), Wall)).ToArray();
    world.collidersPerStep = 2;
    Player.FixedStep();
    Player.FixedStep();
    world.collidersPerStep = 0;
    UnityEngine.Object.Destroy(walls[0]);
    Player.FixedStep();
    walls[3].enabled = false;
    world.Refresh();
    ExpectClearLane();
  }

  public void AMeshIsSentOnceReadAgainOnRefreshAndFreedWithItsLastUser() {
    Mesh mesh = Cube(V(5, 0, 0));
    MeshCollider[] users = { AddMesh(mesh, Vector3.zero, Wall), AddMesh(mesh, V(0, 200, 0), Wall) };
    Run(0.1);
    foreach (MeshCollider user in users) user.transform.localScale = V(40, 30, 6);
    ExpectClearLane();
    Expect(Player.AssetReads == 1, "one reading");
    mesh.vertices = Cube(Vector3.zero).vertices;
    world.Refresh(mesh);
    ExpectDetour(InWall);
    foreach (MeshCollider user in users) UnityEngine.Object.Destroy(user);
    Run(0.1);
    Expect(world.Watch.Level.MeshCount == 0, "no mesh left");
  }

  public void AMeshThatCannotBeReadIsNamedOnceAndCostsOnlyItself() {
    Mesh mesh = Cube(Vector3.zero);
    mesh.UploadMeshData(true);
    AddMesh(mesh, V(0, 200, 0), Wall).name = new string('城', 200);
    Add<BoxCollider>(Vector3.zero, Wall).name = new string('城', 200);
    ExpectDetour(InWall);
    ExpectOnce("error", "\"cube\"", "Read/Write");
  }

  public void WhiskersFeelAWallAndNotATrigger() {
    world.level = LevelSource.Whiskers;
    BoxCollider wall = Add<BoxCollider>(Vector3.zero, Wall);
    wall.isTrigger = true;
    ExpectClearLane();
    wall.isTrigger = false;
    ExpectDetour(InWall);
  }

  public void AWhiskerPassesThroughShipsAndFindsTheNearestOfManyWalls() {
    AddShip(V(0, 0, 5));
    for (int i = 0; i < 40; ++i) Add<BoxCollider>(V(0, 0, 20 + 2 * i), Vector3.one);
    double distance = new WhiskerCaster(world).Cast(new SortieRay { Direction = new Vec3(0, 0, 1), Length = 500 });
    Expect(distance == 19.5, "19.5 m, not " + distance);
  }
}
