#include "hosts/play/seat.h"

#include "hosts/arena/rival_seat.h"
#include "hosts/common/to_the_death.h"

namespace sortie::arena {
namespace {

constexpr SquadId kPlayersSquad = 1;
constexpr double kThrottlePerS = 0.6;
constexpr double kSpeedResponseS = 0.25;
constexpr double kLevellingGain = 1.5;
// A target counts as this much further from the nose for each kilometre of range.
constexpr double kRadiansPerKm = 0.4;
constexpr double kLoyaltyRad = 0.1;

float Axis(double value) { return static_cast<float>(std::clamp(value, -1.0, 1.0)); }

// The stick asks for a velocity, and the wings come level by themselves.
Controls Hover(const Craft& craft, const Stick& stick) {
  const ShipSpec& spec = craft.spec;
  const btMatrix3x3& axes = craft.pose.getBasis();
  const btVector3 wanted = btVector3(stick.ahead, -stick.right, stick.up) *
                           (stick.boost ? spec.boost_mps : spec.cruise_mps);
  const btVector3 push = (wanted - craft.velocity * axes) / kSpeedResponseS;
  const auto share = [](double mps2, double most) { return most > 0 ? Axis(mps2 / most) : 0; };
  return {.pitch = spec.planar ? 0 : Axis(stick.pitch),
          .yaw = Axis(stick.yaw),
          .roll = Axis(stick.roll != 0 ? stick.roll : -kLevellingGain * axes.getColumn(1).z()),
          .throttle = spec.sideways_mps2 > 0 ? share(push.x(), spec.ahead_mps2) : Axis(stick.ahead),
          .strafe_right = share(-push.y(), spec.sideways_mps2),
          .strafe_up = share(push.z(), spec.vertical_mps2),
          .boost = stick.boost};
}

}  // namespace

Seat::Seat(Match& match, bool has_wingmen) : match_(match), has_wingmen_(has_wingmen) {
  match.pilots().HandOver(kShip, FlownBy::kHost);
  const ShipSpec& spec = match.crafts().at(kShip).spec;
  if (spec.airframe) hands_.emplace(AirplaneOf(spec), /*keenness=*/0);
}

void Seat::PickTarget(const Craft& own) {
  std::optional<ShipId> best;
  double least_rad = 1e9;
  for (const auto& [id, other] : match_.crafts()) {
    if (other.team == own.team) continue;
    const btVector3 line = other.position() - own.position();
    const double off_rad = own.nose().angle(line) + kRadiansPerKm * line.length() / 1000 -
                           (id == target_ ? kLoyaltyRad : 0);
    if (off_rad < least_rad) std::tie(best, least_rad) = std::pair(id, off_rad);
  }
  if (std::exchange(target_, best) != best) match_.pilots().SetTarget(kShip, best);
}

void Seat::Fly(const Stick& stick, double dt_s) {
  const auto found = match_.crafts().find(kShip);
  if (found == match_.crafts().end()) return;
  Craft& craft = found->second;
  PickTarget(craft);
  if (hands_) {
    throttle_ = std::clamp(throttle_ + kThrottlePerS * stick.ahead * dt_s, 0.0, 1.0);
    craft.controls = hands_->Obey(Sight(craft, match_.simulation().wind()),
                                  {stick.roll, stick.pitch, stick.yaw}, dt_s);
    craft.controls.throttle = stick.boost ? 1 : static_cast<float>(throttle_);
    craft.controls.boost = stick.boost;
  } else {
    craft.controls = Hover(craft, stick);
  }
  craft.controls.fire = stick.fire ? ~0U : 0;
}

void Seat::Call(const std::string& call) {
  const std::map<std::string, Order> orders = {{"attack_my_target", AttackMyTarget{}},
                                               {"cover_me", CoverMe{}},
                                               {"break", BreakFormation{}},
                                               {"rejoin", Regroup{}},
                                               {"engage", Engage{}}};
  const auto found = orders.find(call);
  if (found == orders.end() || !has_wingmen_ || !match_.crafts().contains(kShip)) return;
  Order order = found->second;
  order.press_on = true;
  match_.pilots().GiveSquadOrder(kPlayersSquad, order);
  // They fight on once the target is down, and stay close once they have formed up.
  if (call == "attack_my_target")
    match_.pilots().AppendSquadOrder(kPlayersSquad, hosts::ToTheDeath());
  if (call == "rejoin") match_.pilots().AppendSquadOrder(kPlayersSquad, CoverMe{});
}

}  // namespace sortie::arena
