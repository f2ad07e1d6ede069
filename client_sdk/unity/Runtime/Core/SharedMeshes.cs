using System.Collections.Generic;
using UnityEngine;

namespace Sortie {

// Sends each mesh once, however many colliders use it, and frees it after the last.
sealed class SharedMeshes {
  public sealed class Shape {
    public string Name;
    public object Asset;
    public bool IsConvex;
    public int Users;
  }

  const int MostHullPoints = 10000;
  // Unity cooks a hull down to 255 faces, so this many corners lose nothing that it keeps.
  const int ThinnedHullPoints = 512;

  readonly World world;
  readonly IAssets assets;
  readonly Dictionary<object, Shape> meshes = new Dictionary<object, Shape>();
  readonly Dictionary<object, Shape> hulls = new Dictionary<object, Shape>();
  long defined;

  public SharedMeshes(World world, IAssets assets) {
    this.world = world;
    this.assets = assets;
  }

  public int Count => meshes.Count + hulls.Count;

  public Shape Use(object asset, bool convex) {
    Dictionary<object, Shape> shapes = convex ? hulls : meshes;
    if (!shapes.TryGetValue(asset, out Shape shape)) {
      shape = new Shape { Name = "mesh " + ++defined, Asset = asset, IsConvex = convex };
      Define(shape);
      shapes.Add(asset, shape);
    }
    ++shape.Users;
    return shape;
  }

  public void Release(Shape shape) {
    if (shape == null || --shape.Users > 0) return;
    world.RemoveShape(shape.Name);
    (shape.IsConvex ? hulls : meshes).Remove(shape.Asset);
  }

  void Define(Shape shape) {
    Vector3[] vertices = assets.Vertices(shape.Asset);
    if (shape.IsConvex && !IsFlat(vertices)) {
      world.DefineConvexHull(shape.Name, Numbers(vertices.Length > MostHullPoints ? Outermost(vertices) : vertices));
    } else {
      world.DefineMesh(shape.Name, Numbers(vertices), assets.Triangles(shape.Asset));
    }
  }

  // Such as Unity's own plane and quad, which have no hull.
  static bool IsFlat(Vector3[] points) {
    if (points.Length < 4) return true;
    var box = new Bounds(points[0], Vector3.zero);
    foreach (Vector3 point in points) box.Encapsulate(point);
    return Mathf.Min(box.size.x, Mathf.Min(box.size.y, box.size.z)) <= 1e-6f * box.size.magnitude;
  }

  // The furthest point in each of many directions, which a Fibonacci spiral spreads evenly.
  static Vector3[] Outermost(Vector3[] points) {
    float goldenAngle = Mathf.PI * (3 - Mathf.Sqrt(5));
    var kept = new Vector3[ThinnedHullPoints];
    for (int i = 0; i < kept.Length; ++i) {
      float y = 1 - 2f * i / (kept.Length - 1), ring = Mathf.Sqrt(1 - y * y);
      var direction = new Vector3(ring * Mathf.Cos(goldenAngle * i), y, ring * Mathf.Sin(goldenAngle * i));
      float furthest = float.NegativeInfinity;
      foreach (Vector3 point in points) {
        float reach = Vector3.Dot(point, direction);
        if (reach <= furthest) continue;
        furthest = reach;
        kept[i] = point;
      }
    }
    return kept;
  }

  static float[] Numbers(Vector3[] points) {
    var numbers = new float[3 * points.Length];
    for (int i = 0; i < numbers.Length; ++i) numbers[i] = points[i / 3][i % 3];
    return numbers;
  }
}

}  // namespace Sortie
