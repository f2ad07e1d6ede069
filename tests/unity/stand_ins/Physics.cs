// Bodies here move and do not collide, and rays hit only boxes.
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;

namespace UnityEngine {

public enum ForceMode { Acceleration = 5 }
public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }
public enum RigidbodyInterpolation { None, Interpolate, Extrapolate }

public struct LayerMask {
  public int value { get; set; }
  public static implicit operator int(LayerMask mask) => mask.value;
  public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
}

public class Rigidbody : Component {
  Vector3 velocity, acceleration;

  public Vector3 position => transform.position;
  public Quaternion rotation => transform.rotation;
  public Vector3 angularVelocity { get; set; }
  public bool isKinematic { get; set; }
  public bool useGravity { get; set; } = true;
  public RigidbodyInterpolation interpolation { get; set; }

  public void AddForce(Vector3 force, ForceMode mode) => acceleration += force;
  public Vector3 GetPointVelocity(Vector3 worldPoint) => velocity + Vector3.Cross(angularVelocity, worldPoint - position);

  internal void Simulate(float stepS) {
    if (isKinematic) return;
    velocity += (acceleration + (useGravity ? Physics.gravity : Vector3.zero)) * stepS;
    acceleration = Vector3.zero;
    Quaternion turn = Quaternion.AngleAxis(angularVelocity.magnitude * stepS / Mathf.Deg2Rad, angularVelocity);
    transform.SetPositionAndRotation(position + velocity * stepS, (turn * rotation).normalized);
  }
}

public class Collider : Component {
  public bool enabled { get; set; } = true;
  public bool isTrigger { get; set; }
  public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();
}

public class BoxCollider : Collider {
  public Vector3 center { get; set; }
  public Vector3 size { get; set; } = Vector3.one;

  // As in Unity, a ray that starts inside misses.
  internal float DistanceAlong(Vector3 origin, Vector3 direction) {
    Quaternion fromWorld = Quaternion.Inverse(transform.rotation);
    Vector3 from = fromWorld * (origin - transform.position) - Vector3.Scale(center, transform.lossyScale);
    Vector3 along = fromWorld * direction, half = Vector3.Scale(size, transform.lossyScale) / 2;
    float enter = float.NegativeInfinity, leave = float.PositiveInfinity;
    for (int axis = 0; axis < 3; ++axis) {
      float a = (-half[axis] - from[axis]) / along[axis], b = (half[axis] - from[axis]) / along[axis];
      enter = Mathf.Max(enter, Mathf.Min(a, b));
      leave = Mathf.Min(leave, Mathf.Max(a, b));
    }
    return enter >= 0 && enter <= leave ? enter : float.PositiveInfinity;
  }
}

public class SphereCollider : Collider {
  public Vector3 center { get; set; }
  public float radius { get; set; } = 0.5f;
}

public class CapsuleCollider : Collider {
  public Vector3 center { get; set; }
  public float radius { get; set; } = 0.5f;
  public float height { get; set; } = 1;
  public int direction { get; set; } = 1;
}

public class MeshCollider : Collider {
  public Mesh sharedMesh { get; set; }
  public bool convex { get; set; }
}

public class TerrainCollider : Collider {
  public TerrainData terrainData { get; set; }
}

public class Collision {
  public Collider collider { get; internal set; }
}

public struct RaycastHit {
  public Collider collider { get; internal set; }
  public float distance { get; set; }
}

public class Physics {
  public const int DefaultRaycastLayers = ~4;
  public static Vector3 gravity { get; set; } = new Vector3(0, -9.81f, 0);

  public static void SyncTransforms() {}

  public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance,
                             int layerMask, QueryTriggerInteraction queryTriggerInteraction) {
    hitInfo = Hits(origin, direction, maxDistance, layerMask, queryTriggerInteraction).OrderBy(it => it.distance).FirstOrDefault();
    return hitInfo.collider != null;
  }

  // Unity promises no order, so this gives the worst.
  public static int RaycastNonAlloc(Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance,
                                    int layerMask, QueryTriggerInteraction queryTriggerInteraction) {
    RaycastHit[] hits = Hits(origin, direction, maxDistance, layerMask, queryTriggerInteraction)
        .OrderBy(it => -it.distance).Take(results.Length).ToArray();
    hits.CopyTo(results, 0);
    return hits.Length;
  }

  // By Unity's default, UseGlobal hits triggers.
  static IEnumerable<RaycastHit> Hits(Vector3 origin, Vector3 direction, float most, int layers, QueryTriggerInteraction triggers) =>
      Player.Components.OfType<BoxCollider>()
          .Where(box => box.enabled && box.gameObject.activeInHierarchy && (layers >> box.gameObject.layer & 1) != 0)
          .Where(box => !box.isTrigger || triggers != QueryTriggerInteraction.Ignore)
          .Select(box => new RaycastHit { collider = box, distance = box.DistanceAlong(origin, direction.normalized) })
          .Where(hit => hit.distance <= most);
}

}  // namespace UnityEngine
