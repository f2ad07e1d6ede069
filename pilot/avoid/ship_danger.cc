#include "pilot/avoid/ship_danger.h"

#include "pilot/explain.h"

namespace sortie::pilot {
namespace {

constexpr float kCollisionCost = 4;
// What happens sooner than this share of the horizon cannot be helped, and would hide which
// candidate parts two ships that are already too close.
constexpr float kTooSoonShare = 0.1F;
constexpr float kAccelerationLastsS = 0.5F;

// An ally's pilot says where it is going. Any other ship is only taken to go on as it is.
VelocityChange ExpectedChange(const Ship& ship, const Ship& self) {
  if (ship.team == self.team && ship.plan) return *ship.plan;
  return {ship.acceleration * kAccelerationLastsS, kAccelerationLastsS};
}

// More room for a ship that is manoeuvring and does not say how.
float WantedGap(const Ship& ship, const Ship& self, float clearance_m) {
  if (ship.team == self.team && ship.plan) return clearance_m;
  return clearance_m +
         std::min(clearance_m, ship.acceleration.norm() * Square(kAccelerationLastsS));
}

}  // namespace

ShipDanger::ShipDanger(const Situation& situation, float horizon_s)
    : situation_(situation),
      horizon_s_(horizon_s),
      clearance_m_(2 * situation.vehicle().frontal_radius_m *
                   situation.doctrine.flying().ship_clearance()),
      world_from_body_(situation.motion().world_from_body.toRotationMatrix()) {
  const Vehicle& vehicle = situation.vehicle();
  const Vec3& velocity = situation.motion().velocity;
  const float reach_m = vehicle.radius_m + clearance_m_;
  const ShipIndex::Query query{.asker = &situation.self,
                               .from = situation.position(),
                               .span = velocity * (horizon_s / 2),
                               .within_m = reach_m + 1.5F * vehicle.top_speed_mps * horizon_s,
                               .count = ShipIndex::kMaxFound};
  for (const ShipHandle handle : situation.scene.index.Nearest(query)) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship == nullptr) continue;
    const Vec3 closing = velocity - ship->motion.velocity;
    // Each of a pair sees the other a little to its left, and the lower id sees it a little below,
    // so that both dodge the same way even from a perfectly symmetric start.
    const Vec3 nudge = (RightOf(closing) * (closing.isZero() ? 0.0F : -1.0F) +
                        Vec3::UnitZ() * (situation.self.id < ship->id ? -0.5F : 0.5F)) *
                       (0.05F * clearance_m_);
    const Vec3 position = Between(situation.position(), situation.PositionOf(*ship)) + nudge;
    const float share = NearestShare(position, -closing * horizon_s);
    const float miss_m =
        (position - closing * (horizon_s * share)).norm() - ship->vehicle->radius_m;
    neighbours_[count_++] = {ship,
                             position,
                             ExpectedChange(*ship, situation.self),
                             WantedGap(*ship, situation.self, clearance_m_),
                             ship->motion.world_from_body.toRotationMatrix(),
                             -(miss_m + 0.3F * position.norm())};
  }
  std::sort(neighbours_.begin(), neighbours_.begin() + static_cast<ptrdiff_t>(count_),
            [](const Neighbour& a, const Neighbour& b) { return a.threat > b.threat; });
  count_ = std::min(count_, kMaxNeighbours);
}

ShipDanger::Track ShipDanger::TrackFor(const Vec3& velocity) const {
  const Vec3& start = situation_.forecast.settled_velocity;
  const VelocityChange change = situation_.agility.ChangeBy(velocity - start, world_from_body_);
  const float first_s = kTooSoonShare * horizon_s_;
  const float changed_s = std::clamp(change.takes_s, 2 * first_s, 0.7F * horizon_s_);
  Track track{{first_s, (first_s + changed_s) / 2, changed_s, horizon_s_}, {}};
  for (size_t i = 0; i < track.times_s.size(); ++i) {
    track.points[i] = start * track.times_s[i] + change.DriftAfter(track.times_s[i]);
  }
  return track;
}

