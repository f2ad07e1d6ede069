#include "pilot/families/thruster/guidance/exit.h"
#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

struct MakeRoomTuning {
  // It starts once its nose has come no nearer to the target for this long, with a wall within its
  // radius. Shorter leaves a place that it was about to turn in.
  float pinned_s = 2;
  // The room that it looks for, in its radii. Near 1, avoidance may still hold its nose.
  float room_radii = 1.4F;
  // Shorter gives up on the way; longer goes on after the fight has moved.
  float longest_s = 10;
};
constexpr MakeRoomTuning kMakeRoom;

// Leaves a place that is too narrow to swing its nose round in.
class MakeRoom final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const Situation& situation = duel.situation;
    const float hull_m = situation.vehicle().radius_m;
    FightMemory& memory = duel.memory;
    if (situation.Since(memory.swung_at_s) < kMakeRoom.pinned_s * duel.pace) return nullptr;
    memory.swung_at_s = situation.now_s();
    if (situation.level()
            .Nearest(situation.position(), kMakeRoom.room_radii * hull_m)
            .away.isZero())
      return nullptr;
    // With no room in reach, it goes on along the street to look for some.
    const Vec3 onward = situation.LevelHeading();
    const float open_m = situation.level().Raycast(situation.position(), onward,
                                                   kMakeRoom.longest_s * duel.strafe_mps);
    memory.spot =
        FindExit(situation, kMakeRoom.room_radii * hull_m)
            .value_or(Moved(situation.position(), onward * std::max(open_m - 2 * hull_m, 0.0F)));
    return "it has no room here to swing its nose round";
  }

  bool IsDone(const Duel& duel) const override {
    const Situation& situation = duel.situation;
    const float hull_m = situation.vehicle().radius_m;
    return duel.age_s() > kMakeRoom.longest_s * duel.pace ||
           Distance(situation.position(), duel.memory.spot) < hull_m ||
           situation.level()
               .Nearest(situation.position(), kMakeRoom.room_radii * hull_m)
               .away.isZero();
  }

  Intent Fly(Duel& duel) const override {
    duel.memory.swung_at_s = duel.situation.now_s();
    Intent intent = FlyDirect(duel.situation, {.goal = duel.memory.spot,
                                               .speed_mps = duel.strafe_mps,
                                               .radius_m = duel.situation.vehicle().radius_m,
                                               .stop = true});
    const Vec3 nose = Nose(duel.situation.motion().world_from_body);
    if (intent.attitude.facing.dot(nose) < 0) intent.attitude.facing *= -1;
    return intent;
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(MakeRoom)

}  // namespace sortie::pilot::thruster
