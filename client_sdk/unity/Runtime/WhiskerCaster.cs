using UnityEngine;

namespace Sortie {

// Casts pilots' rays at the walls, and through triggers, ships and loose bodies.
sealed class WhiskerCaster {
  readonly SortieWorld settings;
  RaycastHit[] hits = new RaycastHit[16];

  public WhiskerCaster(SortieWorld settings) { this.settings = settings; }

  public double Cast(SortieRay ray) {
    int count = FindHits(ray);
    // Hits come in no order, so a full array may lack the nearest.
    for (; count == hits.Length; count = FindHits(ray)) hits = new RaycastHit[2 * count];
    double nearest = ray.Length;
    for (int i = 0; i < count; ++i) {
      if (hits[i].distance < nearest && Colliders.IsWall(hits[i].collider, settings.layers))
        nearest = hits[i].distance;
    }
    return nearest;
  }

  int FindHits(SortieRay ray) =>
      Physics.RaycastNonAlloc(ray.Origin.ToVector3(), ray.Direction.ToVector3(), hits,
                              (float)ray.Length, settings.layers, QueryTriggerInteraction.Ignore);
}

}  // namespace Sortie
