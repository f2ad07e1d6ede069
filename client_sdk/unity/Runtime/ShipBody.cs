using UnityEngine;

namespace Sortie {

// Reads a ship's state from its Rigidbody, or else from its transform, and pushes the Rigidbody.
sealed class ShipBody {
  readonly Transform transform;
  readonly Rigidbody body;
  readonly MotionTracker motion = new MotionTracker();

  public ShipBody(Transform transform) {
    this.transform = transform;
    body = transform.GetComponent<Rigidbody>();
    Hull = Colliders.HullOf(transform);
  }

  public Hull Hull { get; }
  public bool HasRigidbody => body != null;
  bool IsDynamic => body != null && !body.isKinematic;

  public void Jump() => motion.Jump();

  // Of the hull's centre, which need be neither the pivot nor the centre of mass.
  public State Read(double timeS) {
    Quaternion rotation = body != null ? body.rotation : transform.rotation;
    Vector3 center = (body != null ? body.position : transform.position) + rotation * Hull.Center;
    motion.Note(center, rotation, timeS);
    return new State {
      Position = center.ToVec3(),
      Orientation = rotation.ToQuat(),
      Velocity = (IsDynamic ? body.GetPointVelocity(center) : motion.Velocity).ToVec3(),
      AngularVelocity = (IsDynamic ? body.angularVelocity : motion.AngularVelocity).ToVec3(),
    };
  }

  // The craft holds itself up, whether or not its body uses gravity.
  public void Fly(Craft craft, Commands commands) {
    if (!IsDynamic) return;
    Vector3 lift = body.useGravity ? -Physics.gravity : Vector3.zero;
    body.AddForce(craft.Acceleration(commands, body.rotation) + lift, ForceMode.Acceleration);
    body.angularVelocity = craft.AngularVelocity(commands, body.rotation, body.angularVelocity, Time.fixedDeltaTime);
  }
}

}  // namespace Sortie
