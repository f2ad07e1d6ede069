#include "hosts/jsbsim/levers.h"

#include <algorithm>
#include <cmath>

#include <utility>
#include "absl/strings/str_cat.h"
#include "hosts/jsbsim/wiring.h"

namespace sortie::jsbsim {
namespace {

constexpr int kMostWheels = 32;

std::string WheelProperty(int wheel, const char* name) {
  return PlainName(absl::StrCat("gear/unit[", wheel, "]/", name));
}

bool AnyWheelHas(const Hangar& hangar, const char* name) {
  for (int wheel = 0; wheel < kMostWheels; ++wheel) {
    if (hangar.Has(WheelProperty(wheel, name))) return true;
  }
  return false;
}

}  // namespace

Levers::Levers(const Hangar& hangar) {
  const auto left = [](const Systems& systems) { return systems.brake_left; };
  const auto right = [](const Systems& systems) { return systems.brake_right; };
  // Aircraft written for FlightGear read its properties, which begin with a slash.
  levers_ = {
      {"fcs/left-brake-cmd-norm", left},
      {"/controls/gear/brake-left", left},
      {"fcs/right-brake-cmd-norm", right},
      {"/controls/gear/brake-right", right},
      {"fcs/flap-cmd-norm", [](const Systems& systems) { return systems.flaps; }},
      {"fcs/speedbrake-cmd-norm", [](const Systems& systems) { return systems.air_brakes; }},
      {"gear/gear-cmd-norm", [](const Systems& systems) { return systems.gear_up ? 0.0F : 1.0F; }}};
  std::erase_if(levers_, [&](const Lever& lever) {
    return !hangar.Has(lever.property) ||
           std::ranges::count(hangar.model().settings, lever.property, &Setting::property) > 0;
  });
}

std::string Levers::Sheet(const Hangar& hangar) {
  return absl::StrCat("flaps: true wheel_brakes: true air_brakes: true",
                      AnyWheelHas(hangar, "pos-norm") ? " retractable_gear: true" : "");
}

std::string Levers::Move(const Systems& systems) {
  constexpr float kNotches = 50;
  std::string lines;
  for (Lever& lever : levers_) {
    const float position = std::round(lever.position(systems) * kNotches) / kNotches;
    if (std::exchange(lever.sent, position) != position)
      absl::StrAppend(&lines, "set ", lever.property, " ", position, "\n");
  }
  return lines;
}

}  // namespace sortie::jsbsim
