#include "pilot/families/wing/guidance/taxiing.h"

#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

struct TaxiingTuning {
  // What it plans on for stopping and for corners. More overruns them; less is slow.
  float braking_mps2 = 0.9F;
  float cornering_mps2 = 0.9F;
  // It may steer with this multiple of that, as if at no less than this speed. More skids; less
  // cannot get back on the line.
  float cornering_reserve = 2;
  float rate_limit_mps = 3.0F;
  // On a runway, it taxis at this multiple of the taxi speed. Less blocks the runway for longer.
  float runway_pace = 1.8F;
  // To leave it after a landing, it brakes and corners this many times harder. More overruns the
  // turning; less sends the next aircraft round.
  float vacating_effort = 1.6F;
  // It pursues a point this many turn radii ahead, or this time. Nearer weaves; further cuts
  // corners.
  float pursuit_radii = 1.1F;
  float pursuit_s = 2.2F;
  // And no further than this past its parking place. Nearer swerves at the end; further parks wide.
  float beyond_parking_m = 4;
  // Between these angles off the nose, pure pursuit's factor of 2 rises to this. Less or later
  // swings wide as it turns round.
  float turn_round_gain = 5.0F;
  float turn_round_from = Radians(60);
  float turn_round_to = Radians(100);
  // It steers as if at no less than this. Less sets off with the wheel straight.
  float least_steering_mps = 0.5F;
  // Its place on the path is sought this many turn radii on. More skips a loop; less sticks at a
  // corner.
  float search_radii = 1.5F;
  // A corner's speed is that for its turn radius, up to this one, and it slows to no less than this
  // share of that while it steers. More runs wide; less crawls.
  float most_corner_m = 15.0F;
  float least_corner_speed = 0.8F;
  // It outruns a following wind of up to this share of its taxi speed, by this, here and this many
  // turn radii on; and then stops at this. Less is overtaken by it in a corner; more corners fast.
  float most_outrun_share = 0.65F;
  float ahead_of_wind_mps = 1;
  float wind_look_radii = 2.5F;
  float brisk_braking_mps2 = 2;
  // It slows for bends of over this, in radians, within this distance, and has done so this many
  // turn radii before them. A larger bend or smaller distances enter corners fast.
  float least_bend = 0.05F;
  float bend_look_m = 300;
  float slowed_radii = 1.5F;
  // The braking is fed forward above this share of the planned speed. Less stops short; more, late.
  float braking_from = 0.9F;
  // It plans its stop this much early, and stands within this of its limit, or within more once it
  // is slower than this. Less overruns, or creeps up again; more stops short.
  float stop_lead_s = 0.5F;
  float standing_mps = 0.3F;
  float stay_within_m = 2;
  float stop_within_m = 0.5F;

  // On the runway, it steers for the centre line this distance and this time ahead. Nearer weaves;
  // further drifts.
  float line_ahead_m = 20;
  float line_ahead_s = 3.5F;
  // The nose outweighs the velocity by this, as the way that it is going. Less is noisy at a crawl.
  float nose_weight_mps = 5;
  // The gain on the heading reaches 1/s at this speed, and the turn is limited to this. A lower
  // speed or a higher limit risks a ground loop; the reverse is slow to the line.
  float full_gain_mps = 6;
  float most_sideways_mps2 = 2.5F;
  // A roll-out brakes at least at this, and so as to stop within this share of what is left, less
  // this. Harder braking risks the nose; softer runs to the end.
  float roll_out_mps2 = 1.8F;
  float roll_out_share = 0.8F;
  float roll_out_spare_m = 30;
  // While it coasts towards a turning, it slows at this at least. Less never ends the roll-out.
  float coasting_mps2 = 0.5F;
  // Further than this from the runway, or slower than this, it just stops. A smaller distance gives
  // up on a swerve; a larger one steers back over rough ground.
  float off_runway_m = 50;
  float rolled_out_mps = 1;
  // With no power, it steers off the runway under this speed, for a line this many times as far out
  // as it need go. Faster risks a ground loop; slower or nearer stops on the runway.
  float coast_off_mps = 12;
  float coast_off_widths = 1.6F;
};
constexpr TaxiingTuning kTaxiing;

Vec3 Heading(const Situation& situation) {
  return UnitOr(Flat(Nose(situation.motion().world_from_body)), Vec3::UnitX());
}

