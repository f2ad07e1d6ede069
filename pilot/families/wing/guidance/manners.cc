#include "pilot/families/wing/guidance/manners.h"

namespace sortie::pilot::wing {
namespace {

struct MannersTuning {
  // The g limits of a transport and of a fighter, and the bank and the rate of roll of each on a
  // route. doctrine.proto states them.
  float transport_g = 3;
  float fighter_g = 7;
  float transport_bank_deg = 32;
  float fighter_bank_deg = 70;
  float transport_roll_dps = 10;
  float fighter_roll_dps = 45;
  // What each pulls to change its climb. More is felt by passengers; less is slow over a hill.
  float transport_pull_g = 0.3F;
  float fighter_pull_g = 1.2F;
  // In combat.
  float combat_bank = Radians(85);
  float combat_roll_rate = Radians(50);
  // The low bank gives way to the route's by this multiple of the low height. Nearer to 1, the bank
  // follows every bump in the ground.
  float aloft_heights = 1.4F;
  // It takes at least this long to roll to the low bank. Less overshoots it.
  float low_roll_s = 2;
  // It allows for this long of its descent. Less is still rolling out when it gets low.
  float descent_s = 4;
};
constexpr MannersTuning kManners;

}  // namespace

Manners Manners::Aloft(const Situation& situation) {
  if (situation.in_combat) return {kManners.combat_bank, kManners.combat_roll_rate, kFar};
  const v1::Airmanship& airmanship = situation.doctrine.airmanship();
  const float agility = Ramp(situation.vehicle().sheet.fixed_wing().max_g(), kManners.transport_g,
                             kManners.fighter_g);
  const float bank_deg =
      airmanship.has_route_bank_deg()
          ? airmanship.route_bank_deg()
          : std::lerp(kManners.transport_bank_deg, kManners.fighter_bank_deg, agility);
  const float roll_dps =
      airmanship.has_route_roll_dps()
          ? airmanship.route_roll_dps()
          : std::lerp(kManners.transport_roll_dps, kManners.fighter_roll_dps, agility);
  return {Radians(bank_deg), Radians(roll_dps),
          std::lerp(kManners.transport_pull_g, kManners.fighter_pull_g, agility)};
}

Manners Manners::Here(const Situation& situation) {
  Manners manners = Aloft(situation);
  const v1::Airmanship& airmanship = situation.doctrine.airmanship();
  const float low_m = airmanship.low_height_m();
  const float low_bank = Radians(airmanship.low_bank_deg());
  if (situation.in_combat || low_m == 0) return manners;
  const float aloft_m = kManners.aloft_heights * low_m;
  const float sinks_m = kManners.descent_s * std::max(-situation.motion().velocity.z(), 0.0F);
  const Position& here = situation.position();
  const float height_m =
      std::min(situation.level().Raycast(here, -Vec3::UnitZ(), aloft_m + sinks_m),
               static_cast<float>(here.z() - situation.self.floor_m()));
  const float aloft = manners.aloft = Ramp(height_m - sinks_m, low_m, aloft_m);
  manners.bank = std::lerp(std::min(low_bank, manners.bank), manners.bank, aloft);
  manners.roll_rate = std::lerp(std::min(low_bank / kManners.low_roll_s, manners.roll_rate),
                                manners.roll_rate, aloft);
  return manners;
}

}  // namespace sortie::pilot::wing
