#include "hosts/arena/model_draw.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_format.h"

namespace sortie::arena {
namespace {

// Gives a ship one trait after another.
class Draw {
 public:
  Draw(ShipSpec& ship, Dice& dice) : ship_(ship), model_(ship.model.emplace()), dice_(dice) {
    model_.mass_kg = Spread(1, 20'000);
    const double turn = Spread(0.75, 1.35);
    ship_ = ship_.Scaled(Spread(0.7, 1.5), turn * Spread(0.7, 1.5));
    ship_.turn_dps *= turn;
    ship_.lag_s = Spread(0.02, 0.16);
    for (int i = 0; i < 3; ++i) {
      model_.travel_lags_s[i] = ship_.lag_s * Spread(0.6, 1.6);
      model_.turn_lags_s[i] = ship_.lag_s * Spread(0.6, 1.6);
    }
  }

  void Damped() {
    LinearDamping();
    TorqueAgainstDamping();
  }

  void Quadratic() {
    ship_.caps_speed = false;
    model_.square_drag_per_m = ship_.ahead_mps2 / (ship_.cruise_mps * ship_.cruise_mps);
    model_.boost_factor = std::pow(ship_.boost_mps / ship_.cruise_mps, 2);
    model_.boost = dice_.Chance(0.5) ? FlightModel::Boost::kCutsDrag : MoreThrust();
  }

  void SetPoint() {
    model_.drive = FlightModel::Drive::kSetPoints;
    ship_.stick_commands_speed = true;
    ship_.caps_speed = false;
    model_.ease_s = Spread(0.25, 1.6);
    model_.turn_ease_s = dice_.Chance(0.5) ? Spread(0.05, 0.3) : 0;
    model_.thrust_limits_ease = dice_.Chance(0.5);
    // What a full stick gives from rest.
    for (double* accel :
         {&ship_.ahead_mps2, &ship_.astern_mps2, &ship_.sideways_mps2, &ship_.vertical_mps2}) {
      if (*accel > 0 && !model_.thrust_limits_ease) *accel = ship_.cruise_mps / model_.ease_s;
    }
  }

  void Curved() {
    model_.travel_curve = AnyCurve();
    model_.turn_curve = dice_.Chance(0.5) ? model_.travel_curve : AnyCurve();
  }

  void Trailing() {
    ship_.astern_mps2 = ship_.sideways_mps2 = ship_.vertical_mps2 = 0;
    ship_.ahead_mps2 = ship_.cruise_mps * Spread(0.7, 3);
    LinearDamping();
    if (dice_.Chance(0.3)) TorqueAgainstDamping();
  }

  void OnRails() {
    model_.drive = FlightModel::Drive::kOnRails;
    ship_.sideways_mps2 = ship_.vertical_mps2 = 0;
    ship_.stick_commands_speed = dice_.Chance(0.75);
    model_.ease_s = dice_.Chance(0.5) ? Spread(0.2, 1) : 0;
    model_.reverses = dice_.Chance(0.4);
  }

  void NeverStops() {
    OnRails();
    model_.reverses = false;
    model_.least_speed_mps = ship_.cruise_mps * dice_.Between(0.2, 0.5);
    model_.idle = static_cast<FlightModel::Idle>(dice_.Below(3));
  }

  void Mixed() {
    constexpr std::array kDrives = {&Draw::LinearDamping, &Draw::Quadratic, &Draw::BothDrags,
                                    &Draw::SetPoint,      &Draw::Trailing,  &Draw::Gripping,
                                    &Draw::OnRails,       &Draw::NeverStops};
    (this->*kDrives[dice_.Below(kDrives.size())])();
    const bool torque = dice_.Chance(0.5);
    if (torque) TorqueAgainstDamping();
    if (!torque || dice_.Chance(0.6)) Curved();
    if (!torque && dice_.Chance(0.5)) model_.turn_ease_s = Spread(0.05, 0.3);
  }

 private:
  // Every doubling is as likely as any other.
  double Spread(double low, double high) {
    return std::exp(dice_.Between(std::log(low), std::log(high)));
  }

  FlightModel::Boost MoreThrust() {
    return dice_.Chance(0.5) ? FlightModel::Boost::kScalesThrust : FlightModel::Boost::kAfterburner;
  }

  FlightModel::Curve AnyCurve() {
    FlightModel::Curve curve{.dead_zone = dice_.Between(0.03, 0.25)};
    if (dice_.Chance(0.5)) {
      curve.exponent = dice_.Between(1.3, 3);
    } else {
      curve.cubic_share = dice_.Between(0.3, 0.9);
    }
    return curve;
  }

  void LinearDamping() {
    ship_.caps_speed = false;
    ship_.drag_per_s = model_.linear_damping_per_s = ship_.ahead_mps2 / ship_.cruise_mps;
    ship_.declares_drag = dice_.Chance(0.5);
    model_.boost = MoreThrust();
    model_.boost_factor = ship_.boost_mps / ship_.cruise_mps;
  }

  void BothDrags() {
    LinearDamping();
    const double share = dice_.Between(0.2, 0.8);
    ship_.drag_per_s = model_.linear_damping_per_s *= share;
    model_.square_drag_per_m = (1 - share) * ship_.ahead_mps2 / std::pow(ship_.cruise_mps, 2);
    model_.boost_factor *= share + (1 - share) * model_.boost_factor;
  }

  void TorqueAgainstDamping() {
    ship_.stick_commands_torque = true;
    model_.angular_damping_per_s = Spread(1.5, 8);
    ship_.turn_dps2 = ship_.turn_dps.z() * model_.angular_damping_per_s;
    if (!ship_.planar) ship_.turn_dps.setX(ship_.turn_dps.z());
  }

  void Gripping() {
    model_.grip_per_s = Spread(0.7, 10);
    model_.grip_keeps_speed = dice_.Chance(0.5);
    if (dice_.Chance(0.7)) ship_.sideways_mps2 = ship_.vertical_mps2 = 0;
  }

  ShipSpec& ship_;
  FlightModel& model_;
  Dice& dice_;
};

struct NamedModel {
  const char* name;
  void (Draw::*draw)();
};
constexpr std::array<NamedModel, 9> kModels = {{{"ideal", nullptr},
                                                {"damped", &Draw::Damped},
                                                {"quadratic", &Draw::Quadratic},
                                                {"set_point", &Draw::SetPoint},
                                                {"curved", &Draw::Curved},
                                                {"trailing", &Draw::Trailing},
                                                {"on_rails", &Draw::OnRails},
                                                {"never_stops", &Draw::NeverStops},
                                                {"mixed", &Draw::Mixed}}};

}  // namespace

std::vector<std::string> ModelNames() {
  std::vector<std::string> names(kModels.size());
  std::ranges::transform(kModels, names.begin(), &NamedModel::name);
  return names;
}

ShipSpec DrawModel(const std::string& name, ShipSpec ship, Dice& dice) {
  for (const NamedModel& model : kModels) {
    if (model.name == name && model.draw != nullptr) (Draw(ship, dice).*model.draw)();
  }
  return ship;
}

std::string DescribeModel(const ShipSpec& ship) {
  if (!ship.model) return "as its sheet says";
  const FlightModel& model = *ship.model;
  constexpr std::array kDrives = {"forces", "set points", "on rails"};
  constexpr std::array kBoosts = {"raises the limit", "scales the thrust", "is an afterburner",
                                  "cuts the drag"};
  std::string text = absl::StrFormat(
      "%s, throttle for %s, thrust %.3g/%.3g/%.3g m/s2, turns %.3g deg/s by %s, lag %.2g s, "
      "boost %s",
      kDrives[static_cast<size_t>(model.drive)], ship.stick_commands_speed ? "speed" : "thrust",
      ship.ahead_mps2, ship.astern_mps2, ship.sideways_mps2, ship.turn_dps.z(),
      ship.stick_commands_torque ? "torque" : "rate", ship.lag_s,
      kBoosts[static_cast<size_t>(model.boost)]);
  const auto add = [&](const char* name, double value, const char* unit, double usual = 0) {
    if (value != usual) absl::StrAppendFormat(&text, ", %s %.3g%s", name, value, unit);
  };
  add("damping", model.linear_damping_per_s, "/s");
  add("square drag", model.square_drag_per_m, "/m");
  add("angular damping", model.angular_damping_per_s, "/s");
  add("ease", model.ease_s, " s");
  add("turn ease", model.turn_ease_s, " s");
  add("grip", model.grip_per_s, "/s");
  add("least speed", model.least_speed_mps, " m/s");
  add("travel dead zone", model.travel_curve.dead_zone, "");
  add("travel exponent", model.travel_curve.exponent, "", 1);
  add("travel cubic share", model.travel_curve.cubic_share, "");
  add("turn dead zone", model.turn_curve.dead_zone, "");
  add("turn exponent", model.turn_curve.exponent, "", 1);
  add("turn cubic share", model.turn_curve.cubic_share, "");
  return model.reverses ? text : text + ", no reverse";
}

}  // namespace sortie::arena
