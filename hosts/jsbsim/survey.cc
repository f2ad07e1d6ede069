#include "hosts/jsbsim/survey.h"

#include <algorithm>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr Controls kFullThrottle{.throttle = 1};

// JSBSim's metrics have no length or height, so those come from the tail's arm.
void Measure(Aircraft& aircraft, Survey& survey) {
  survey.span_m = std::max(aircraft.Get("metrics/bw-ft") * kFootM, 0.5);
  survey.length_m = std::max(2 * aircraft.Get("metrics/lh-ft") * kFootM, 0.7 * survey.span_m);
  survey.height_m = survey.length_m / 4;
}

// It stands on the pair of wheels, one ahead and one behind, that holds it highest.
void MeasureWheels(const Hangar& hangar, Aircraft& aircraft, Survey& survey) {
  constexpr double kInchM = kFootM / 12;
  struct Wheel {
    double ahead_m;
    double down_m;
  };
  std::vector<Wheel> wheels;
  const auto count = static_cast<int>(aircraft.Get("gear/num-units"));
  aircraft.Set(kSteeringProperty, Rigging().yaw_sign);
  aircraft.RunUp({.yaw = 1, .throttle = 1}, 0.1);
  double turning = 0;
  for (int i = 0; i < count; ++i) {
    const std::string unit = PlainName(absl::StrCat("gear/unit[", i, "]/"));
    if (!hangar.Has(unit + "x-position")) continue;
    wheels.push_back(
        {(aircraft.Get("inertia/cg-x-in") - aircraft.Get(unit + "x-position")) * kInchM,
         (aircraft.Get("inertia/cg-z-in") - aircraft.Get(unit + "z-position")) * kInchM});
    const std::string steering = PlainName(absl::StrCat("fcs/steer-pos-deg[", i, "]"));
    if (hangar.Has(steering)) turning += aircraft.Get(steering) * wheels.back().ahead_m;
  }
  survey.rigging.steer_sign = turning < 0 ? -1 : 1;
  double highest_m = 0;
  for (const Wheel& front : wheels) {
    for (const Wheel& back : wheels) {
      if (front.ahead_m <= 0 || back.ahead_m >= 0) continue;
      const double pitch_rad = std::atan2(front.down_m - back.down_m, front.ahead_m - back.ahead_m);
      const double height_m =
          front.down_m * std::cos(pitch_rad) - front.ahead_m * std::sin(pitch_rad);
      if (height_m <= highest_m) continue;
      highest_m = height_m;
      survey.stance = {front.ahead_m < -back.ahead_m, pitch_rad, height_m};
    }
  }
}

// An aircraft that leans its own mixture may want the lever left in one place, and one with a
// weak starter may need JSBSim to start it.
void TryEngineSettings(const Hangar& hangar, const Start& start, Survey& survey) {
  constexpr double kClearlyMore = 1.5;  // A fixed mixture that is a little better chokes higher up.
  for (const Rigging& rigging : {Rigging{.fixed_mixture = 1},
                                 {.fixed_mixture = 0.5},
                                 {.cranked = false},
                                 {.fixed_mixture = 1, .cranked = false}}) {
    Aircraft aircraft(hangar, rigging, start);
    aircraft.RunUp(kFullThrottle);
    const double thrust_n = aircraft.reading().thrust_n;
    if (thrust_n <= kClearlyMore * std::max(survey.thrust_n, 0.0)) continue;
    survey.thrust_n = thrust_n;
    survey.rigging = rigging;
  }
}

// With the throttle at its stop.
std::optional<float> DryThrottle(const Hangar& hangar, Aircraft& aircraft) {
  constexpr double kLightsAt = 0.99;
  constexpr double kShortOf = 0.995;
  if (hangar.afterburner() == ModelFiles::Afterburner::kNone) return std::nullopt;
  const double lit = hangar.afterburner() == ModelFiles::Afterburner::kAtTheStop ? kLightsAt : 1;
  const double most = aircraft.Get("fcs/throttle-pos-norm");
  return most > lit ? std::optional(static_cast<float>(kShortOf * lit / most)) : std::nullopt;
}

