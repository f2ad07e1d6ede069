#pragma once

#include "pilot/core/composure.h"
#include "pilot/families/thruster/avoidance/cost_model.h"
#include "pilot/families/thruster/avoidance/responder.h"

namespace sortie::pilot::thruster {

// Picks the motion nearest to the intent that keeps clear of walls, ships, obstacles and missiles
// at once, and watches every tick that the ship still flies what was found safe.
class VelocitySelector {
 public:
  // `attitude` is the intent's, with any aiming worked out. `sweep` is scratch space.
  void Choose(const Situation& situation, const Intent& intent, const Attitude& attitude,
              HullSweep& sweep);

  // The next state does not follow from the last.
  void Forget() { calm_at_s_ = searched_at_s_ = kNever; }

  // False once the ship has strayed from the chosen motion by more than the room that it had.
  bool StillHolds(const Situation& situation) const;

  // What to fly now, for the present aim.
  Move MoveFor(const Situation& /*situation*/, const Attitude& wanted) const {
    return {choice_.velocity, choice_.stance == Stance::kAsWanted ? wanted : safe_attitude_};
  }
  void Explain(v1::Explanation& why) const;
  const char* response() const { return responder_.name(); }
  // Its path does not pass close to a wall.
  bool has_room() const { return has_room_; }
  Composure composure() const {
    return !must_avoid_             ? Composure::kCalm
           : responder_.overrules() ? Composure::kTense
                                    : Composure::kWary;
  }
  bool is_among_walls() const { return among_walls_; }

 private:
  // Whether the craft is so slow to change its motion that the last choice needs no second look.
  bool IsFresh(const Situation& situation, const Intent& intent) const;
  // The last choice and its score, if it was searched for just now and is about as good as it was.
  std::optional<CostModel::Score> Reconsider(const Situation& situation, const Intent& intent,
                                             CostModel& costs) const;

  Candidate choice_{Vec3::Zero()};
  Attitude safe_attitude_;
  Responder responder_;

  // The choice as it was rolled forward.
  double chosen_at_s_ = kNever;
  Vec3 chosen_for_ = Vec3::Zero();
  float step_s_ = 1;
  float room_m_ = 0;
  bool among_walls_ = false;
  bool has_room_ = true;
  bool must_avoid_ = false;
  Vec3 start_velocity_ = Vec3::Zero();
  double calm_at_s_ = kNever;  // When it last looked, and found nothing near.
  double searched_at_s_ = kNever;
  Vec3 searched_for_ = Vec3::Zero();
  float searched_cost_ = 0;
  // Made when it first comes among walls.
  struct Rolled {
    Position start;
    PathRollout path;
    std::array<Quat, kHeldSteps + 1> attitudes;
  };
  std::unique_ptr<Rolled> rolled_;
};

}  // namespace sortie::pilot::thruster
