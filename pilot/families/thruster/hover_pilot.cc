#include "pilot/families/thruster/hover_pilot.h"

#include "pilot/core/explain.h"
#include "pilot/families/thruster/guidance/aiming.h"
#include "pilot/families/thruster/guidance/round_hulls.h"
#include "pilot/sense/whiskers.h"

namespace sortie::pilot::thruster {

bool HoverPilot::Plan(const Situation& situation, const Inputs& inputs, Craft& craft) {
  // It may have just learnt that it has to be flown another way.
  const bool changed = followed_nose_ != situation.agility.follows_nose();
  followed_nose_ = situation.agility.follows_nose();
  const bool thinks = BeginTick(situation, inputs.orders) || changed;
  own_.trail.Record(situation, own_.intent);
  if (thinks) Think(situation, inputs.repertoire, craft);
  return thinks;
}

void HoverPilot::FinishTick(const Situation& situation, const Inputs& inputs, const Move& move,
                            const Attitude& wanted) {
  plan_ = situation.agility.ChangeBy(move.velocity - situation.motion().velocity,
                                     situation.motion().world_from_body.toRotationMatrix());
  if (situation.scene.whiskers_per_ship > 0) {
    const Position heading_for =
        own_.navigator.PlaceOnTheWay(situation, random_.Uniform(0, 1))
            .value_or(Moved(inputs.self.motion.position, own_.intent.velocity));
    AimWhiskers(situation,
                {followed_nose_ ? situation.motion().velocity + move.velocity / 2 : move.velocity,
                 heading_for, situation.Known(memory_.target)},
                random_, whiskers_);
  }
  if (inputs.why != nullptr) Explain(situation, wanted);
  if (inputs.summary != nullptr) {
    Summarize(situation, Describe(situation),
              followed_nose_ ? courses_.response() : selector_.response(), *inputs.summary);
  }
}

void HoverPilot::Relocate() {
  Pilot::Relocate();
  own_.navigator.Reset();
  own_.trail.Clear();
  own_.fight = {};
}

void HoverPilot::Think(const Situation& situation, const Repertoire& repertoire, Craft& craft) {
  Decide(situation, repertoire, craft);
  if (const Piece* door = own_.navigator.TakeDoor())
    memory_.reports.push_back({Report::Kind::kDoorCall, std::string(door->name)});
  Intent& intent = own_.intent;
  intent.never_trigger = never_trigger();
  intent.wall_clearance_share = own_.back_out.WallClearanceShare(situation);
  if (!intent.ignored) SteerRoundHulls(situation, intent);
  intent.velocity = situation.Confined(intent.velocity);
  intent.attitude.facing =
      UnitOr(situation.Confined(intent.attitude.facing), situation.LevelHeading());
  gunner_.Think(situation, situation.Known(memory_.target), random_);
  if (situation.why != nullptr) own_.navigator.ExplainRoute(situation);
}

Doing HoverPilot::Describe(const Situation& situation) const {
  return own_.fight.maneuver != nullptr ? DescribeFight(own_.fight)
                                        : own_.navigator.doing(situation);
}

Attitude HoverPilot::WantedAttitude(const Situation& situation) const {
  const Ship* mark = situation.Known(own_.intent.aim_at);
  return mark != nullptr && situation.vehicle().armed()
             ? Aim(situation, gunner_, *mark, own_.intent.attitude, own_.intent.closes)
             : own_.intent.attitude;
}

Move HoverPilot::Avoid(const Situation& situation, const Attitude& wanted, bool thinks,
                       HullSweep& scratch) {
  const Intent& intent = own_.intent;
  if (!followed_nose_) {
    if (thinks || !selector_.StillHolds(situation))
      selector_.Choose(situation, intent, wanted, scratch);
    return selector_.MoveFor(situation, wanted);
  }
  if (thinks || !courses_.StillHolds(situation)) {
    courses_.Choose(situation, intent, wanted,
                    intent.on_route ? own_.navigator.GuideFrom(situation.position()) : std::nullopt,
                    scratch);
  }
  return courses_.MoveFor(situation, wanted);
}

void HoverPilot::Explain(const Situation& situation, const Attitude& wanted) const {
  v1::Explanation& why = *situation.why;
  ExplainState(situation, Describe(situation));
  Write(own_.intent.velocity, why.mutable_wanted_velocity());

  Write(wanted.facing, why.mutable_wanted_facing());
  if (followed_nose_) {
    courses_.Explain(why);
  } else {
    selector_.Explain(why);
  }
  if (situation.plane) Write(situation.up(), why.mutable_plane_normal());
}

}  // namespace sortie::pilot::thruster
