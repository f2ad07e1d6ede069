#include "pilot/sense/ring.h"

namespace sortie::pilot {
namespace {

struct RingTuning {
  // The nearest ships that are counted. The cost grows with the cube; with fewer, the way out may
  // lead at an enemy.
  size_t most_counted = 12;
  // Between looks in the background. Longer, and it breaks out through a gap that has closed.
  float background_every_s = 0.9F;
};
constexpr RingTuning kRing;

Ring FindRing(const Situation& situation) {
  std::array<Vec3, kRing.most_counted> enemies;
  size_t count = 0;
  size_t allies = 1;
  for (const ShipHandle handle : situation.scene.index.Nearest({.asker = &situation.self,
                                 .from = situation.position(),
                                 .within_m = situation.vehicle().weapon_range_m,
                                 .count = kRing.most_counted})) {
    const Ship* ship = situation.Known(handle);
    if (ship == nullptr) continue;
    if (situation.scene.AreAllies(*ship, situation.self)) ++allies;
    if (ship->remembered || !situation.scene.AreEnemies(*ship, situation.self) ||
        !situation.HasLine(situation.position(), ship->motion.position))
      continue;
    enemies[count++] = UnitOr(
        situation.Confined(Between(situation.position(), ship->motion.position)), Vec3::Zero());
  }
  if (count < 2) return {};

  // The way out lies opposite to the middle of two enemies, or between them.
  Ring ring{.outnumbered = count > allies};
  float least_cosine = kFar;
  const auto offer = [&](const Vec3& direction) {
    float cosine = -1;
    for (size_t i = 0; i < count; ++i) cosine = std::max(cosine, direction.dot(enemies[i]));
    if (cosine >= least_cosine) return;
    least_cosine = cosine;
    ring.way_out = direction;
  };
  for (size_t i = 1; i < count; ++i) {
    for (size_t j = 0; j < i; ++j) {
      const Vec3 middle = UnitOr(enemies[i] + enemies[j], situation.RightOf(enemies[i]));
      offer(-middle);
      offer(middle);
    }
  }
  ring.spread = 2 * (kPi - std::acos(std::clamp(least_cosine, -1.0F, 1.0F)));
  return ring;
}

}  // namespace

const Ring& RingWatch::LookRound(const Situation& situation) {
  if (!situation.clock.is_background || situation.Since(looked_at_s_) > kRing.background_every_s) {
    looked_at_s_ = situation.now_s();
    ring_ = FindRing(situation);
  }
  return ring_;
}

}  // namespace sortie::pilot
