#include "pilot/tactics/headway.h"

#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct HeadwayTuning {
  // Its patience: this long, and the time of so many full turns, and that to cross its range so
  // often. Less breaks off a wait that would have ended; more leaves a game with an idle ship.
  float patience_s = 18;
  float patience_turns = 2;
  float patience_crossings = 3;
  // It tries another way each time that runs out, and this time is the last.
  int tries = 4;
  // Its range begins as so many turning rooms, and doubles each time that it is left, so that a
  // loop of any size comes to lie within it. Fewer rooms take longer to notice a wide one.
  float range_rooms = 2;
  // Nearer than so many turning rooms, a craft is at the place that it keeps or circles.
  float there_rooms = 2;
  // Waits on an airfield, and passes at the ground, take this many times as long.
  float procedure_patience = 5;
};
constexpr HeadwayTuning kHeadway;

class Objectives {
 public:
  explicit Objectives(const Decision& decision)
      : decision_(decision), situation_(decision.situation) {}

  std::optional<Objective> operator()(const Goal::Reach& goal) const {
    const bool is_exact = decision_.craft.LeastSpeed() == 0;
    return Towards(goal.point, goal.speed_mps,
                   !goal.stops ? 0
                   : is_exact  ? 2 * goal.radius_m
                               : there_m());
  }
  std::optional<Objective> operator()(const Goal::Orbit& goal) const {
    return Kept(Towards(goal.centre, goal.speed_mps, 2 * goal.radius_m + there_m()));
  }
  std::optional<Objective> operator()(const Goal::Hold& goal) const {
    if (!goal.point) return std::nullopt;
    // It may be standing aside for something large.
    return Kept(Towards(*goal.point, goal.speed_mps, there_m()));
  }
  std::optional<Objective> operator()(const Goal::KeepStation& goal) const {
    return Kept(Towards(situation_.Known(goal.leader)->motion.position, goal.speed_mps,
                        goal.offset.norm() + there_m()));
  }
  std::optional<Objective> operator()(const Goal::Pose& goal) const {
    const Motion& host = situation_.Frame(goal.host)->motion;
    return Objective{goal.place - host.PlaceOf(situation_.self.motion.position), goal.speed_mps};
  }
  std::optional<Objective> operator()(const Goal::Fight& goal) const {
    if (situation_.Since(decision_.memory.fired_at_s) < 2 * situation_.think_interval_s())
      return std::nullopt;
    std::optional<Objective> objective =
        Kept(Towards(situation_.Known(goal.target)->motion.position, goal.speed_mps, 0));
    if (objective) objective->step = goal.target.life;
    return objective;
  }
  std::optional<Objective> operator()(const Goal::Strike& goal) const {
    const bool is_busy = situation_.Since(decision_.memory.fired_at_s) < kHeadway.patience_s;
    return goal.search || is_busy ? std::nullopt : Procedure();
  }
  std::optional<Objective> operator()(const Goal::Taxi& /*goal*/) const { return Procedure(); }
  std::optional<Objective> operator()(const Goal::TakeOff& /*goal*/) const { return Procedure(); }
  std::optional<Objective> operator()(const Goal::Return& /*goal*/) const { return Procedure(); }
  std::optional<Objective> operator()(const Goal::Land& /*goal*/) const { return Procedure(); }
  template <class Other>
  std::optional<Objective> operator()(const Other& /*goal*/) const {
    return std::nullopt;
  }

 private:
  float there_m() const { return kHeadway.there_rooms * decision_.craft.TurningRoom(); }

  std::optional<Objective> Towards(const Position& point, float speed_mps, float there_m) const {
    const Vec3 offset = situation_.Confined(Between(situation_.position(), point));
    return offset.norm() < there_m ? std::nullopt : std::optional(Objective{offset, speed_mps});
  }
  static std::optional<Objective> Kept(std::optional<Objective> objective) {
    if (objective) objective->is_given_up = false;
    return objective;
  }
  std::optional<Objective> Procedure() const {
    const FlightStrip& strip = decision_.memory.strip;
    return Objective{.offset = strip.airfield && strip.phase() != Phase::kEnRoute
                                   ? Between(situation_.position(), strip.airfield->centre())
                                   : Vec3::Zero(),
                     .speed_mps = decision_.craft.CruiseSpeed(),
                     .step = static_cast<uint32_t>(strip.phase()),
                     .patience = kHeadway.procedure_patience,
                     .is_given_up = false};
  }

  const Decision& decision_;
  const Situation& situation_;
};

}  // namespace

std::optional<Objective> ObjectiveOf(const Goal& goal, const Decision& decision) {
  return std::visit(Objectives(decision), goal.what);
}

Headway::Verdict Headway::Check(const Objective& objective, const Decision& decision) {
  const Vehicle& vehicle = decision.vehicle();
  const float left_m = objective.offset.norm();
  const bool is_nearer = std::exchange(step_, objective.step) != objective.step ||
                         left_m < least_m_ - vehicle.radius_m;
  if (is_nearer || (objective.offset - anchor_).norm() > range_m_) {
    range_m_ = is_nearer ? kHeadway.range_rooms * decision.craft.TurningRoom() : 2 * range_m_;
    anchor_ = objective.offset;
    gained_at_s_ = decision.situation.now_s();
  }
  if (is_nearer) {
    least_m_ = left_m;
    tries_ = 0;
  }
  const float patience_s =
      kHeadway.patience_s + kHeadway.patience_turns * 2 * kPi / vehicle.turn_rate +
      kHeadway.patience_crossings * range_m_ / std::min(objective.speed_mps, vehicle.cruise_mps);
  if (decision.situation.Since(gained_at_s_) < objective.patience * patience_s)
    return Verdict::kGoesOn;
  gained_at_s_ = decision.situation.now_s();
  return ++tries_ == kHeadway.tries ? Verdict::kHopeless : Verdict::kTryAnotherWay;
}

}  // namespace sortie::pilot
