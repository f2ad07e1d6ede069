#include "pilot/families/rotor/limits.h"

namespace sortie::pilot::rotor {
namespace {

struct LimitsTuning {
  // A rotor's downwash is taken to be this, and this much more for the root of each metre across,
  // in m/s. Small rotors are lightly loaded.
  float least_downwash_mps = 3.5F;
  float downwash_per_root_m = 1.6F;
  // With no airspeed it descends at this share of that. At a half, the wake begins to catch it.
  float hover_descent_share = 0.3F;
  // Beyond the downwash, each m/s of airspeed allows this much more descent.
  float descent_per_airspeed = 0.35F;
  // The nose comes into the airflow between these airspeeds, in m/s, to within this. Higher asks
  // more of the pedals than a fin allows; lower turns it into every breeze.
  float free_below_mps = 9;
  float aligned_above_mps = 22;
  float least_sideslip = Radians(8);
};
constexpr LimitsTuning kLimits;

Vec3 Airflow(const Situation& situation) {
  return Flat(situation.motion().velocity - situation.scene.air.wind - situation.self.local_wind);
}

float Alignment(const Vec3& airflow) {
  return Ramp(airflow.norm(), kLimits.free_below_mps, kLimits.aligned_above_mps);
}

}  // namespace

Vec3 OutOfItsWake(const Situation& situation, Vec3 velocity) {
  const float across_m = 2 * situation.vehicle().hull.half_size_m.y();
  const float downwash_mps =
      kLimits.least_downwash_mps + kLimits.downwash_per_root_m * std::sqrt(across_m);
  // It may be about to slow down.
  const float airspeed_mps = std::min(
      Airflow(situation).norm(), Flat(velocity - situation.scene.WindAt(situation.self)).norm());
  const float most_mps = kLimits.hover_descent_share * downwash_mps +
                         kLimits.descent_per_airspeed * std::max(airspeed_mps - downwash_mps, 0.0F);
  velocity.z() = std::max(velocity.z(), situation.scene.air.wind.z() - most_mps);
  return velocity;
}

Vec3 WithTheAirflow(const Situation& situation, const Vec3& heading) {
  const Vec3 airflow = Airflow(situation);
  const float alignment = Alignment(airflow);
  if (alignment == 0) return heading;
  const Vec3 ahead = airflow.normalized();
  const float most = Mix(kPi, kLimits.least_sideslip, std::sqrt(alignment));
  return Turned(ahead, std::clamp(TurnTo(ahead, heading), -most, most));
}

float AirflowTurnRate(const Situation& situation) {
  const Vec3 airflow = Airflow(situation);
  const float alignment = Alignment(airflow);
  return alignment > 0
             ? alignment * airflow.cross(situation.self.acceleration).z() / airflow.squaredNorm()
             : 0;
}

}  // namespace sortie::pilot::rotor
