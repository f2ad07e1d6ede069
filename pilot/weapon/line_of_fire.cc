#include "pilot/weapon/line_of_fire.h"

#include "pilot/sense/sight.h"

namespace sortie::pilot {
namespace {

struct LineOfFireTuning {
  // A round must miss a bystander by this multiple of its radius. Less hits allies; more holds fire
  // in a formation.
  float clearance_radii = 1.25F;
  // Bystanders are watched within the range over this of the line. Higher, and one can fly into it
  // between two decisions.
  float watch_divisor = 3;
  // Of that distance, that the fastest ship may have closed before the next look. More hits allies.
  float kept_share = 0.7F;
  // Over the distance within which it last found all that it watches. It changes only the cost.
  float crowd_margin = 1.3F;
};
constexpr LineOfFireTuning kLineOfFire;

}  // namespace

void Bystanders::Gather(const Situation& situation, const Position& target, float range_m) {
  const Vec3 line = UnitOr(Between(situation.position(), target), Vec3::UnitX()) * range_m;
  const float watched_m = range_m / kLineOfFire.watch_divisor;
  // In the background, a list with room to spare stands until another ship could be getting near.
  const float moved_m = (line - line_).norm() +
                        situation.Since(gathered_at_s_) * 2 * situation.scene.index.top_speed_mps();
  if (situation.clock.is_background && !near_.back() &&
      moved_m < kLineOfFire.kept_share * watched_m)
    return;
  gathered_at_s_ = situation.now_s();
  line_ = line;
  const auto nearest = [&](float within_m) {
    return situation.scene.index.Nearest({.asker = &situation.self,
                                          .from = situation.position(),
                                          .span = line,
                                          .within_m = within_m,
                                          .side = ShipIndex::Side::kNotEnemies,
                                          .count = kWatched});
  };
  // In a crowd, a narrower search finds the same ships sooner.
  const float likely_m = std::min(watched_m, kLineOfFire.crowd_margin * filled_within_m_);
  ShipIndex::Found found = nearest(likely_m);
  if (found.size < kWatched && likely_m < watched_m) found = nearest(watched_m);
  filled_within_m_ = found.size == kWatched ? found.distances_m[kWatched - 1] : kFar;
  near_ = {};
  std::ranges::copy(found, near_.begin());
}

const char* Bystanders::Objection(const Situation& situation, const Round& round,
                                  const Ship& target) const {
  for (const ShipHandle handle : near_) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship == nullptr || handle == target.handle || situation.self.IsJoinedTo(*ship)) continue;
    const Vec3 start = Between(situation.PositionOf(*ship), round.muzzle);
    const Vec3 velocity = round.velocity - ship->motion.velocity;
    if (situation.self.SeesShapeOf(*ship)) {
      // Walls up to the target have been looked for.
      if (ship->vehicle->is_ship() &&
          !situation.scene.level.Sees(round.muzzle, Moved(round.muzzle, velocity * round.life_s),
                                      Sieve::Only(ship->hull_body)))
        return "a ship that is no enemy is near the line of fire";
      continue;
    }
    if (!ship->vehicle->is_ship()) {
      if (Grazes(*ship, start, velocity * round.flight_s, 0))
        return "an obstacle is in the line of fire";
      continue;
    }
    const Vec3 span = velocity * round.life_s;
    const float share = NearestShare(start, span);
    // It may change course, or turn, while the round is on its way.
    const float swerve_m = 0.5F * ship->acceleration.norm() * Square(share * round.life_s);
    const bool endangered =
        situation.vehicle().IsDwarfedBy(*ship->vehicle)
            ? Grazes(*ship, start, span, swerve_m + situation.vehicle().radius_m / 2)
            : share > 0 && (start + span * share).norm() <
                               kLineOfFire.clearance_radii * ship->vehicle->radius_m + swerve_m;
    if (endangered) return "a ship that is no enemy is near the line of fire";
  }
  return nullptr;
}

}  // namespace sortie::pilot
