#include "hosts/arena/ground_forces.h"

#include <cmath>

#include "hosts/arena/simulation.h"

namespace sortie::arena {
namespace {

constexpr double kWatchRanges = 1.4;
// A crew changes to another aircraft once that is this much nearer.
constexpr double kLoyalty = 0.7;
constexpr double kJudgeVelocityS = 0.5;
constexpr double kErrorWandersS = 0.3;
constexpr double kOpenFireAfterS = 1.5;
constexpr double kBurstS = 2;
constexpr double kPauseS = 1.5;
constexpr double kLaidWithinDeg = 3;
constexpr double kHighestStepM = 5;

void Stand(Craft& vehicle, const Ground& ground, const btVector3& direction) {
  vehicle.pose = btTransform(btQuaternion({0, 0, 1}, std::atan2(direction.y(), direction.x())),
                             ground.point + btVector3(0, 0, vehicle.spec.size_m.z() / 2));
}

// From the gun to where it must point, if the target keeps this velocity.
btVector3 Lead(const WeaponSpec& weapon, const btVector3& line, const btVector3& velocity) {
  btVector3 lead = line;
  for (int i = 0; i < 4; ++i) {
    const double flight_s = lead.length() / weapon.round_mps;
    lead = line + velocity * flight_s;
    if (weapon.falls) lead.setZ(lead.z() + kGravityMps2 * flight_s * flight_s / 2);
  }
  return lead;
}

}  // namespace

Craft SurfaceVehicle(ShipId id, uint32_t team, const ShipSpec& spec, const Route& route,
                     const Stage& stage) {
  Craft vehicle{.id = id, .team = team, .spec = spec, .route = route};
  const Route::Place place = route.Here();
  Stand(vehicle, stage.GroundAt(place.position), place.direction);
  if (Route ahead = route; ahead.Drive(kLongestAirStepS))
    vehicle.velocity = place.direction * route.speed_mps;
  return vehicle;
}

void GroundForces::Drive(Craft& vehicle, double dt_s) const {
  vehicle.velocity.setZero();
  if (!vehicle.route.Drive(dt_s)) return;
  const btVector3 before = vehicle.position();
  const auto [position, direction] = vehicle.route.Here();
  const auto near =
      stage_.GroundUnder({position.x(), position.y(), before.z() + kHighestStepM}, 1000);
  Stand(vehicle, near ? *near : stage_.GroundAt(position), direction);
  vehicle.velocity = (vehicle.position() - before) / dt_s;
}

const Craft* GroundForces::PickTarget(const Craft& gun, const Crew& crew) const {
  const Craft* nearest = nullptr;
  double least_m = gun.spec.weapons[0].range_m * kWatchRanges;
  for (const auto& [id, craft] : crafts_) {
    if (!craft.spec.airframe || craft.health <= 0 || craft.abandoned) continue;
    if (craft.team == gun.team || craft.team == 0 || gun.team == 0) continue;
    const double distance_m =
        craft.position().distance(gun.position()) * (id == crew.target ? kLoyalty : 1);
    if (distance_m >= least_m) continue;
    least_m = distance_m;
    nearest = &craft;
  }
  return nearest;
}

void GroundForces::Serve(Craft& gun, Crew& crew, double dt_s) {
  gun.controls.fire = 0;
  const Craft* target = PickTarget(gun, crew);
  if (target == nullptr) return crew.target.reset();
  if (crew.target != target->id)
    crew = {target->id, target->velocity, 0, dice_.Normal(), dice_.Normal()};
  crew.tracked_s += dt_s;
  crew.judged_velocity =
      target->velocity.lerp(crew.judged_velocity, std::exp(-dt_s / kJudgeVelocityS));
  const double kept = std::exp(-dt_s / kErrorWandersS);
  for (double* error : {&crew.error_right, &crew.error_up})
    *error = *error * kept + dice_.Normal() * std::sqrt(1 - kept * kept);

  const WeaponSpec& weapon = gun.spec.weapons[0];
  const btVector3 lead = Lead(weapon, target->position() - gun.position(), crew.judged_velocity);
  const btVector3 right = lead.cross({0, 0, 1}).safeNormalize();
  const btVector3 error =
      right * (crew.error_right * lead.length()) + right.cross(lead) * crew.error_up;
  const btVector3 aim =
      (lead + error * btRadians(gun.spec.surface->aim_error_deg)) * gun.pose.getBasis();
  gun.weapons[0].aim = Aim{.yaw_deg = static_cast<float>(btDegrees(std::atan2(-aim.y(), aim.x()))),
                           .pitch_deg = static_cast<float>(
                               btDegrees(std::atan2(aim.z(), std::hypot(aim.x(), aim.y()))))};

  const double firing_s = crew.tracked_s - kOpenFireAfterS;
  const bool is_laid = gun.LineOf(0).dot(lead) > lead.length() * btCos(btRadians(kLaidWithinDeg));
  if (is_laid && lead.length() <= weapon.range_m && firing_s >= 0 &&
      std::fmod(firing_s, kBurstS + kPauseS) < kBurstS) {
    gun.controls.fire = 1;
  }
}

void GroundForces::Advance(double dt_s) {
  for (auto& [id, craft] : crafts_) {
    if (!craft.spec.surface || craft.health <= 0) continue;
    Drive(craft, dt_s);
    if (!craft.weapons.empty()) Serve(craft, crews_[id], dt_s);
  }
}

}  // namespace sortie::arena
