#include "hosts/jsbsim/guns.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {

double NearestApproach(const btVector3& from, const btVector3& to) {
  const btVector3 path = to - from;
  if (path.fuzzyZero()) return from.length();
  return (from + path * std::clamp(-from.dot(path) / path.length2(), 0.0, 1.0)).length();
}

std::string Guns::Sheet() {
  return absl::StrCat("weapons { gun { muzzle_speed_mps: ", kMuzzleSpeedMps, " range_m: ", kRangeM,
                      " inherits_velocity: true feels_gravity: true } }");
}

const Guns::Round& Guns::Fire(ShipId shooter, const Reading& reading) {
  const btVector3 muzzle = quatRotate(reading.world_from_body, {kMuzzleSpeedMps, 0, 0});
  rounds_.push_back(
      {shooter, reading.position, reading.velocity + muzzle, kRangeM / kMuzzleSpeedMps});
  return rounds_.back();
}

std::vector<Guns::Hit> Guns::Advance(std::span<const Target> targets) {
  std::vector<Hit> hits;
  for (Round& round : rounds_) {
    const double flown_s = std::min(kTickS, round.left_s);
    const btVector3 fall(0, 0, -kGravityMps2 * flown_s);
    const btVector3 from = round.position;
    round.position += (round.velocity + fall / 2) * flown_s;
    round.velocity += fall;
    round.left_s -= flown_s;
    for (const Target& target : targets) {
      const btVector3 target_then = target.from.lerp(target.to, flown_s / kTickS);
      if (target.id == round.shooter ||
          NearestApproach(from - target.from, round.position - target_then) > kTargetRadiusM) {
        continue;
      }
      hits.push_back({target.id, round.shooter});
      round.left_s = 0;
      break;
    }
  }
  std::erase_if(rounds_,
                [](const Round& round) { return round.left_s <= 0 || round.position.z() < 0; });
  return hits;
}

}  // namespace sortie::jsbsim
