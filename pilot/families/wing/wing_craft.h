#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/travel_memory.h"
#include "pilot/families/wing/maneuvers/dogfight.h"
#include "pilot/families/wing/maneuvers/evasion.h"
#include "pilot/families/wing/maneuvers/raid_memory.h"
#include "pilot/families/wing/maneuvers/recovery.h"
#include "pilot/tactics/craft.h"
#include "pilot/weapon/gunner.h"

namespace sortie::pilot::wing {

// What guidance and the manoeuvres remember from one decision to the next.
struct Memory {
  Intent intent;  // That it flies until then.
  Goal goal;
  ProgressMonitor progress;
  TravelMemory travel;
  DogfightMemory dogfight;
  RaidMemory raid;
  Evasion evasion;
  Recovery recovery;
};

// Makes an intent of each goal.
class WingCraft final : public Craft {
 public:
  WingCraft(const Situation& situation, const Gunner& gunner, FlightStrip& strip, Memory& memory,
            Random& random)
      : situation_(situation), gunner_(gunner), strip_(strip), memory_(memory), random_(random) {}

  float CruiseSpeed() const override { return situation_.envelope.cruise_mps; }
  float LeastSpeed() const override { return situation_.envelope.stall_mps(); }
  float TravelSpeed(const Order* order) const override;
  // A second's flight.
  float Precision() const override { return situation_.vehicle().cruise_mps; }
  float TurningRoom() const override { return EasyRadius(situation_.path().speed_mps) / 2; }
  std::optional<Position> PlaceToHold(float speed_mps) const override;
  const char* Upset(bool recovering) override {
    return memory_.recovery.Check(situation_, recovering, memory_.dogfight.flicked_at_s);
  }
  bool IsStalled() const override { return HasStalled(situation_); }
  bool IsCommitted() const override { return memory_.raid.is_committed(); }
  bool MustFlyStraight() const override;

  void NoteNewOrder() override {
    memory_.progress.Reset();
    memory_.travel.Reset();
  }
  void NoteNewTarget() override;
  void NoteNewState() override;
  void TryAnotherWay() override;
  Progress Pursue(const Goal& goal) override;

 private:
  Intent Fly(const Goal::Reach& goal);
  Intent Fly(const Goal::Orbit& goal);
  Intent Fly(const Goal::Hold& goal);
  Intent Fly(const Goal::KeepStation& goal);
  Intent Fly(const Goal::Velocity& goal);
  Intent Fly(const Goal::Turn& goal);
  Intent Fly(const Goal::Fight& goal);
  Intent Fly(const Goal::Strike& goal);
  Intent Fly(const Goal::Park& goal);
  Intent Fly(const Goal::Taxi& goal);
  Intent Fly(const Goal::TakeOff& goal);
  Intent Fly(const Goal::Return& goal);
  Intent Fly(const Goal::Land& goal);
  Intent Fly(const Goal::Recover& goal);
  // Its abilities keep the states from asking for any other goal but none.
  template <class Other>
  Intent Fly(const Other& /*goal*/) {
    return {};
  }

  const Situation& situation_;
  const Gunner& gunner_;
  FlightStrip& strip_;
  Memory& memory_;
  Random& random_;
  bool unreachable_ = false;
};

// What it is doing on this tick about its last goal.
Doing DescribeGoal(const Situation& situation, const FlightStrip& strip, const Memory& memory);

}  // namespace sortie::pilot::wing