ShipDanger::Pass ShipDanger::PassOn(const Track& track, size_t leg, const Neighbour& neighbour,
                                    float enough_m) const {
  const Ship& ship = *neighbour.ship;
  const auto apart_at = [&](size_t i) -> Vec3 {
    return track.points[i] - neighbour.position - ship.motion.velocity * track.times_s[i] -
           neighbour.change.DriftAfter(track.times_s[i]);
  };
  const Vec3 start = apart_at(leg);
  const Vec3 span = apart_at(leg + 1) - start;
  const float share = NearestShare(start, span);
  const Vec3 apart = start + span * share;
  Pass pass{apart.norm() - situation_.vehicle().radius_m - ship.vehicle->radius_m,
            std::lerp(track.times_s[leg], track.times_s[leg + 1], share),
            UnitOr(apart, Vec3::UnitZ())};
  if (pass.gap_m >= enough_m) return pass;

  // Any direction gives a gap that the hulls keep at least. These are the likeliest to be widest.
  const Vec3 along = UnitOr(span, Vec3::Zero());
  const auto try_direction = [&](const Vec3& axis) {
    Vec3 away = axis.dot(apart) < 0 ? Vec3(-axis) : axis;
    if (share < 1 && (share > 0 || away.dot(along) < 0))
      away = UnitOr(Across(away, along), pass.away);
    const float gap_m =
        std::min(away.dot(start), away.dot(start + span)) -
        (world_from_body_.transpose() * away).cwiseAbs().dot(situation_.vehicle().half_size_m) -
        (neighbour.world_from_body.transpose() * away).cwiseAbs().dot(ship.vehicle->half_size_m);
    if (gap_m > pass.gap_m) pass = {gap_m, pass.in_s, away};
  };
  try_direction(pass.away);
  for (int axis = 0; axis < 3; ++axis) try_direction(neighbour.world_from_body.col(axis));
  return pass;
}

ShipDanger::Verdict ShipDanger::Judge(const Vec3& velocity) const {
  Verdict verdict;
  if (count_ == 0) return verdict;
  const Track track = TrackFor(velocity);
  float worst_cost = 0;
  for (size_t i = 0; i < count_; ++i) {
    for (size_t leg = 0; leg < kLegs; ++leg) {
      const float wanted_m = neighbours_[i].wanted_gap_m;
      const Pass pass = PassOn(track, leg, neighbours_[i], wanted_m);
      const float lack = (wanted_m - pass.gap_m) / clearance_m_;
      if (lack <= 0) continue;
      const float cost =
          kCollisionCost * (lack < 1 ? Square(lack) : lack) * Square(1.1F - pass.in_s / horizon_s_);
      verdict.cost += cost;
      if (cost <= worst_cost) continue;
      worst_cost = cost;
      verdict.dodge =
          pass.away * (1.5F * lack * clearance_m_ / std::max(pass.in_s, horizon_s_ / 4));
    }
  }
  return verdict;
}

void ShipDanger::Explain(const Vec3& velocity) const {
  constexpr float kWatchedGaps = 3;
  const Track track = TrackFor(velocity);
  for (size_t i = 0; i < count_; ++i) {
    const Ship& ship = *neighbours_[i].ship;
    Pass pass{kFar, 0, Vec3::Zero()};
    for (size_t leg = 0; leg < kLegs; ++leg) {
      pass = std::ranges::min(pass, PassOn(track, leg, neighbours_[i], kWatchedGaps * clearance_m_),
                              {}, &Pass::gap_m);
    }
    if (pass.gap_m > kWatchedGaps * clearance_m_) continue;
    v1::Danger& danger = *situation_.why->add_dangers();
    danger.set_kind("ship");
    danger.set_ship_id(ship.id);
    Write(Moved(situation_.PositionOf(ship), ship.motion.velocity * pass.in_s),
          danger.mutable_position());
    danger.set_gap_m(pass.gap_m);
    danger.set_in_s(situation_.forecast.ahead_s + pass.in_s);
    danger.set_severity(std::clamp(1 - pass.gap_m / neighbours_[i].wanted_gap_m, 0.0F, 1.0F));
  }
}

}  // namespace sortie::pilot
