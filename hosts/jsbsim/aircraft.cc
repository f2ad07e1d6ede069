#include "hosts/jsbsim/aircraft.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr double kPoundN = 4.448222;
constexpr double kEarthRadiusM = 6'378'137;

enum Column {
  kHeight,
  kNorth,
  kEast,
  kDown,
  kBank,
  kPitch,
  kHeading,
  kRollRate,
  kPitchRate,
  kYawRate,
  kAirspeed,
  kAlpha,
  kBeta,
  kLoad,
  kThrust,
  kIntegrator,
  kWheels,
  kScrapes,
  kFuel,
  kLatitude,
  kLongitude
};
constexpr std::array kColumns = {"position/h-sl-ft",
                                 "velocities/v-north-fps",
                                 "velocities/v-east-fps",
                                 "velocities/v-down-fps",
                                 "attitude/phi-rad",
                                 "attitude/theta-rad",
                                 "attitude/psi-rad",
                                 "velocities/p-rad_sec",
                                 "velocities/q-rad_sec",
                                 "velocities/r-rad_sec",
                                 "velocities/vt-fps",
                                 "aero/alpha-rad",
                                 "aero/beta-rad",
                                 "accelerations/Nz",
                                 kThrustProperty,
                                 "simulation/integrator/position/translational",
                                 "gear/wow",
                                 kScrapesProperty,
                                 "propulsion/total-fuel-lbs",
                                 "position/lat-geod-deg",
                                 "position/long-gc-deg"};

std::string SetCommand(const std::string& property, double value) {
  return absl::StrFormat("set %s %.17g\n", property, value);
}

// JSBSim's default methods, or none.
std::string Integrators(bool on) {
  return SetCommand("simulation/integrator/rate/rotational", on ? 1 : 0) +
         SetCommand("simulation/integrator/rate/translational", on ? 3 : 0) +
         SetCommand("simulation/integrator/position/rotational", on ? 1 : 0) +
         SetCommand("simulation/integrator/position/translational", on ? 4 : 0);
}

std::string WindCommands(const btVector3& wind) {
  return SetCommand("atmosphere/wind-north-fps", wind.x() / kFootM) +
         SetCommand("atmosphere/wind-east-fps", -wind.y() / kFootM);
}

// Each aircraft has an Earth to itself. For a flat world it starts on the equator, where meridians
// are parallel.
std::string InitialConditions(const Start& start, bool running) {
  const btVector3 velocity = start.stands
                                 ? btVector3(0, 0, 0)
                                 : Towards(start.heading_rad) * start.airspeed_mps + start.wind;
  const btVector3 ahead = Towards(start.heading_rad);
  const double along_mps = velocity.dot(ahead);
  return absl::StrFormat(
      R"(<latitude type="geodetic" unit="DEG">%.12f</latitude><longitude unit="DEG">%.12f</longitude>
<altitude unit="FT">%.9f</altitude><theta unit="RAD">%.9f</theta><psi unit="RAD">%.9f</psi>
<ubody unit="FT/SEC">%.9f</ubody><vbody unit="FT/SEC">%.9f</vbody><wbody unit="FT/SEC">%.9f</wbody>
%s
)",
      start.latitude_deg, start.longitude_deg, start.position.z() / kFootM, start.alpha_rad,
      start.heading_rad, along_mps * std::cos(start.alpha_rad) / kFootM,
      velocity.cross(ahead).z() / kFootM, along_mps * std::sin(start.alpha_rad) / kFootM,
      running ? "<running>-1</running>" : "");
}

std::string FirstCommands(const Hangar& hangar, const Rigging& rigging, const Start& start) {
  std::string commands = Integrators(false) +
                         SetCommand(kFixedMixtureProperty, rigging.fixed_mixture) +
                         WindCommands(start.wind);
  if (start.stands)
    commands += SetCommand(kSteeringProperty, rigging.steer_sign * rigging.yaw_sign);
  const double gear = start.stands ? 1 : 0;
  std::vector<Setting> levers = {{"gear/gear-cmd-norm", gear},
                                 {"gear/gear-pos-norm", gear},
                                 {"fcs/flap-cmd-norm", 0},
                                 {"propulsion/magneto_cmd", 3}};
  // A starter that stays engaged restarts a piston engine, but would hold a turbine at idle.
  if (hangar.HasPistons()) levers.push_back({"propulsion/starter_cmd", 1});
  for (int i = 0; hangar.Has(PlainName(absl::StrCat("fcs/advance-cmd-norm[", i, "]"))); ++i)
    levers.push_back({PlainName(absl::StrCat("fcs/advance-cmd-norm[", i, "]")), 1});
  for (const auto& [property, value] : levers) {
    if (hangar.Has(property)) commands += SetCommand(property, value);
  }
  return commands;
}

