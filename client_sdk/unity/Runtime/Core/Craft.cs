using System;
using UnityEngine;

namespace Sortie {

// A craft that hovers and strafes. The same figures make its data sheet and move its body.
[Serializable]
public sealed class Craft {
  [Tooltip("Top speed, m/s.")]
  public float cruiseSpeed = 30;
  [Tooltip("At full throttle, ahead or astern, m/s².")]
  public float acceleration = 25;
  [Tooltip("Sideways, up and down, m/s². 0 is none.")]
  public float strafeAcceleration = 15;
  [Tooltip("Degrees a second.")]
  public float pitchRate = 90, yawRate = 90, rollRate = 150;
  [Tooltip("How fast those rates are reached, degrees a second squared.")]
  public float turnAcceleration = 360;
  [Tooltip("Of a gun in the nose, m. 0 is no gun.")]
  public float gunRange = 250;
  [Tooltip("Of its rounds, m/s.")]
  public float muzzleSpeed = 300;

  const float LeastHullM = 0.01f;

  // Invariant, or a German player's game would write 7,6 for 7.6.
  public string Sheet(Vector3 hullSize) {
    Vector3 size = Vector3.Max(hullSize, LeastHullM * Vector3.one);
    string strafe = strafeAcceleration == 0 ? "" : FormattableString.Invariant(
        $"strafe_right {{ accel_mps2: {strafeAcceleration} }} strafe_up {{ accel_mps2: {strafeAcceleration} }}");
    string gun = gunRange == 0 ? "" : FormattableString.Invariant(
        $"weapons {{ muzzle {{ forward_m: {size.z / 2:G4} }} gun {{ muzzle_speed_mps: {muzzleSpeed} range_m: {gunRange} }} }}");
    // To four digits, so that ships of one prefab share a sheet, and so what their pilots learn.
    return FormattableString.Invariant($@"hull {{ length_m: {size.z:G4} width_m: {size.x:G4} height_m: {size.y:G4} }}
thrusters {{
  cruise_speed_mps: {cruiseSpeed}
  throttle {{ accel_mps2: {acceleration} }} {strafe}
  pitch {{ rate_dps: {pitchRate} accel_dps2: {turnAcceleration} }}
  yaw {{ rate_dps: {yawRate} accel_dps2: {turnAcceleration} }}
  roll {{ rate_dps: {rollRate} accel_dps2: {turnAcceleration} }}
  lag_s: 0
}}
{gun}");
  }

  // In the world's axes, m/s².
  public Vector3 Acceleration(Commands commands, Quaternion rotation) =>
      rotation * new Vector3(strafeAcceleration * commands.StrafeRight,
                             strafeAcceleration * commands.StrafeUp, acceleration * commands.Throttle);

  // What `angularVelocity` becomes in one step. Both are in the world's axes, rad/s.
  public Vector3 AngularVelocity(Commands commands, Quaternion rotation, Vector3 angularVelocity, float stepS) {
    // Unity's positive turns lower the nose about x, and raise the right side about z.
    Vector3 wanted = Mathf.Deg2Rad *
        new Vector3(-pitchRate * commands.Pitch, yawRate * commands.Yaw, -rollRate * commands.Roll);
    Vector3 rates = Quaternion.Inverse(rotation) * angularVelocity;
    for (int axis = 0; axis < 3; ++axis)
      rates[axis] = Mathf.MoveTowards(rates[axis], wanted[axis], Mathf.Deg2Rad * turnAcceleration * stepS);
    return rotation * rates;
  }
}

}  // namespace Sortie
