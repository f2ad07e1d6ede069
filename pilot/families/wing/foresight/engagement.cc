#include "pilot/families/wing/foresight/engagement.h"

namespace sortie::pilot::wing {
namespace {

struct EngagementTuning {
  // Longer steps cost less, and step over shots.
  float step_s = 0.25F;
  // Half of the rounds hit when the guns are this far off the lead, and more by this share of the
  // range. These are fitted to the hits of simulated duels. Wider, and it fears shots that would
  // miss.
  float half_hit_m = 4.5F;
  float half_hit_share = 0.0035F;
  // Of the reach: shots fade out between these. Nearer, and it is surprised by a long shot.
  float far_shot = 0.9F;
  float furthest_shot = 1.05F;
  // Either dodges a pass within this distance.
  float dodged_m = 30;
  // All of an aircraft's health is worth this before the kill, so that a hit always counts.
  float health_worth = 0.1F;
  // A change in the target's pull is seen this late. Less makes too little of a jink.
  float seeing_s = 0.1F;
  // A pass within this distance costs so much, since avoidance will overrule the plan.
  float close_pass_m = 70;
  float close_pass_cost = 0.02F;
  // So does each second under the stall speed, at this rate.
  float stall_cost_per_s = 0.02F;
};
constexpr EngagementTuning kEngagement;

// Where the two will be nearest, if both fly straight on.
struct Pass {
  Pass(const WideVec3& apart, const WideVec3& drift)
      : in_s(Max(-apart.Dot(drift) / Max(drift.Dot(drift), 1), 0)),
        miss(apart + drift * in_s),
        distance_m(miss.Norm()) {}

  Wide in_s;
  WideVec3 miss;  // To the enemy.
  Wide distance_m;
};

// Avoidance overrules a plan that would pass too near, with a pull or a push. `side` is 1 for the
// pilot and -1 for the enemy.
void Dodge(const Fighters& one, const Performance& can, const Pass& pass, float side,
           Fighters::Demand& demand) {
  const Mask dodges =
      (pass.distance_m < kEngagement.dodged_m) & (pass.in_s < can.dodge_s) & (pass.in_s > 0);
  if (Bits(dodges) == 0) return;
  demand.load =
      dodges ? (side * pass.miss.Dot(one.top) < 0 ? one.MostLoad(can) : Wide{}) : demand.load;
  demand.lift = Choose(dodges, one.top * 2.0F, demand.lift);
}

// In kills a second.
Wide Hits(const Fighters& shooter, const View& view, const Fighters& target,
          const Performance& can) {
  const WideVec3 off = shooter.Nose(can.envelope) - view.lead;
  const Wide time_s = view.flight_s;
  const Wide jinked_m = kG * target.load * target.roll_rate * time_s * time_s *
                        (time_s / 6 + kEngagement.seeing_s / 2);
  const Wide miss =
      Sqrt(off.Dot(off) * Square(Max(view.range_m, kEngagement.dodged_m)) + Square(jinked_m)) /
      (can.wider_hit_m + kEngagement.half_hit_m + kEngagement.half_hit_share * view.range_m);
  return can.kills_per_s / (1 + miss * miss * miss) *
         Ramp(time_s * can.round_mps, kEngagement.furthest_shot * can.reach_m,
              kEngagement.far_shot * can.reach_m);
}

}  // namespace

Engagements Engagements::Spread(size_t lane) const {
  return {own.Spread(lane), enemy.Spread(lane), All(gained[lane]), All(open[lane])};
}

void Engagements::Fly(const Steerings& own_way, const Steerings& enemy_way, const Matchup& matchup,
                      float seconds) {
  const int steps = std::max(static_cast<int>(std::lround(seconds / kEngagement.step_s)), 1);
  const float dt_s = seconds / static_cast<float>(steps);
  const float gravity_mps2 = matchup.gravity_mps2;
  const float stall_mps = matchup.own.envelope.stall_mps();
  for (int step = 0; step < steps; ++step) {
    const View own_view = own.See(enemy, matchup.own, gravity_mps2);
    const View enemy_view = enemy.See(own, matchup.enemy, gravity_mps2);
    const Pass pass(enemy.position - own.position, enemy.velocity() - own.velocity());
    const Wide dealt = Hits(own, own_view, enemy, matchup.own) * dt_s;
    const Wide taken = Hits(enemy, enemy_view, own, matchup.enemy) * dt_s;
    enemy.health -= dealt;
    own.health -= taken;
    const Wide outcome = own.health <= 0 ? All(-kLossCost) : enemy.health <= 0 ? All(1) : Wide{};
    const Wide close_pass = Ramp(pass.distance_m, kEngagement.close_pass_m, 0) *
                            Ramp(pass.in_s, 1.5F * dt_s, 0.5F * dt_s);
    gained += open * (outcome + kEngagement.health_worth * (dealt - taken) -
                      kEngagement.close_pass_cost * close_pass -
                      kEngagement.stall_cost_per_s * dt_s *
                          Ramp(own.speed_mps, 1.1F * stall_mps, 0.8F * stall_mps));
    open = outcome == 0 ? open * (1 - dt_s / kPatienceS) : Wide{};

    auto own_demand = own.Steer(own_way, own_view, enemy, matchup.own, gravity_mps2, dt_s);
    auto its_demand = enemy.Steer(enemy_way, enemy_view, own, matchup.enemy, gravity_mps2, dt_s);
    Dodge(own, matchup.own, pass, 1, own_demand);
    Dodge(enemy, matchup.enemy, pass, -1, its_demand);
    enemy.Fly(its_demand, matchup.enemy, gravity_mps2, dt_s);
    own.Fly(own_demand, matchup.own, gravity_mps2, dt_s);
  }
}

}  // namespace sortie::pilot::wing
