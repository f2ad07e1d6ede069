#include "pilot/families/thruster/guidance/back_out.h"

namespace sortie::pilot::thruster {
namespace {

struct BackOutTuning {
  // It counts as stuck at a wall within this many radii of one. More blames walls for a jam of
  // ships.
  float at_wall_radii = 1.2F;
  // Within this many radii of the last time, it is the same place. Less may never add up the tries.
  float same_place_radii = 3;
  // Times stuck in one place before the goal is unreachable. Fewer gives up on a tight passage.
  int tries = 5;
  // It backs out at cruise speed over this. Faster overshoots the turns of its trail.
  float speed_divisor = 2;

  // A roomier place is found in steps away from the nearest wall within this many radii, each this
  // share of the distance to it. Longer steps bounce between two walls; fewer end short of the
  // room.
  int room_steps = 12;
  float room_look_radii = 2;
  float room_step_share = 0.3F;

  // For this long afterwards it accepts a share of the usual clearance, and a smaller one when
  // stuck again. Smaller scrapes the walls; larger, or shorter, is stopped by the same gap.
  float squeeze_s = 12;
  float squeeze_share = 0.6F;
  float tight_squeeze_share = 0.35F;
};
constexpr BackOutTuning kBackOut;

Position RoomierPlace(const Situation& situation) {
  const float hull_m = situation.vehicle().radius_m;
  Position place = situation.position();
  for (int step = 0; step < kBackOut.room_steps; ++step) {
    const Level::Surface nearest =
        situation.level().Nearest(place, kBackOut.room_look_radii * hull_m);
    place = Moved(place, nearest.away * (kBackOut.room_step_share * nearest.distance_m));
  }
  return place;
}

}  // namespace

void BackOut::NoteStuck(const Situation& situation, Navigator& navigator) {
  const float hull_m = situation.vehicle().radius_m;
  // Other ships, or a game that has frozen this one, will pass.
  const float at_wall_m = kBackOut.at_wall_radii * hull_m;
  if (situation.level().Nearest(situation.position(), at_wall_m).away.isZero()) return;
  const bool again = Distance(situation.position(), stuck_at_) < kBackOut.same_place_radii * hull_m;
  times_stuck_ = again ? times_stuck_ + 1 : 1;
  stuck_at_ = situation.position();
  stuck_at_s_ = situation.now_s();
  navigator.NoteStuck(situation.position());
}

bool BackOut::IsStuck(const Situation& situation, bool backing_out, Trail& trail,
                      Navigator& navigator) {
  if (!backing_out && !trail.IsStuck(situation)) return false;
  trail.Excuse(situation);
  if (backing_out)
    return Distance(situation.position(), way_out_) >= situation.vehicle().frontal_radius_m;
  NoteStuck(situation, navigator);
  // Where the trail is too short, or has failed before, it makes for more room instead.
  const std::optional<Position> way_back = trail.WayOut(situation);
  const bool has_failed = times_stuck_ > 0 && times_stuck_ % 2 == 0;
  way_out_ = way_back && !has_failed ? *way_back : RoomierPlace(situation);
  return true;
}

Intent BackOut::Fly(const Situation& situation, const Trail& trail) const {
  Intent intent =
      FlyDirect(situation, {.goal = trail.NextPointBack(situation, way_out_),
                            .speed_mps = situation.vehicle().cruise_mps / kBackOut.speed_divisor,
                            .radius_m = 0});
  // There may be no room to turn round.
  intent.attitude.facing = situation.LevelHeading();
  return intent;
}

bool BackOut::IsHopeless() const { return times_stuck_ >= kBackOut.tries; }

float BackOut::WallClearanceShare(const Situation& situation) const {
  if (situation.Since(stuck_at_s_) >= kBackOut.squeeze_s) return 1;
  return times_stuck_ > 1 && !situation.feels_its_way() ? kBackOut.tight_squeeze_share
                                                        : kBackOut.squeeze_share;
}

}  // namespace sortie::pilot::thruster
