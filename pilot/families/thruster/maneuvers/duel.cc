#include "pilot/families/thruster/maneuvers/duel.h"

#include "pilot/sense/sight.h"
#include "proto/repertoire.h"

namespace sortie::pilot::thruster {
namespace {

struct DuelTuning {
  // Of cruise speed, on reaching the standoff distance. Faster rushes past the target.
  float meeting_speed_share = 0.7F;
  // The least standoff, in its own radii plus the target's. Less leaves avoidance to keep them
  // apart.
  float standoff_own_radii = 2;
  float standoff_target_radii = 1.2F;
  // A target is in reach within this share of the weapon's range, or this many standoff distances.
  // Less goes on pursuing when it could fight; more strafes out of range.
  float reach_share = 0.9F;
  float reach_standoffs = 1.5F;
  // Times the speed at which it can just circle the target. More spirals outwards; less is easier
  // to hit.
  float circling_factor = 1.3F;
  // Times stretch for a ship that takes longer than this to gain its strafing speed, by up to this
  // factor. With less stretch, a heavy ship changes its mind before it has changed its course.
  float usual_pace_s = 2;
  float slowest_pace = 3.0F;
  // A weapon bears within this angle, and is coming to bear while it gains as much. Less takes a
  // nose that only wavers for one that is swinging round.
  float bears_within = Radians(25);
};
constexpr DuelTuning kDuel;

enum class Fliers { kAll, kStrafing, kPointing };

struct Row {
  const char* name;
  const Maneuver& (*get)();
  Skill from;
  Fliers fliers;
};

constexpr std::array kManeuvers = {
#define SORTIE_MANEUVER(name, Class, from, craft) \
  Row{#name, Class##Maneuver, Skill::from, Fliers::craft},
#include "pilot/families/thruster/maneuvers/maneuvers.inc"
#undef SORTIE_MANEUVER
};

void NoteSwing(Duel& duel) {
  FightMemory& memory = duel.memory;
  const Situation& situation = duel.situation;
  const Vec3 line = situation.motion().world_from_body.conjugate() * duel.to_target;
  float off_aim = kFar;
  for (const Mount& mount : situation.vehicle().mounts) {
    const Bearing bearing = mount.is_turret ? mount.Limit(Bearing::Of(line)) : mount.rest;
    if (mount.is_aimed()) off_aim = std::min(off_aim, AngleBetween(line, bearing.Direction()));
  }
  if (memory.maneuver != nullptr && duel.in_sight && duel.in_reach &&
      off_aim > kDuel.bears_within && off_aim > memory.off_aim - kDuel.bears_within)
    return;
  memory.swung_at_s = situation.now_s();
  memory.off_aim = off_aim;
}

}  // namespace

Duel::Duel(const Situation& known, const Ship& enemy, float ordered_speed_mps, FightMemory& fight,
           Navigator& own_navigator, Random& own_random)
    : situation(known),
      target(enemy),
      memory(fight),
      navigator(own_navigator),
      random(own_random),
      speed_mps(ordered_speed_mps),
      part(known.NearestPartOf(enemy)),
      target_position(part.centre),
      to_target(
          UnitOr(known.Confined(Between(known.position(), target_position)), known.LevelHeading())),
      range_m(Distance(known.position(), target_position)),
      standoff_m(std::max({std::lerp(fight.min_reach_m, fight.reach_m, tactics().standoff()),
                           kDuel.standoff_own_radii * known.vehicle().radius_m +
                               kDuel.standoff_target_radii * part.radius_m})),
      screen(FindScreen(known.scene, known.self, target_position, enemy)),
      in_sight(known.CanAimAt(enemy) && known.HasLine(known.position(), target_position)),
      in_reach(range_m <
               std::max(kDuel.reach_share * fight.reach_m, kDuel.reach_standoffs * standoff_m)),
      ring(in_reach ? fight.ring.LookRound(known) : Ring{}),
      // No faster than it can go round the target.
      strafe_mps(std::min({speed_mps, known.vehicle().cruise_mps,
                           kDuel.circling_factor * std::sqrt(known.agility.cornering_mps2 *
                                                             std::max(range_m, standoff_m))})),
      pace(std::clamp(strafe_mps / (kDuel.usual_pace_s * known.agility.cornering_mps2), 1.0F,
                      kDuel.slowest_pace)) {}

float Duel::ApproachSpeed() const {
  const float receding_mps = std::max(0.0F, target.motion.velocity.dot(to_target));
  const float own_half_m = std::max(0.0F, range_m - standoff_m) / 2;
  return std::min(
      speed_mps,
      receding_mps + situation.agility.SpeedToSlowIn(
                         own_half_m, kDuel.meeting_speed_share * situation.vehicle().cruise_mps,
                         situation.agility.Trust(situation.motion().velocity.norm())));
}

float Duel::TimeToCollide() const {
  const float closing_mps = (situation.motion().velocity - part.velocity).dot(to_target);
  const float gap_m = range_m - situation.vehicle().radius_m - part.radius_m;
  return closing_mps > 0 ? std::max(gap_m, 0.0F) / closing_mps : kFar;
}

Intent Fight(Duel& duel) {
  FightMemory& memory = duel.memory;
  if (duel.in_sight) memory.saw_target_at_s = duel.situation.now_s();
  NoteSwing(duel);
  for (const Row& row : kManeuvers) {
    if (row.from > Skill::kEasy && row.from > SkillOf(duel.situation.doctrine)) continue;
    if (row.fliers != Fliers::kAll &&
        (row.fliers == Fliers::kPointing) != duel.situation.agility.follows_nose())
      continue;
    const Maneuver& maneuver = row.get();
    if (&maneuver == memory.maneuver && !maneuver.IsDone(duel)) break;
    const char* reason = maneuver.ShouldEnter(duel);
    if (reason == nullptr) continue;
    memory.maneuver = &maneuver;
    memory.reason = reason;
    memory.since_s = duel.situation.now_s();
    memory.chose_strafe_at_s = kNever;
    break;
  }
  return memory.maneuver->Fly(duel);
}

Doing DescribeFight(const FightMemory& memory) {
  for (const Row& row : kManeuvers) {
    if (&row.get() == memory.maneuver) return {row.name, memory.reason};
  }
  return {};
}

}  // namespace sortie::pilot::thruster
