#include "hosts/arena/damage.h"

#include <LinearMath/btAabbUtil2.h>

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

// The share of a move, in a ship's axes, at which a point enters its hull.
std::optional<double> Enters(const ShipSpec& spec, const btVector3& from, const btVector3& to) {
  if (spec.hit_radius_m) return EntersSphere(*spec.hit_radius_m, from, to - from);
  if (spec.DistanceTo(from) <= 0) return 0;
  if (!spec.blocks.empty()) {
    double first = 1;
    btVector3 face;
    for (const Box& block : spec.blocks) btRayAabb(from, to, block.low, block.high, first, face);
    return first < 1 ? std::optional(first) : std::nullopt;
  }
  const btVector3 half = spec.size_m / 2;
  double share = 1;
  btVector3 normal;
  if (TestPointAgainstAabb2(-half, half, from)) {
    share = 0;
  } else if (!btRayAabb(from, to, -half, half, share, normal)) {
    return std::nullopt;
  }
  if (!spec.disc) return share;
  const btVector3 start(from.x(), from.y(), 0);
  const btVector3 move(to.x() - from.x(), to.y() - from.y(), 0);
  const double outside = start.length2() - half.x() * half.x();
  if (outside > 0) {
    const double discriminant = std::pow(start.dot(move), 2) - move.length2() * outside;
    if (discriminant <= 0 || start.dot(move) >= 0) return std::nullopt;
    share = std::max(share, (-start.dot(move) - std::sqrt(discriminant)) / move.length2());
  }
  const bool inside = share <= 1 && spec.DistanceTo(from.lerp(to, share)) < 1e-6;
  return inside ? std::optional(share) : std::nullopt;
}

}  // namespace

std::optional<double> EntersSphere(double radius_m, const btVector3& from, const btVector3& move) {
  const double outside = from.length2() - radius_m * radius_m;
  if (outside <= 0) return 0;
  const double closing = -from.dot(move);
  const double discriminant = closing * closing - move.length2() * outside;
  if (closing <= 0 || discriminant < 0) return std::nullopt;
  const double share = outside / (closing + std::sqrt(discriminant));
  return share <= 1 ? std::optional(share) : std::nullopt;
}

Craft* FirstStruck(std::map<ShipId, Craft>& crafts, ShipId shooter, const btVector3& from,
                   const btVector3& move, double dt_s, double& share) {
  Craft* struck = nullptr;
  for (auto& [id, craft] : crafts) {
    const btVector3 start = from + craft.velocity * dt_s;  // As seen from the moving hull.
    const double reach_m =
        craft.spec.size_m.length() + move.length() + craft.velocity.length() * dt_s;
    if (id == shooter || (craft.spec.is_part && craft.parent == shooter) || craft.health <= 0 ||
        start.distance(craft.position()) > reach_m)
      continue;
    const auto enters =
        Enters(craft.spec, craft.pose.invXform(start), craft.pose.invXform(from + move));
    if (!enters || *enters >= share) continue;
    share = *enters;
    struck = &craft;
  }
  return struck;
}

void Damage(Craft& craft, double damage, ShipId shooter, uint32_t team, Happenings& happenings) {
  const bool was_undamaged = craft.health == 1;
  const double left = craft.health - damage * (100 / craft.spec.hit_points);
  craft.health = left < 1e-9 ? 0 : left;
  happenings.hits.push_back({craft.id, shooter, craft.team == team, craft.health == 0});
  if (craft.health > 0) return;
  using Cause = Happenings::Loss::Cause;
  happenings.losses.push_back(
      {craft.id, craft.team == team ? Cause::kFriendlyFire : Cause::kEnemyFire, was_undamaged});
}

}  // namespace sortie::arena
