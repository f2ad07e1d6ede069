#include "pilot/families/wing/maneuvers/climb_out.h"

#include "pilot/airfield/departure.h"
#include "pilot/families/wing/guidance/approach.h"

namespace sortie::pilot::wing {
namespace {

struct ClimbOutTuning {
  // It climbs to this share of the circuit's height, and to at least so many ground clearances.
  // Lower, and it turns near the ground.
  float circuit_share = 0.5F;
  float clearances = 1.5F;
  // It keeps straight if this share of its climb clears the ground, and it never counts on a
  // gradient over this. More presses on at a slope; less turns for nothing.
  float easy_share = 0.5F;
  float most_easy_gradient = 0.08F;
  // It wants this much room below, and at most half its height. More turns for nothing.
  float room_m = 50;
  // Its bank grows to this between these heights. More or lower leaves no power to climb, or puts a
  // wing near the ground.
  float most_bank = Radians(30);
  float turn_from_m = 15;
  float turn_by_m = 50;
  // Beyond this bank, it has begun a turn. Less takes a gust for one.
  float banked = Radians(8);
};
constexpr ClimbOutTuning kClimbOut;

float HeightOverRunway(const Situation& situation, const FlightStrip& strip) {
  return strip.runway->Local(situation.position()).z() - strip.wheel_height_m;
}

}  // namespace

Intent FlyClimbOut(const Situation& situation, FlightStrip& strip) {
  Intent intent = ClimbAway(situation, *strip.runway);
  const Path& path = situation.path();
  const Envelope& envelope = situation.envelope;
  const float height_m = HeightOverRunway(situation, strip);
  if (height_m < kClimbOut.turn_from_m) return intent;
  const float room_m =
      situation.level().Raycast(situation.position(), -Vec3::UnitZ(), 2 * kClimbOut.room_m) / 2;
  const ClimbOut way =
      BestClimbOut(situation.scene.level, Moved(situation.position(), Vec3::UnitZ() * -room_m),
                   UnitOr(Flat(situation.motion().velocity), path.heading()), path.speed_mps,
                   std::min(kClimbOut.easy_share * envelope.climb_mps / envelope.best_climb_mps,
                            kClimbOut.most_easy_gradient),
                   std::abs(path.bank()) > kClimbOut.banked ? Sign(path.bank()) : 0);
  strip.turned_away = strip.turned_away || way.turn != 0;
  auto* course = std::get_if<Intent::Course>(&intent.way);
  if (!strip.turned_away || course == nullptr) return intent;
  course->heading = Turned(path.heading(), std::clamp(way.turn, -kPi / 2, kPi / 2));
  course->turn_rate = 0;
  course->max_bank =
      kClimbOut.most_bank * Ramp(height_m, kClimbOut.turn_from_m, kClimbOut.turn_by_m);
  return intent;
}

bool HasClimbedOut(const Situation& situation, const FlightStrip& strip) {
  const v1::Airmanship& airmanship = situation.doctrine.airmanship();
  return HeightOverRunway(situation, strip) >
         std::max(kClimbOut.circuit_share * airmanship.circuit_height_m(),
                  kClimbOut.clearances * airmanship.ground_clearance_m());
}

}  // namespace sortie::pilot::wing