// Or on to a line so far to the right of that.
float TurnOntoCentreLine(const Situation& situation, const Runway& runway, float offset_m = 0) {
  if (!situation.self.on_ground) return 0;
  const float speed_mps = std::max(situation.motion().velocity.norm(), 1.0F);
  const float aside_m = runway.Local(situation.position()).y() - offset_m;
  // The tyres slip a little, so the nose alone would not say where it is going.
  const Vec3 going = UnitOr(Heading(situation) * (speed_mps + kTaxiing.nose_weight_mps) +
                                Flat(situation.motion().velocity),
                            runway.heading());
  const float turn = TurnTo(
      going, Turned(runway.heading(), -std::atan(aside_m / (kTaxiing.line_ahead_m +
                                                            kTaxiing.line_ahead_s * speed_mps))));
  return std::clamp(std::min(1.0F, speed_mps / kTaxiing.full_gain_mps) * turn,
                    -kTaxiing.most_sideways_mps2 / speed_mps,
                    kTaxiing.most_sideways_mps2 / speed_mps);
}

Rolling Taxi(const Situation& situation, FlightStrip& strip) {
  const TaxiPath& taxi_path = strip.taxi_path;
  const float speed_mps = situation.motion().velocity.norm();
  const float turn_m = strip.turn_radius_m;
  strip.place_m = taxi_path.Nearest(situation.position(), strip.place_m,
                                    strip.place_m + kTaxiing.search_radii * turn_m);

  // Pure pursuit: the arc through a point at distance d and angle a has curvature 2 sin a / d. The
  // point is ahead on the path, so it starts each turn before the corner.

  // To park, the arc goes through the place itself, however wide it has come round the last corner.
  const float to_end_m = strip.phase() == Phase::kTaxiIn
                             ? taxi_path.length_m() - strip.place_m + kTaxiing.beyond_parking_m
                             : kFar;
  const float ahead_m =
      std::min(std::max(kTaxiing.pursuit_radii * turn_m, kTaxiing.pursuit_s * speed_mps),
               std::max(to_end_m, kTaxiing.beyond_parking_m));
  const Vec3 line = Flat(Between(situation.position(), taxi_path.At(strip.place_m + ahead_m)));
  const float off = TurnTo(Heading(situation), UnitOr(line, Heading(situation)));
  // It turns round as tightly as it can, since it may have neighbours.
  const float curve =
      std::lerp(2.0F, kTaxiing.turn_round_gain,
                Ramp(std::abs(off), kTaxiing.turn_round_from, kTaxiing.turn_round_to)) *
      std::sin(std::clamp(off, -kPi / 2, kPi / 2)) / std::clamp(line.norm(), ahead_m / 2, ahead_m);

  const float most_rate = kTaxiing.cornering_reserve * kTaxiing.cornering_mps2 /
                          std::max(speed_mps, kTaxiing.rate_limit_mps);
  const bool on_runway = strip.airfield->IsOnRunway(situation.position(), 0);
  Rolling rolling{.turn_rate = std::clamp(curve * std::max(speed_mps, kTaxiing.least_steering_mps),
                                          -most_rate, most_rate),
                  .speed_mps = situation.doctrine.airmanship().taxi_speed_mps() *
                               (on_runway ? kTaxiing.runway_pace : 1)};
  const float effort = on_runway && strip.phase() == Phase::kTaxiIn ? kTaxiing.vacating_effort : 1;
  const float braking_mps2 = effort * kTaxiing.braking_mps2;
  const float cornering_mps2 = effort * kTaxiing.cornering_mps2;
  // It keeps ahead of a following wind if it safely can, and lets that overtake it only in a brisk
  // stop, since air from behind reverses the rudder.
  const Vec3& wind = situation.air.wind;
  const float following_mps =
      std::max(wind.dot(Heading(situation)),
               wind.dot(taxi_path.HeadingAt(strip.place_m + kTaxiing.wind_look_radii * turn_m)));
  const bool outruns_wind =
      !situation.vehicle().sheet.fixed_wing().wheels().tail_wheel() &&
      following_mps > kTaxiing.ahead_of_wind_mps &&
      following_mps < kTaxiing.most_outrun_share * situation.doctrine.airmanship().taxi_speed_mps();
  const auto slow_to = [&](float then_mps, float in_m) {
    const float slowing_mps2 = outruns_wind && then_mps == 0
                                   ? std::max(kTaxiing.brisk_braking_mps2, braking_mps2)
                                   : braking_mps2;
    if (then_mps > 0 && outruns_wind)
      then_mps = std::max(then_mps, following_mps + kTaxiing.ahead_of_wind_mps);
    const float now_mps = std::sqrt(Square(then_mps) + 2 * slowing_mps2 * std::max(in_m, 0.0F));
    if (now_mps >= rolling.speed_mps) return;
    rolling.speed_mps = now_mps;
    rolling.slowing_mps2 =
        in_m > 0 && speed_mps > kTaxiing.braking_from * now_mps ? slowing_mps2 : 0;
  };
  const float corner_mps = std::sqrt(cornering_mps2 * std::min(turn_m, kTaxiing.most_corner_m));
  slow_to(std::max(std::sqrt(cornering_mps2 / std::max(std::abs(curve), 1e-4F)),
                   kTaxiing.least_corner_speed * corner_mps),
          0);
  for (size_t i = 1; i + 1 < taxi_path.points().size() &&
                     taxi_path.PlaceOf(i) < strip.place_m + kTaxiing.bend_look_m;
       ++i) {
    const float bend = AngleBetween(taxi_path.HeadingAt(taxi_path.PlaceOf(i) - 0.5F),
                                    taxi_path.HeadingAt(taxi_path.PlaceOf(i) + 0.5F));
    if (taxi_path.PlaceOf(i) > strip.place_m && bend > kTaxiing.least_bend)
      slow_to(corner_mps / std::sqrt(std::min(bend, 1.0F)),
              taxi_path.PlaceOf(i) - strip.place_m - kTaxiing.slowed_radii * turn_m);
  }
  const float left_m = strip.limit_m - strip.place_m;
  slow_to(0, left_m - kTaxiing.stop_lead_s * speed_mps);
  if (left_m <
      (speed_mps < kTaxiing.standing_mps ? kTaxiing.stay_within_m : kTaxiing.stop_within_m))
    rolling.speed_mps = 0;
  return rolling;
}

