using UnityEngine;

namespace Sortie {

// Works out the velocities of a ship that a script moves, from one pose to the next.
sealed class MotionTracker {
  Vector3 position;
  Quaternion rotation;
  double timeS = double.NaN;

  public Vector3 Velocity { get; private set; }
  public Vector3 AngularVelocity { get; private set; }

  // The next pose does not follow from the last. The velocities stand until the one after.
  public void Jump() => timeS = double.NaN;

  public void Note(Vector3 newPosition, Quaternion newRotation, double newTimeS) {
    float stepS = (float)(newTimeS - timeS);
    if (stepS > 0) {
      Velocity = (newPosition - position) / stepS;
      AngularVelocity = RotationVector(newRotation * Quaternion.Inverse(rotation)) / stepS;
    }
    position = newPosition;
    rotation = newRotation;
    timeS = newTimeS;
  }

  // The short way round, in radians. ToAngleAxis loses small turns to rounding.
  static Vector3 RotationVector(Quaternion turn) {
    Vector3 axis = Mathf.Sign(turn.w) * new Vector3(turn.x, turn.y, turn.z);
    float sine = axis.magnitude;
    return sine == 0 ? axis : 2 * Mathf.Atan2(sine, Mathf.Abs(turn.w)) / sine * axis;
  }
}

}  // namespace Sortie
