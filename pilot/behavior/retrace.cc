#include "pilot/behavior/behavior.h"

namespace sortie::pilot {
namespace {

// Backs out along the trail after getting stuck.
class Retrace final : public Behavior {
 public:
  const char* name() const override { return "retrace"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    constexpr const char* kReason = "it was stuck, so it goes back the way it came";
    const float longest_s = situation.doctrine.flying().retrace_s();
    if (active) {
      mind.trail.Excuse(situation);
      const bool there =
          Distance(situation.position(), mind.way_out) < situation.vehicle().frontal_radius_m;
      return there || situation.Since(mind.state_since_s) > longest_s ? nullptr : kReason;
    }
    if (longest_s <= 0 || !mind.trail.IsStuck(situation)) return nullptr;
    const std::optional<Position> way_out = mind.trail.WayOut(situation);
    if (!way_out) return nullptr;
    mind.way_out = *way_out;
    return kReason;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    Intent intent = FlyDirect(situation, {.goal = mind.trail.NextPointBack(situation, mind.way_out),
                                          .speed_mps = situation.vehicle().cruise_mps / 2,
                                          .radius_m = 0});
    // There may be no room to turn round.
    intent.attitude.facing = situation.LevelHeading();
    return intent;
  }
};

}  // namespace

const Behavior& RetraceBehavior() {
  static const Retrace kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