// The angular acceleration for its full travel, which is negative if it is reversed.
double PowerOf(Aircraft& aircraft, float Controls::*axis, const std::string& acceleration) {
  const auto response = [&](float deflection) {
    Controls controls = kFullThrottle;
    controls.*axis = deflection;
    aircraft.RunUp(controls, 0.5);
    return aircraft.Get(acceleration);
  };
  const double positive = response(0.5F);
  return positive - response(-0.5F);
}

// The signs of its controls are JSBSim's custom, and a pilot finds out if they are not.
Survey SurveyRotorcraft(const Hangar& hangar, const Start& start) {
  constexpr double kLongestRunUpS = 180;
  constexpr double kSteadyShare = 0.002;
  constexpr double kLengthOverRotor = 1.2;
  Survey survey{
      .span_m = hangar.rotor_m(), .length_m = kLengthOverRotor * hangar.rotor_m(), .run_up_s = 0};
  Aircraft aircraft(hangar, {}, {.position = start.position});
  for (double rpm = 0, before = 1; std::abs(rpm - before) >= kSteadyShare * rpm;
       survey.run_up_s += Aircraft::kRunUpS) {
    if (survey.run_up_s > kLongestRunUpS)
      throw std::runtime_error("the rotor of " + hangar.model().name +
                               " never comes to a steady speed; --set what its engine needs");
    aircraft.RunUp({.throttle = 0.5});
    before = std::exchange(rpm, aircraft.Get("propulsion/engine/rotor-rpm"));
  }
  survey.thrust_n = aircraft.reading().thrust_n;
  MeasureWheels(hangar, aircraft, survey);
  survey.height_m = survey.stance ? 2 * survey.stance->height_m : survey.span_m / 4;
  return survey;
}

}  // namespace

Survey SurveyAircraft(const Hangar& hangar, Start start) {
  if (hangar.model().is_rotorcraft) return SurveyRotorcraft(hangar, start);
  constexpr double kTrialAlphaRad = 4 * kDegreeRad;
  constexpr double kLoadS = 0.2;
  Survey survey;
  start.alpha_rad = 0;
  Aircraft aircraft(hangar, {}, start);
  Measure(aircraft, survey);
  aircraft.RunUp(kFullThrottle, kLoadS);
  const double flat_g = aircraft.reading().load_g;
  aircraft.RunUp(kFullThrottle, Aircraft::kRunUpS - kLoadS);
  if (aircraft.broken()) {
    throw std::runtime_error("JSBSim gives no finite state for " + hangar.model().name +
                             " at the start; check the aircraft, --speed-kts and --set");
  }
  survey.thrust_n = aircraft.reading().thrust_n;
  survey.dry_throttle = DryThrottle(hangar, aircraft);
  if (hangar.HasPistons()) TryEngineSettings(hangar, start, survey);

  Rigging& rigging = survey.rigging;
  const double pitch = PowerOf(aircraft, &Controls::pitch, "accelerations/qdot-rad_sec2");
  const double roll = PowerOf(aircraft, &Controls::roll, "accelerations/pdot-rad_sec2");
  const double yaw = PowerOf(aircraft, &Controls::yaw, "accelerations/rdot-rad_sec2");
  if (pitch < 0) rigging.pitch_sign *= -1;
  if (roll < 0) rigging.roll_sign *= -1;
  if (yaw < 0) rigging.yaw_sign *= -1;
  survey.power = btVector3(roll, pitch, yaw).absolute();

  MeasureWheels(hangar, aircraft, survey);

  start.alpha_rad = kTrialAlphaRad;
  Aircraft raised(hangar, rigging, start);
  raised.RunUp(kFullThrottle, kLoadS);
  if (const double gain_g = raised.reading().load_g - flat_g; gain_g > 0)
    survey.level_alpha_rad = kTrialAlphaRad * std::clamp((1 - flat_g) / gain_g, -1.0, 2.5);
  return survey;
}

}  // namespace sortie::jsbsim
