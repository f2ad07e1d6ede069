#pragma once

#include "pilot/families/rotor/attack.h"
#include "pilot/families/thruster/thruster_craft.h"

namespace sortie::pilot::rotor {

// What it remembers beside what any craft that hovers does.
struct Memory {
  enum class Stage : uint8_t { kFlying, kLifting, kSettingDown, kResting };

  Stage stage = Stage::kFlying;
  Position lifted_from = Position::Zero();
  Vec3 deck_velocity = Vec3::Zero();  // As it lifted off.
  AttackMemory attack;
  bool aims = false;  // At the ground.
  Doing doing;
};

// Flies as a hover craft does, but for leaving the ground, coming down on it, and attacking.
class RotorCraft final : public thruster::ThrusterCraft {
 public:
  struct Fitness {
    bool has_reason_to_fly;  // From the ground, even if its goal is to stay where it is.
    bool is_too_weak;
  };

  RotorCraft(const Situation& situation, const Gunner& gunner, thruster::Memory& shared,
             Memory& own, Random& random, const Fitness& fitness)
      : ThrusterCraft(situation, gunner, shared, random), own_(own), fitness_(fitness) {}

  float TravelSpeed(const Order* order) const override;
  std::optional<Position> PlaceToHold(float speed_mps) const override;
  bool IsStuck(bool backing_out) override;
  void NoteNewState() override;
  Progress Pursue(const Goal& goal) override;

 private:
  // Where it is to come down, and how that place moves.
  struct Pad {
    Vec3 offset;  // To where its centre will rest.
    Vec3 velocity;
    Vec3 heading;
  };

  std::optional<Pad> PadOf(const Goal& goal) const;
  bool Stays(const Goal& goal) const;
  void SetDown(const Pad& pad);
  // Returns false once it is clear of the ground.
  bool Lift();
  Progress Fly(const Goal& goal);
  void Enter(Memory::Stage stage, const Doing& doing, const Vec3& velocity, const Vec3& heading);

  Memory& own_;
  Fitness fitness_;
};

}  // namespace sortie::pilot::rotor