// With no power to taxi, it uses the last of its speed to leave the runway to others.
Rolling CoastOff(const Situation& situation, const FlightStrip& strip) {
  const Runway& runway = *strip.runway;
  if (!runway.Holds(situation.position(), situation.vehicle().radius_m))
    return {Rolling::kLanding, 0, situation.motion().velocity.norm(), kTaxiing.braking_mps2};
  const float offset_m = -Sign(runway.Local(strip.airfield->parking[0].position).y()) *
                         kTaxiing.coast_off_widths *
                         (runway.half_width_m + situation.vehicle().radius_m);
  return {Rolling::kLanding, TurnOntoCentreLine(situation, runway, offset_m),
          situation.motion().velocity.norm(), 0};
}

}  // namespace

Rolling RollFor(const Situation& situation, FlightStrip& strip) {
  if (strip.taxis() && !strip.taxi_path.empty()) return Taxi(situation, strip);
  const float speed_mps = situation.motion().velocity.norm();
  if (strip.phase() == Phase::kTakeOff)
    return {Rolling::kTakeOff, TurnOntoCentreLine(situation, *strip.runway)};
  if (strip.runway == nullptr ||
      !strip.runway->Holds(situation.position(), kTaxiing.off_runway_m) ||
      speed_mps < kTaxiing.rolled_out_mps)
    return {.run = speed_mps > situation.envelope.sheet_stall_mps / 2 ? Rolling::kLanding
                                                                      : Rolling::kTaxi};
  if (strip.forced.is_on && !strip.forced.off_field && speed_mps < kTaxiing.coast_off_mps)
    return CoastOff(situation, strip);
  // For a turning that is well ahead, it keeps its speed up so as to be off the runway sooner.
  const float to_exit_m =
      strip.roll_out.exit_m - RollOut::kBeforeExitM - strip.runway->Local(situation.position()).x();
  const float for_exit_mps2 =
      (Square(speed_mps) - Square(RollOut::kExitMps)) / (2 * std::max(to_exit_m, 1.0F));
  if (to_exit_m > 0 && for_exit_mps2 < kTaxiing.roll_out_mps2 && !strip.failed &&
      situation.vehicle().sheet.systems().wheel_brakes())
    return {Rolling::kLanding, TurnOntoCentreLine(situation, *strip.runway), speed_mps,
            std::max(for_exit_mps2, kTaxiing.coasting_mps2)};
  // It brakes no harder than it must, and then harder as the end comes up.
  const float left_m = strip.runway->length_m - strip.runway->Local(situation.position()).x();
  const float slowing_mps2 = std::max(
      kTaxiing.roll_out_mps2,
      Square(speed_mps) /
          (2 * std::max(kTaxiing.roll_out_share * left_m - kTaxiing.roll_out_spare_m, 1.0F)));
  return {Rolling::kLanding, TurnOntoCentreLine(situation, *strip.runway), speed_mps, slowing_mps2};
}

}  // namespace sortie::pilot::wing
