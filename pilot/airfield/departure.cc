#include "pilot/airfield/departure.h"

#include "pilot/airfield/swath.h"
#include "pilot/core/air.h"

namespace sortie::pilot {
namespace {

struct DepartureTuning {
  // A way is tried for this long. Shorter leads up to a slope; longer turns away from ground that
  // it would have left behind.
  float look_s = 70;
  // The load of its turns, and their chords. A higher load promises turns that leave no power to
  // climb.
  float load = 1.1F;
  float chord = Radians(30);
  // The room to each side. Less passes close to a slope; more sees no way down a valley.
  float aside_m = 80;
  // In gradient, for each radian of turn, and for keeping to the side that it has begun on. Less of
  // the first turns for nothing; less of the second dithers.
  float turn_cost = 0.008F;
  float begun_worth = 0.02F;
  // Before it has flown, an aircraft is taken to leave the runway's end this high, at this multiple
  // of its stall speed, and to climb this gradient with ease. More is too hopeful of a weak one.
  float end_height_m = 15;
  float climb_speed = 1.4F;
  float easy_gradient = 0.03F;
  // In m/s of headwind: for each unit of gradient over that, and for having to turn. Less, and a
  // breeze sends it at a ridge; more takes off with a strong wind behind it.
  float gradient_cost = 200;
  float turning_cost = 6;
};
constexpr DepartureTuning kDeparture;

// The last stands for any that is steeper.
constexpr float kClimbGradients[] = {0.015F, 0.03F, 0.045F, 0.06F, 0.08F, 0.11F,
                                     0.15F,  0.2F,  0.28F,  0.4F,  0.6F};

bool IsClimbClear(const Level& level, Position point, Vec3 heading, float speed_mps, float turn,
                  float gradient) {
  Swath swath(level, point, kDeparture.aside_m);
  const float turn_m = TurnRadius(speed_mps, kDeparture.load);
  const auto go = [&](const Vec3& along, float length_m) {
    point = Moved(point, (along + Vec3::UnitZ() * gradient) * length_m);
    return swath.To(point);
  };
  const int chords = static_cast<int>(std::lround(std::abs(turn) / kDeparture.chord));
  const float step = Sign(turn) * kDeparture.chord;
  for (int i = 0; i < chords; ++i) {
    if (!go(Turned(heading, step / 2), turn_m * kDeparture.chord)) return false;
    heading = Turned(heading, step);
  }
  const float look_m = kDeparture.look_s * speed_mps;
  return go(heading, std::max(look_m - turn_m * std::abs(turn), look_m / 2));
}

}  // namespace

ClimbOut BestClimbOut(const Level& level, const Position& from, const Vec3& heading,
                      float speed_mps, float easy_gradient, float turning) {
  ClimbOut best{0, kFar};
  float least = kFar;
  for (const float turn_deg : {0, -30, 30, -60, 60, -90, 90, -120, 120, -180, 180}) {
    const float turn = Radians(turn_deg);
    const float cost =
        kDeparture.turn_cost * std::abs(turn) - (turn * turning > 0 ? kDeparture.begun_worth : 0);
    for (const float& gradient : kClimbGradients) {
      if (gradient + cost >= least) break;
      if (&gradient != std::end(kClimbGradients) - 1 &&
          !IsClimbClear(level, from, heading, speed_mps, turn, gradient))
        continue;
      best = {turn, gradient};
      least = gradient + cost;
    }
    if (best.turn == 0 && best.gradient <= std::max(easy_gradient, kClimbGradients[0])) break;
  }
  return best;
}

float DepartureCost(const Level& level, const Runway& runway, float stall_mps) {
  const ClimbOut way = BestClimbOut(level, runway.At({runway.length_m, 0, kDeparture.end_height_m}),
                                    runway.heading(), kDeparture.climb_speed * stall_mps,
                                    kDeparture.easy_gradient, 0);
  return kDeparture.gradient_cost * std::max(way.gradient - kDeparture.easy_gradient, 0.0F) +
         (way.turn != 0 ? kDeparture.turning_cost : 0);
}

}  // namespace sortie::pilot
