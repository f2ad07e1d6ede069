#pragma once

#include "pilot/families/thruster/guidance/back_out.h"
#include "pilot/families/thruster/guidance/crowd.h"
#include "pilot/families/thruster/maneuvers/duel.h"
#include "pilot/tactics/craft.h"
#include "pilot/weapon/gunner.h"

namespace sortie::pilot::thruster {

// What guidance and the manoeuvres remember from one decision to the next.
struct Memory {
  Intent intent;  // That it flies until then.
  BackOut back_out;
  FightMemory fight;
  Crowd crowd;
  Navigator navigator;
  Trail trail;
};

// Makes an intent of each goal.
class ThrusterCraft : public Craft {
 public:
  ThrusterCraft(const Situation& situation, const Gunner& gunner, Memory& memory, Random& random)
      : situation_(situation), gunner_(gunner), memory_(memory), random_(random) {}

  float CruiseSpeed() const override { return situation_.vehicle().cruise_mps; }
  float LeastSpeed() const override { return situation_.agility.least_speed_mps; }
  float TravelSpeed(const Order* order) const override;
  float Precision() const override { return situation_.vehicle().radius_m; }
  float Lag() const override {
    const Agility& agility = situation_.agility;
    return agility.travel_response_s + agility.travel_lag_s + situation_.think_interval_s() / 2;
  }
  float TurningRoom() const override;
  std::optional<Position> PlaceToHold(float speed_mps) const override;
  bool IsStuck(bool backing_out) override {
    return memory_.back_out.IsStuck(situation_, backing_out, memory_.trail, memory_.navigator);
  }

  void NoteNewOrder() override;
  void NoteNewTarget() override;
  void NoteNewState() override;
  void TryAnotherWay() override;
  Progress Pursue(const Goal& goal) override;

 protected:
  const Situation& situation_;
  const Gunner& gunner_;
  Memory& memory_;

 private:
  Intent Fly(const Goal::Reach& goal);
  Intent Fly(const Goal::Orbit& goal);
  Intent Fly(const Goal::Hold& goal);
  Intent Fly(const Goal::KeepStation& goal);
  Intent Fly(const Goal::Velocity& goal);
  Intent Fly(const Goal::Path& goal);
  Intent Fly(const Goal::Pose& goal);
  Intent Fly(const Goal::Turn& goal);
  Intent Fly(const Goal::Fight& goal);
  Intent Fly(const Goal::BackOut& goal);
  // Its abilities keep the states from asking for any other goal.
  template <class Other>
  Intent Fly(const Other& /*goal*/) {
    return Fly(Goal::Hold{});
  }

  Random& random_;
  bool unreachable_ = false;
};

}  // namespace sortie::pilot::thruster
