#include "pilot/families/thruster/avoidance/missile_danger.h"

#include "pilot/core/explain.h"
#include "pilot/families/thruster/avoidance/ship_danger.h"

namespace sortie::pilot::thruster {
namespace {

struct MissileDangerTuning {
  // For a direct hit, and the most for all missiles together, in hits. Higher than a crash costs,
  // it dodges into a wall; lower than the regret of a break, it flies on.
  float hit_cost = 1.5F;
  float most_hits = 1.5F;
  // The miss that it wants beyond the fuze, in its own radii, or in m for each m/s² of cornering if
  // that is less. Less leaves no room for error; more evades missiles that would miss.
  float wanted_gap = 3;
  // Added to the times by which later missiles are discounted. Less heeds only the soonest.
  float discount_s = 0.5F;

  // A missile is simulated for this multiple of its time to go, and a little more, since a ship
  // that turns away makes the flight longer. Shorter counts a chase that would fail as a hit.
  float flight_factor = 1.6F;
  float flight_extra_s = 0.1F;
  // Fewer steps save CPU, and misjudge the missile's last turn.
  int steps = 30;
  // The first leg of the ship's track is the horizon over this. Lower blurs the start of a break.
  float first_leg_divisor = 16;

  // Half angles of the arcs towards a missile and away from it. Narrower proposes courses that it
  // follows with ease; at a right angle, no gap is left.
  float towards_arc_rad = Radians(75);
  float away_arc_rad = Radians(80);
  // Of those, for all but the soonest. Near 1, two missiles leave no gap at all.
  float later_arc_share = 0.3F;
};
constexpr MissileDangerTuning kMissileDanger;

}  // namespace

MissileDanger::MissileDanger(const Situation& situation)
    : situation_(situation), incoming_(situation) {
  const float within_s = situation.doctrine.dodging().evade_missiles_s();
  near_ = {incoming_.begin(),
           std::ranges::find_if(incoming_, [&](const Incoming::Missile& missile) {
             return missile.in_s >= within_s;
           })};
}

float MissileDanger::WantedGap() const {
  return kMissileDanger.wanted_gap *
         std::min(situation_.vehicle().radius_m, situation_.agility.cornering_mps2);
}

Track MissileDanger::TrackFor(const Vec3& velocity, const Attitude& attitude) const {
  const float horizon_s =
      kMissileDanger.flight_factor * near_.back().in_s + kMissileDanger.flight_extra_s;
  const Move move{velocity, attitude};
  return Tracks(situation_, {&move, 1},
                Track::TimesFor(horizon_s / kMissileDanger.first_leg_divisor, horizon_s))
      .At(0);
}

MissileDanger::Pass MissileDanger::PassOf(const Incoming::Missile& missile,
                                          const Track& track) const {
  const v1::Missile& sheet = missile.ship->vehicle->sheet.missile();
  const float dt_s = (kMissileDanger.flight_factor * missile.in_s + kMissileDanger.flight_extra_s) /
                     kMissileDanger.steps;
  Vec3 position = missile.position;
  Vec3 velocity = missile.ship->motion.velocity;
  const float speed_mps = velocity.norm();
  const float most_mps2 = missile.homing ? Radians(sheet.turn_rate_dps()) * speed_mps : 0;
  Vec3 line = -position;
  Pass pass{kFar, 0, position};
  for (int step = 0; step < kMissileDanger.steps; ++step) {
    const float time_s = static_cast<float>(step) * dt_s;
    const Vec3 turn =
        line.cross(track.VelocityAt(time_s) - velocity) / std::max(line.squaredNorm(), 1e-3F);
    const Vec3 next =
        (velocity + Limited(sheet.navigation_gain() * turn.cross(velocity), most_mps2) * dt_s)
            .normalized() *
        speed_mps;
    position += (velocity + next) * (dt_s / 2);
    velocity = next;
    const Vec3 span = track.PointAt(time_s + dt_s) - position - line;
    const float share = NearestShare(line, span);
    pass = {(line + span * share).norm(), time_s + share * dt_s, position};
    if (share < 1) break;
    line += span;
    // One that is still chasing at the end has not been shaken off.
    if (step + 1 == kMissileDanger.steps && missile.homing) pass.gap_m = 0;
  }
  pass.gap_m -= sheet.fuze_m() + situation_.vehicle().radius_m;
  return pass;
}

float MissileDanger::Judge(const Vec3& velocity, const Attitude& attitude) const {
  const Track track = TrackFor(velocity, attitude);
  float cost = 0;
  for (const Incoming::Missile& missile : near_) {
    const float reach_m =
        missile.ship->vehicle->sheet.missile().fuze_m() + situation_.vehicle().radius_m;
    const float lack = (WantedGap() - PassOf(missile, track).gap_m) / (WantedGap() + reach_m);
    // There will be time for the later ones afterwards.
    cost += kMissileDanger.hit_cost * std::max(lack, 0.0F) *
            (near_[0].in_s + kMissileDanger.discount_s) /
            (missile.in_s + kMissileDanger.discount_s);
  }
  return std::min(cost, kMissileDanger.most_hits * kMissileDanger.hit_cost);
}

void MissileDanger::AddArcs(bool triggered, Arcs& arcs) const {
  for (const Incoming::Missile& missile : near_) {
    const Vec3 towards = UnitOr(situation_.Confined(missile.position), situation_.LevelHeading());
    const size_t first = arcs.all().size();
    const float share = &missile == near_.data() ? 1 : kMissileDanger.later_arc_share;
    arcs.Add({towards, share * kMissileDanger.towards_arc_rad});
    arcs.Add({-towards, share * kMissileDanger.away_arc_rad});
    if (situation_.why != nullptr)
      ExplainArcs(arcs, first, *missile.ship, triggered, *situation_.why);
  }
}

void MissileDanger::Explain(const Vec3& velocity, const Attitude& attitude) const {
  for (const Incoming::Missile& missile : near_) {
    const Pass pass = PassOf(missile, TrackFor(velocity, attitude));
    v1::Danger& danger = *situation_.why->add_dangers();
    danger.set_kind("missile");
    danger.set_ship_id(missile.ship->id);
    Write(Moved(situation_.position(), pass.position), danger.mutable_position());
    danger.set_gap_m(pass.gap_m);
    danger.set_in_s(situation_.forecast.ahead_s + pass.in_s);
    danger.set_severity(std::clamp(1 - pass.gap_m / WantedGap(), 0.0F, 1.0F));
  }
}

}  // namespace sortie::pilot::thruster
