#include "pilot/families/wing/guidance/taxiing.h"

#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kBrakingMps2 = 0.9F;
constexpr float kCorneringMps2 = 0.9F;
constexpr float kRunwayPace = 1.8F;  // Of the taxi speed.
constexpr float kRollOutMps2 = 1.8F;

Vec3 Heading(const Situation& situation) {
  return UnitOr(Flat(Nose(situation.motion().world_from_body)), Vec3::UnitX());
}

float TurnOntoCentreLine(const Situation& situation, const Runway& runway) {
  constexpr float kMostSidewaysMps2 = 2.5F;
  if (!situation.self.on_ground) return 0;
  const float speed_mps = std::max(situation.motion().velocity.norm(), 1.0F);
  const float aside_m = runway.Local(situation.position()).y();
  // The tyres slip a little, so the nose alone would not say where it is going.
  const Vec3 going = UnitOr(
      Heading(situation) * (speed_mps + 5) + Flat(situation.motion().velocity), runway.heading());
  const float turn =
      TurnTo(going, Turned(runway.heading(), -std::atan(aside_m / (20 + 3.5F * speed_mps))));
  return std::clamp(std::min(1.0F, speed_mps / 6) * turn, -kMostSidewaysMps2 / speed_mps,
                    kMostSidewaysMps2 / speed_mps);
}

Rolling Taxi(const Situation& situation, FlightStrip& strip) {
  const TaxiPath& taxi_path = strip.taxi_path;
  const float speed_mps = situation.motion().velocity.norm();
  const float turn_m = strip.turn_radius_m;
  strip.place_m =
      taxi_path.Nearest(situation.position(), strip.place_m, strip.place_m + 1.5F * turn_m);

  // It steers for a point ahead, and so starts each turn before the corner.
  const float ahead_m = std::max(1.1F * turn_m, 2.2F * speed_mps);
  const Vec3 line = Flat(Between(situation.position(), taxi_path.At(strip.place_m + ahead_m)));
  const float off = TurnTo(Heading(situation), UnitOr(line, Heading(situation)));
  // It turns round as tightly as it can, since it may have neighbours.
  const float curve = std::lerp(2.0F, 5.0F, Ramp(std::abs(off), Radians(60), Radians(100))) *
                      std::sin(std::clamp(off, -kPi / 2, kPi / 2)) /
                      std::clamp(line.norm(), ahead_m / 2, ahead_m);

  const float most_rate = 2 * kCorneringMps2 / std::max(speed_mps, 3.0F);
  const bool on_runway = strip.airfield->IsOnRunway(situation.position(), 0);
  Rolling rolling{.turn_rate = std::clamp(curve * std::max(speed_mps, 0.5F), -most_rate, most_rate),
                  .speed_mps = situation.doctrine.airmanship().taxi_speed_mps() *
                               (on_runway ? kRunwayPace : 1)};
  const auto slow_to = [&](float then_mps, float in_m) {
    const float now_mps = std::sqrt(Square(then_mps) + 2 * kBrakingMps2 * std::max(in_m, 0.0F));
    if (now_mps >= rolling.speed_mps) return;
    rolling.speed_mps = now_mps;
    rolling.slowing_mps2 = in_m > 0 && speed_mps > 0.9F * now_mps ? kBrakingMps2 : 0;
  };
  const float corner_mps = std::sqrt(kCorneringMps2 * std::min(turn_m, 15.0F));
  slow_to(std::max(std::sqrt(kCorneringMps2 / std::max(std::abs(curve), 1e-4F)), 0.8F * corner_mps),
          0);
  for (size_t i = 1;
       i + 1 < taxi_path.points().size() && taxi_path.PlaceOf(i) < strip.place_m + 300; ++i) {
    const float bend = AngleBetween(taxi_path.HeadingAt(taxi_path.PlaceOf(i) - 0.5F),
                                    taxi_path.HeadingAt(taxi_path.PlaceOf(i) + 0.5F));
    if (taxi_path.PlaceOf(i) > strip.place_m && bend > 0.05F)
      slow_to(corner_mps / std::sqrt(std::min(bend, 1.0F)),
              taxi_path.PlaceOf(i) - strip.place_m - 1.5F * turn_m);
  }
  const float left_m = strip.limit_m - strip.place_m;
  slow_to(0, left_m - 0.5F * speed_mps);
  if (left_m < (speed_mps < 0.3F ? 2 : 0.5F)) rolling.speed_mps = 0;
  return rolling;
}

}  // namespace

Rolling RollFor(const Situation& situation, FlightStrip& strip) {
  if (strip.taxis() && !strip.taxi_path.empty()) return Taxi(situation, strip);
  const float speed_mps = situation.motion().velocity.norm();
  if (strip.phase() == Phase::kTakeOff)
    return {Rolling::kTakeOff, TurnOntoCentreLine(situation, *strip.runway)};
  if (strip.runway == nullptr || !strip.runway->Holds(situation.position(), 50) || speed_mps < 1)
    return {.run = speed_mps > situation.envelope.sheet_stall_mps / 2 ? Rolling::kLanding
                                                                      : Rolling::kTaxi};
  // It brakes no harder than it must, and then harder as the end comes up.
  const float left_m = strip.runway->length_m - strip.runway->Local(situation.position()).x();
  const float slowing_mps2 =
      std::max(kRollOutMps2, Square(speed_mps) / (2 * std::max(0.8F * left_m - 30, 1.0F)));
  return {Rolling::kLanding, TurnOntoCentreLine(situation, *strip.runway), speed_mps, slowing_mps2};
}

}  // namespace sortie::pilot::wing
