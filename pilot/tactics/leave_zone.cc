#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr float kMarginRadii = 4;

class LeaveZone final : public Behavior {
 public:
  const char* name() const override { return "leave_zone"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    const float hull_m = situation.vehicle().radius_m;
    const Position& position = situation.self.motion.position;
    const float margin_m = situation.aloft != nullptr ? EasyRadius(situation.path().speed_mps) / 2
                                                      : kMarginRadii * hull_m;
    if (const Zone* zone = situation.scene.Forbids(situation.self.team, position)) {
      mind.way_out = situation.Reachable(
          zone->WayOut(position, margin_m, situation.plane ? situation.plane->axis : -1));
    } else if (!active || Distance(position, mind.way_out) < 2 * hull_m ||
               situation.level().Nearest(position, 1.5F * hull_m).away.isZero()) {
      return nullptr;
    }
    return "it is on the wrong side of a keep-in or keep-out zone";
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    mind.station.reset();
    return mind.navigator.Steer(situation, {.goal = mind.way_out,
                                            .speed_mps = situation.vehicle().cruise_mps,
                                            .radius_m = situation.vehicle().radius_m,
                                            .stop = true});
  }

  bool MayEvade(const Situation& /*situation*/, const Mind& /*mind*/) const override {
    return false;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    mind.station.reset();
    return FlyTo(situation, mind.way_out, situation.vehicle().cruise_mps,
                 situation.envelope().cruise_mps);
  }
};

}  // namespace

const Behavior& LeaveZoneBehavior() {
  static const LeaveZone kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
