#pragma once

#include <memory>
#include <optional>

#include "pilot/avoid/chooser.h"
#include "pilot/behavior/state_machine.h"
#include "pilot/control/thruster_controller.h"
#include "pilot/sense/whisker.h"
#include "pilot/weapon/gunner.h"

namespace sortie::pilot {

// One ship's pilot: sense, behaviour, manoeuvre, intent, avoidance, controller, commands.
class Pilot {
 public:
  struct Inputs {
    const Scene& scene;
    const Contacts& contacts;
    const Lookout& lookout;
    const Duty& duty;
    Orders& orders;
    const Ship& self;
    const v1::Doctrine& doctrine;
    const std::optional<Controls>& applied;
    v1::Explanation* why;
    HullSweep& scratch;
  };

  // `orders` and the ship's vehicle must outlive the pilot.
  Pilot(const Ship& ship, Orders& orders, uint64_t world_seed);

  Controls Fly(const Inputs& inputs);
  // The ship's next state does not follow from its last.
  void Relocate();

  ThrusterController& controller() { return controller_; }
  Navigator& navigator() { return mind_.navigator; }
  const std::vector<Whisker>& whiskers() const { return whiskers_; }
  std::span<const WeaponCommand> weapon_commands() const { return gunner_.commands(); }
  // The lost target that it has just stopped searching for, if any.
  ShipHandle TakeGivenUp() { return std::exchange(mind_.fight.given_up, {}); }
  ShipHandle target() const { return mind_.target; }
  const Vec3& wish() const { return intent_.velocity; }
  const VelocityChange& plan() const { return plan_; }

 private:
  void Think(const Situation& situation);
  Attitude WantedAttitude(const Situation& situation) const;
  void Explain(const Situation& situation, const Attitude& wanted) const;

  Mind mind_;
  StateMachine states_;
  Intent intent_;
  Chooser chooser_;
  VelocityChange plan_{Vec3::Zero(), 1};
  std::vector<Whisker> whiskers_;
  Gunner gunner_;
  ThrusterController controller_;
  std::optional<Position> last_position_;
  double think_at_s_ = kNever;
};

}  // namespace sortie::pilot
