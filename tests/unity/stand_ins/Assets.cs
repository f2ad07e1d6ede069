using System;
using StandIns;

namespace UnityEngine {

public class TextAsset : Object {
  public TextAsset(string text) { this.text = text; }
  public string text { get; }
}

public sealed class Mesh : Object {
  Vector3[] points;

  public Vector3[] vertices {
    get {
      ++Player.AssetReads;
      return isReadable ? points : throw new InvalidOperationException("Not allowed to access vertices");
    }
    set {
      var box = new Bounds(value[0], Vector3.zero);
      foreach (Vector3 point in points = value) box.Encapsulate(point);
      bounds = box;
    }
  }
  public int[] triangles { get; set; }
  public Bounds bounds { get; set; }
  public bool isReadable { get; private set; } = true;
  public void UploadMeshData(bool markNoLongerReadable) => isReadable = !markNoLongerReadable;
}

public sealed class Terrain : Behaviour {
  public TerrainData terrainData { get; set; }
}

// Here the heights are read and written only whole.
public sealed class TerrainData : Object {
  float[,] heights;

  public int heightmapResolution { get; set; }
  public Vector3 size { get; set; }

  public float[,] GetHeights(int xBase, int yBase, int width, int height) {
    ++Player.AssetReads;
    return xBase == 0 && yBase == 0 && width * height == heights.Length ? heights : throw new NotSupportedException();
  }

  public void SetHeights(int xBase, int yBase, float[,] heights) {
    this.heights = heights;
    foreach (Component component in Player.Components) {
      if (component is Terrain terrain && terrain.terrainData == this) TerrainCallbacks.Raise(terrain);
    }
  }
}

public struct RectInt {}

public static class TerrainCallbacks {
  public delegate void HeightmapChangedCallback(Terrain terrain, RectInt heightRegion, bool synched);
  public static event HeightmapChangedCallback heightmapChanged;

  internal static bool HasListeners => heightmapChanged != null;
  internal static void Raise(Terrain terrain) => heightmapChanged?.Invoke(terrain, new RectInt(), true);
}

public struct Color {
  public static Color white => new Color();
  public static Color gray => new Color();
  public static Color red => new Color();
  public static Color blue => new Color();
  public static Color yellow => new Color();
}
public class Material : Object { public Color color { get; set; } }
public class Renderer : Component { public Material material { get; set; } = new Material(); }
public sealed class Camera : Behaviour { public static Camera main => null; }

}  // namespace UnityEngine