// All but the position over the ground.
Reading Read(std::span<const double> row) {
  Reading now{.position = {0, 0, row[kHeight] * kFootM},
              .velocity = btVector3(row[kNorth], -row[kEast], -row[kDown]) * kFootM,
              .latitude_deg = row[kLatitude],
              .longitude_deg = row[kLongitude],
              .bank_rad = row[kBank],
              .pitch_rad = row[kPitch],
              .heading_rad = row[kHeading],
              .roll_rate_rps = row[kRollRate],
              .pitch_rate_rps = row[kPitchRate],
              .yaw_rate_rps = row[kYawRate],
              .airspeed_mps = row[kAirspeed] * kFootM,
              .alpha_rad = row[kAlpha],
              .beta_rad = row[kBeta],
              .load_g = row[kLoad],
              .thrust_n = row[kThrust] * kPoundN,
              .on_wheels = row[kWheels] > 0,
              .scrapes = row[kScrapes] > 0,
              .fuel_lbs = row[kFuel]};
  now.world_from_body.setEulerZYX(-now.heading_rad, -now.pitch_rad, now.bank_rad);
  // The horizon, against which the attitude is measured, tips as the aircraft goes round the Earth.
  const btVector3 horizon_rate = btVector3(0, 0, 1).cross(now.velocity) / kEarthRadiusM;
  now.angular_velocity =
      quatRotate(now.world_from_body, {row[kRollRate], -row[kPitchRate], -row[kYawRate]}) -
      horizon_rate;
  return now;
}

}  // namespace

Aircraft::Aircraft(const Hangar& hangar, const Rigging& rigging, const Start& start)
    : rigging_(rigging),
      jsbsim_(hangar.program(), hangar.root(),
              {.aircraft = hangar.model().name,
               .initial_conditions =
                   InitialConditions(start, !(rigging.cranked && hangar.HasPistons())),
               .columns = kColumns,
               .first_commands = FirstCommands(hangar, rigging, start)}),
      reading_{.position = start.position, .longitude_deg = start.longitude_deg} {
  if (start.stands) levers_.emplace(hangar);
  for (const auto& [property, value] : hangar.model().settings) Set(property, value);
  for (int i = 0; start.keeps_fuel; ++i) {
    const std::string tank = PlainName(absl::StrCat("propulsion/tank[", i, "]/contents-lbs"));
    if (!hangar.Has(tank)) break;
    refill_ += SetCommand(tank, Get(tank));
  }
}

void Aircraft::RunUp(const Controls& controls, double seconds) {
  for (int tick = 0; tick < seconds * kTickHz; ++tick) Tick(controls);
}

void Aircraft::Release() {
  jsbsim_.Begin(Integrators(true));
  Continue();
  Finish();
  held_ = false;
}

double Aircraft::Get(const std::string& property) {
  const std::optional<double> value = ValueIn(jsbsim_.Tick("get " + property + "\n"));
  if (!value) throw std::runtime_error("JSBSim has no property " + property);
  return *value;
}

void Aircraft::Set(const std::string& property, double value) {
  // Each of JSBSim's refusals has this word.
  if (jsbsim_.Tick(SetCommand(property, value)).find("property") != std::string::npos) {
    throw std::runtime_error("--set " + property +
                             ": the aircraft has no such property; JSBSim --catalog lists them");
  }
}

void Aircraft::SetWind(const btVector3& wind) { commands_ = WindCommands(wind); }

template <class Call>
void Aircraft::UnlessBroken(const Call& call) {
  try {
    if (!broken_) call();
  } catch (const NumericFault&) {
    if (held_) throw;
    broken_ = true;
  }
}

void Aircraft::Begin(const Controls& controls) {
  if (--ticks_to_refill_ <= 0) {
    ticks_to_refill_ = kTickHz;
    commands_ += refill_;
  }
  UnlessBroken([&] {
    jsbsim_.Begin(std::exchange(commands_, {}) + ControlsCommand(controls, rigging_) +
                  (levers_ ? levers_->Move(controls.systems) : ""));
  });
}

void Aircraft::Continue() {
  UnlessBroken([&] { jsbsim_.Continue(); });
}

void Aircraft::Finish() {
  constexpr double kAbsurd = 1e8;
  UnlessBroken([&] { jsbsim_.Finish(); });
  const std::span<const double> row = jsbsim_.row();
  broken_ = broken_ || (!held_ && row[kIntegrator] == 0) ||
            !std::ranges::all_of(row, [](double value) { return std::abs(value) < kAbsurd; });
  if (broken_) return;
  Reading now = Read(row);
  // Summing the velocity lays the round Earth flat with no mismatch between it and the position.
  const btVector3 moved = (reading_.velocity + now.velocity) * (held_ ? 0 : kTickS / 2);
  now.position.setX(reading_.position.x() + moved.x());
  now.position.setY(reading_.position.y() + moved.y());
  // The Earth turns on under an aircraft that is held.
  if (held_) turned_deg_ = reading_.longitude_deg - now.longitude_deg;
  now.longitude_deg = std::remainder(now.longitude_deg + turned_deg_, 360);
  reading_ = now;
}

void Aircraft::Tick(const Controls& controls) {
  Begin(controls);
  Continue();
  Finish();
}

}  // namespace sortie::jsbsim
