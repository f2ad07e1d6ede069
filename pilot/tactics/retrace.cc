#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

void NoteStuck(const Situation& situation, Mind& mind) {
  const float hull_m = situation.vehicle().radius_m;
  mind.trail.Excuse(situation);
  // Other ships, or a game that has frozen this one, will pass.
  if (situation.level().Nearest(situation.position(), 1.2F * hull_m).away.isZero()) return;
  const bool again = Distance(situation.position(), mind.stuck_at) < 3 * hull_m;
  mind.times_stuck = again ? mind.times_stuck + 1 : 1;
  mind.stuck_at = situation.position();
  mind.stuck_at_s = situation.now_s();
  mind.navigator.NoteStuck(situation.position());
}

Position RoomierPlace(const Situation& situation) {
  const float hull_m = situation.vehicle().radius_m;
  Position place = situation.position();
  for (int step = 0; step < 12; ++step) {
    const Level::Surface nearest = situation.level().Nearest(place, 2 * hull_m);
    place = Moved(place, nearest.away * (0.3F * nearest.distance_m));
  }
  return place;
}

// Backs out along the trail after getting stuck.
class Retrace final : public Behavior {
 public:
  const char* name() const override { return "retrace"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    constexpr const char* kReason = "it was stuck, so it backs out";
    const float longest_s = situation.doctrine.flying().retrace_s();
    if (active) {
      mind.trail.Excuse(situation);
      const bool there =
          Distance(situation.position(), mind.way_out) < situation.vehicle().frontal_radius_m;
      return there || situation.Since(mind.state_since_s) > longest_s ? nullptr : kReason;
    }
    if (longest_s <= 0 || !mind.trail.IsStuck(situation)) return nullptr;
    NoteStuck(situation, mind);
    // Where the trail is too short, or has failed before, it makes for more room instead.
    const std::optional<Position> way_back = mind.trail.WayOut(situation);
    const bool has_failed = mind.times_stuck > 0 && mind.times_stuck % 2 == 0;
    mind.way_out = way_back && !has_failed ? *way_back : RoomierPlace(situation);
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
