#include "pilot/airfield/roll_out.h"

namespace sortie::pilot {
namespace {

struct RollOutTuning {
  // It touches at this multiple of the stall speed, this long past the threshold. Less of either
  // accepts a runway that it overruns.
  float touch_speed = 1.12F;
  float touch_after_s = 4.5F;
  // The hardest that it counts on slowing: with brakes, with brakes that could tip it on its nose,
  // and with none. Harder overruns; softer refuses runways that would do.
  float braking_mps2 = 3.3F;
  float tail_wheel_mps2 = 2.4F;
  float no_brakes_mps2 = 1.8F;
  // A slope or a headwind is taken to leave this share of the braking and of the speed. Near 0,
  // either settles the matter alone.
  float least_share = 0.4F;
  // It plans for a turning that needs no more than this share of that. More misses it.
  float exit_share = 0.75F;
  // It must touch by where it can still stop, but within these shares of the runway. A lower first
  // never lands on a short one; a higher second leaves no room to go round.
  float least_touch_share = 0.35F;
  float most_touch_share = 0.6F;
  // A junction this near to the centre line is on the runway. It must exceed kTaxiwayJoinM.
  float junction_m = 6;
  // On the runway it taxis at this multiple of the taxi speed, and takes this long to turn round.
  // Faster or shorter, and the next goes round.
  float taxi_pace = 1.7F;
  float turn_round_s = 20;
  // It slows at this even while it coasts. Less, and the next goes round.
  float coasting_mps2 = 0.9F;
  // From where it slows for the turning until the next touches. Shorter, and that one goes round;
  // longer keeps it waiting.
  float turn_off_s = 35;
  // Landings are never planned closer. Less leaves no room for an error in their timing.
  float least_interval_s = 55;
};
constexpr RollOutTuning kRollOut;

float TouchSpeed(const Runway& runway, const Lander& lander) {
  const float air_mps = kRollOut.touch_speed * lander.StallOver(runway);
  return std::max(air_mps + runway.Tailwind(lander.air), kRollOut.least_share * air_mps);
}

float HardestBraking(const Runway& runway, const Vehicle& vehicle) {
  const float level_mps2 = !vehicle.sheet.systems().wheel_brakes() ? kRollOut.no_brakes_mps2
                           : vehicle.sheet.fixed_wing().wheels().tail_wheel()
                               ? kRollOut.tail_wheel_mps2
                               : kRollOut.braking_mps2;
  return std::max(level_mps2 + kG * runway.slope(), kRollOut.least_share * level_mps2);
}

}  // namespace

float LandingDistance(const Runway& runway, const Lander& lander) {
  const float touch_mps = TouchSpeed(runway, lander);
  return kRollOut.touch_after_s * touch_mps +
         Square(touch_mps) / (2 * HardestBraking(runway, lander.vehicle));
}

RollOut PlanRollOut(const Airfield& airfield, const Runway& runway, const Lander& lander) {
  const float touch_mps = TouchSpeed(runway, lander);
  const float braking_mps2 = kRollOut.exit_share * HardestBraking(runway, lander.vehicle);
  const float stop_m = std::min(
      kRollOut.touch_after_s * touch_mps + Square(touch_mps) / (2 * braking_mps2), runway.length_m);
  float ahead_m = kFar;
  float behind_m = 0;
  for (const TaxiNet::Edge& edge : airfield.net.edges()) {
    const Vec3 local = runway.Local(airfield.net.nodes()[edge.to]);
    if (edge.is_runway || std::abs(local.y()) > kRollOut.junction_m ||
        local.x() > runway.length_m + kRollOut.junction_m)
      continue;
    if (local.x() > stop_m - kRollOut.junction_m) {
      ahead_m = std::min(ahead_m, local.x());
    } else {
      behind_m = std::max(behind_m, local.x());
    }
  }
  const float taxi_mps = kRollOut.taxi_pace * lander.airmanship.taxi_speed_mps();
  const float touch_by_m = std::clamp(
      runway.length_m - Square(touch_mps) / (2 * HardestBraking(runway, lander.vehicle)),
      kRollOut.least_touch_share * runway.length_m, kRollOut.most_touch_share * runway.length_m);
  if (ahead_m == kFar)
    return {touch_by_m, 0,
            touch_mps / braking_mps2 + kRollOut.turn_round_s + (stop_m - behind_m) / taxi_mps +
                kRollOut.turn_off_s};
  const float room_m =
      std::max(ahead_m - RollOut::kBeforeExitM - kRollOut.touch_after_s * touch_mps, 0.0F);
  const float mean_mps = (touch_mps + RollOut::kExitMps) / 2;
  const float slowing_s = std::min(
      room_m / mean_mps, std::max(touch_mps - RollOut::kExitMps, 0.0F) / kRollOut.coasting_mps2);
  return {touch_by_m, ahead_m,
          std::max(slowing_s + (room_m - slowing_s * mean_mps) / taxi_mps + kRollOut.turn_off_s,
                   kRollOut.least_interval_s)};
}

}  // namespace sortie::pilot
