#include "pilot/families/thruster/guidance/back_out.h"

namespace sortie::pilot::thruster {
namespace {

Position RoomierPlace(const Situation& situation) {
  const float hull_m = situation.vehicle().radius_m;
  Position place = situation.position();
  for (int step = 0; step < 12; ++step) {
    const Level::Surface nearest = situation.level().Nearest(place, 2 * hull_m);
    place = Moved(place, nearest.away * (0.3F * nearest.distance_m));
  }
  return place;
}

}  // namespace

void BackOut::NoteStuck(const Situation& situation, Navigator& navigator) {
  const float hull_m = situation.vehicle().radius_m;
  // Other ships, or a game that has frozen this one, will pass.
  if (situation.level().Nearest(situation.position(), 1.2F * hull_m).away.isZero()) return;
  const bool again = Distance(situation.position(), stuck_at_) < 3 * hull_m;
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
  Intent intent = FlyDirect(situation, {.goal = trail.NextPointBack(situation, way_out_),
                                        .speed_mps = situation.vehicle().cruise_mps / 2,
                                        .radius_m = 0});
  // There may be no room to turn round.
  intent.attitude.facing = situation.LevelHeading();
  return intent;
}

bool BackOut::IsHopeless() const {
  constexpr int kTries = 5;
  return times_stuck_ >= kTries;
}

float BackOut::WallClearanceShare(const Situation& situation) const {
  constexpr float kSqueezeS = 12;
  if (situation.Since(stuck_at_s_) >= kSqueezeS) return 1;
  return times_stuck_ > 1 && !situation.feels_its_way() ? 0.35F : 0.6F;
}

}  // namespace sortie::pilot::thruster
