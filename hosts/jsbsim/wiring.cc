#include "hosts/jsbsim/wiring.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace sortie::jsbsim {
namespace {

constexpr const char* kControlsProperty = "sortie/controls";
constexpr int kBits = 13;  // Four such digits fit a double exactly.
constexpr int kCentre = (1 << (kBits - 1)) - 1;
// Times the pressure ratio, this is where JSBSim's piston engine gives its best power.
constexpr double kBestMixture = 0.89;

std::string Value(double value) { return absl::StrFormat("<value>%.17g</value>", value); }
std::string Property(const std::string& name) { return "<property>" + name + "</property>"; }
std::string Apply(const std::string& operation, const std::string& arguments) {
  return absl::StrCat("<", operation, ">", arguments, "</", operation, ">");
}

// From -1 to 1.
std::string Axis(int place) {
  const std::string shifted =
      Apply("product", Property(kControlsProperty) + Value(std::ldexp(1, -kBits * (place + 1))));
  const std::string digit =
      Apply("integer", Apply("product", Apply("fraction", shifted) + Value(1 << kBits)));
  return Apply("quotient", Apply("difference", digit + Value(kCentre)) + Value(kCentre));
}

uint64_t Digit(float axis, int place) {
  const float sound = std::isfinite(axis) ? std::clamp(axis, -1.0F, 1.0F) : 0;
  return static_cast<uint64_t>(std::lround(sound * kCentre) + kCentre) << (kBits * place);
}

std::string Mixture() {
  const std::string fixed = Property(kFixedMixtureProperty);
  return Apply("ifthen", Apply("gt", fixed + Value(0)) + fixed +
                             Apply("product", Property("atmosphere/delta") + Value(kBestMixture)));
}

}  // namespace

std::string PlainName(std::string_view property) {
  return absl::StrReplaceAll(std::string(property), {{"[0]", ""}});
}

std::string WiringXml(const std::set<std::string>& catalogue,
                      const std::map<std::string, double>& declared,
                      const std::set<std::string>& left_alone, bool is_rotorcraft) {
  std::string declarations;
  for (const auto& [name, value] : declared)
    absl::StrAppendFormat(&declarations, "<property value='%.17g'>%s</property>\n", value, name);
  std::string channel;
  const auto wire = [&](const std::string& name, const std::string& function,
                        const std::vector<std::string>& outputs) {
    absl::StrAppend(&channel, "<fcs_function name='", name, "'>", Apply("function", function));
    for (const std::string& output : outputs) {
      if (!left_alone.contains(PlainName(output))) channel += Apply("output", output);
    }
    channel += "</fcs_function>\n";
  };
  wire("sortie/elevator", Axis(0), {"fcs/elevator-cmd-norm"});
  wire("sortie/aileron", Axis(1), {"fcs/aileron-cmd-norm"});
  wire("sortie/rudder", Axis(2), {"fcs/rudder-cmd-norm"});

  // Aircraft written for FlightGear read their levers and gauges from its properties, which begin
  // with a slash. Without those, a boost regulator sees a closed throttle and no pressure.
  const auto copy = [&](const std::string& name, const std::string& function) {
    if (declared.contains(name)) wire("sortie/flightgear" + name, function, {name});
  };
  copy("/controls/flight/elevator", Axis(0));
  copy("/controls/flight/aileron", Axis(1));
  copy("/controls/flight/rudder", Apply("product", Axis(2) + Value(-1)));
  copy("/controls/flight/flaps", Property("fcs/flap-cmd-norm"));
  copy("/controls/flight/speedbrake", Property("fcs/speedbrake-cmd-norm"));
  copy("/controls/gear/gear-down", Property("gear/gear-cmd-norm"));
  copy("/velocities/airspeed-kt", Property("velocities/vc-kts"));
  copy("/velocities/mach", Property("velocities/mach"));
  copy("/position/altitude-ft", Property("position/h-sl-ft"));
  copy("/position/altitude-agl-ft", Property("position/h-agl-ft"));
  copy("/orientation/alpha-deg", Property("aero/alpha-deg"));
  copy("/sim/time/elapsed-sec", Property("simulation/sim-time-sec"));
  std::vector<std::string> throttles;
  std::vector<std::string> mixtures;
  std::string thrusts = Value(0) + Value(0);
  for (int i = 0;; ++i) {
    const std::string index = absl::StrCat("[", i, "]");
    const std::string engine = PlainName("propulsion/engine" + index + "/");
    if (!catalogue.contains(engine + "set-running")) break;
    throttles.push_back("fcs/throttle-cmd-norm" + index);
    throttles.push_back("/controls/engines/engine" + index + "/throttle");
    if (catalogue.contains(engine + "thrust-lbs")) thrusts += Property(engine + "thrust-lbs");
    if (!catalogue.contains(engine + "map-inhg")) continue;
    mixtures.push_back("fcs/mixture-cmd-norm" + index);
    mixtures.push_back("/controls/engines/engine" + index + "/mixture");
    wire("sortie/manifold" + index, Property(engine + "map-inhg"),
         {"/engines/engine" + index + "/mp-inhg"});
  }
  constexpr const char* kGovernor = "fcs/rpm-governor-active-norm";
  wire("sortie/throttle", Axis(3),
       is_rotorcraft ? std::vector<std::string>{"fcs/collective-cmd-norm"} : throttles);
  if (is_rotorcraft)
    wire("sortie/power", Value(1),
         catalogue.contains(kGovernor) ? std::vector<std::string>{kGovernor} : throttles);
  if (!mixtures.empty()) wire("sortie/mixture", Mixture(), mixtures);
  wire(kThrustProperty, Apply("sum", thrusts), {});

  wire("sortie/steer", Apply("product", Axis(2) + Property(kSteeringProperty)),
       {"fcs/steer-cmd-norm"});
  std::string scrapes = Value(0) + Value(0);
  for (const std::string& property : catalogue) {
    if (property.starts_with("contact/unit") && property.ends_with("/WOW"))
      scrapes += Property(property);
  }
  wire(kScrapesProperty, Apply("sum", scrapes), {});

  const uint64_t at_rest = Digit(0, 0) | Digit(0, 1) | Digit(0, 2) | Digit(1, 3);
  return absl::StrCat("<system name='sortie'>\n<property value='", at_rest, "'>", kControlsProperty,
                      "</property>\n<property value='0'>", kFixedMixtureProperty,
                      "</property>\n<property value='0'>", kSteeringProperty, "</property>\n",
                      declarations, "<channel name='sortie'>\n", channel,
                      "</channel>\n</system>\n");
}

std::string ControlsCommand(const Controls& controls, const Rigging& rigging) {
  const uint64_t digits =
      Digit(rigging.pitch_sign * controls.pitch, 0) | Digit(rigging.roll_sign * controls.roll, 1) |
      Digit(rigging.yaw_sign * controls.yaw, 2) | Digit(std::max(controls.throttle, 0.0F), 3);
  return absl::StrCat("set ", kControlsProperty, " ", digits, "\n");
}

}  // namespace sortie::jsbsim
