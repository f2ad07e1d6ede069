using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Sortie {

// Keeps a Level in step with the scenes' colliders. Unity tells nobody when one is added or
// changed, so it searches for new ones now and then, and looks at the others in turn.
sealed class ColliderWatch : IDisposable {
  static readonly Func<Collider, string> NameOf = collider => collider.name;

  readonly SortieWorld settings;
  readonly List<Collider> colliders = new List<Collider>();
  readonly HashSet<Collider> known = new HashSet<Collider>();
  readonly HashSet<object> changedAssets = new HashSet<object>();
  double searchedAtS;
  bool mustSearch = true, mustLookAtAll;
  int next;

  public ColliderWatch(SortieWorld settings, World world) {
    this.settings = settings;
    Level = new Level(world, new Colliders());
    SceneManager.sceneLoaded += OnSceneLoaded;
    TerrainCallbacks.heightmapChanged += OnHeightsChanged;
  }

  public Level Level { get; }

  public void Dispose() {
    SceneManager.sceneLoaded -= OnSceneLoaded;
    TerrainCallbacks.heightmapChanged -= OnHeightsChanged;
  }

  public void Refresh() => mustSearch = mustLookAtAll = true;
  public void Refresh(object asset) => changedAssets.Add(asset);

  public void Tick(double timeS) {
    foreach (object asset in changedAssets) Level.RemoveUsersOf(asset);
    bool all = mustLookAtAll || changedAssets.Count > 0;
    if (all) next = 0;
    LookAtNext(all ? colliders.Count : Math.Min(settings.collidersPerStep, colliders.Count));
    if (mustSearch || (settings.searchEvery > 0 && timeS - searchedAtS >= settings.searchEvery)) {
      Search();
      searchedAtS = timeS;
    }
    changedAssets.Clear();
    mustSearch = mustLookAtAll = false;
  }

  void OnSceneLoaded(Scene scene, LoadSceneMode mode) => Refresh();

  // Until they are synched, the new heights are only on the GPU, and the collider has the old ones.
  void OnHeightsChanged(Terrain terrain, RectInt region, bool synched) {
    if (synched) Refresh(terrain.terrainData);
  }

  void Search() {
    foreach (Collider collider in UnityEngine.Object.FindObjectsByType<Collider>(
                 FindObjectsInactive.Include, FindObjectsSortMode.None)) {
      if (!known.Add(collider)) continue;
      colliders.Add(collider);
      LookAt(collider);
    }
  }

  void LookAtNext(int count) {
    for (; count > 0; --count) {
      if (next <= 0) next = colliders.Count;
      // Backwards, so that the one which fills a gap has had its turn.
      Collider collider = colliders[--next];
      LookAt(collider);
      if (collider != null) continue;
      known.Remove(collider);
      colliders[next] = colliders[colliders.Count - 1];
      colliders.RemoveAt(colliders.Count - 1);
    }
  }

  void LookAt(Collider collider) {
    try {
      if (collider != null && Colliders.IsWall(collider, settings.layers) &&
          Colliders.TryRead(collider, out Solid solid)) {
        Level.Set(collider, solid, NameOf);
      } else {
        Level.Remove(collider);
      }
    } catch (SortieException error) {
      Debug.LogError($"Sortie: pilots cannot see \"{collider.name}\": {error.Message}", collider);
    }
  }
}

}  // namespace Sortie
