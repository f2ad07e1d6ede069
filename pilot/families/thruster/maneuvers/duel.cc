#include "pilot/families/thruster/maneuvers/duel.h"

#include "pilot/sense/sight.h"
#include "proto/repertoire.h"

namespace sortie::pilot::thruster {
namespace {

constexpr float kMeetingSpeed = 0.7F;  // Of cruise speed.

struct Row {
  const char* name;
  const Maneuver& (*get)();
  Skill from;
};

constexpr std::array kManeuvers = {
#define SORTIE_MANEUVER(name, Class, from) Row{#name, Class##Maneuver, Skill::from},
#include "pilot/families/thruster/maneuvers/maneuvers.inc"
#undef SORTIE_MANEUVER
};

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
                           2 * known.vehicle().radius_m + 1.2F * part.radius_m})),
      screen(FindScreen(known.scene, known.self, target_position, enemy)),
      in_sight(known.CanAimAt(enemy) && known.HasLine(known.position(), target_position)),
      in_reach(range_m < std::max(0.9F * fight.reach_m, 1.5F * standoff_m)),
      ring(in_reach ? LookRound(known) : Ring{}),
      // No faster than it can go round the target.
      strafe_mps(std::min(
          {speed_mps, known.vehicle().cruise_mps,
           1.3F * std::sqrt(known.agility.cornering_mps2 * std::max(range_m, standoff_m))})),
      pace(std::clamp(strafe_mps / (2 * known.agility.cornering_mps2), 1.0F, 3.0F)) {}

float Duel::ApproachSpeed() const {
  const float receding_mps = std::max(0.0F, target.motion.velocity.dot(to_target));
  const float own_half_m = std::max(0.0F, range_m - standoff_m) / 2;
  return std::min(speed_mps,
                  receding_mps + situation.agility.SpeedToSlowIn(
                                     own_half_m, kMeetingSpeed * situation.vehicle().cruise_mps,
                                     situation.agility.braking_mps2));
}

Intent Fight(Duel& duel) {
  FightMemory& memory = duel.memory;
  if (duel.in_sight) memory.saw_target_at_s = duel.situation.now_s();
  for (const Row& row : kManeuvers) {
    if (row.from > Skill::kEasy && row.from > SkillOf(duel.situation.doctrine)) continue;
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
