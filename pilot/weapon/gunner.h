#pragma once

#include <cstdint>
#include <vector>

#include "pilot/core/random.h"
#include "pilot/weapon/lead.h"
#include "pilot/weapon/line_of_fire.h"
#include "pilot/weapon/missile_watch.h"
#include "pilot/weapon/weapon_command.h"

namespace sortie::pilot {

// Says where the ship is to point, aims its turrets, and works every weapon.
class Gunner {
 public:
  explicit Gunner(const Vehicle& vehicle);

  // At each decision: lets the aim wander, and gives each weapon a target. The pilot's may be null.
  void Think(const Situation& situation, const Ship* target, Random& random);

  // The weapon that the ship is to be turned for.
  size_t aimed() const { return aimed_; }
  // With the pilot's error of aim. Nothing if the target would outrun the rounds.
  std::optional<Lead> LeadFor(const Situation& situation, const Ship& target, const Part& part,
                              const Mount& mount) const;

  // Where the nose must point for that weapon to hit, and how fast that turns.
  struct Sighting {
    Vec3 nose;
    Vec3 spin;
  };
  Sighting SightOn(const Situation& situation, const Ship& target) const;

  // Each tick. Returns a bit for each trigger to hold down.
  // `store` is the bomb or the rocket that is being aimed, and why it is not to go yet, if it is
  // not.
  uint32_t Work(const Situation& situation, ShipHandle target,
                std::optional<std::pair<size_t, const char*>> store = {});
  // In place of Work, when nobody is there to do it.
  void Rest() { commands_.clear(); }

  // The least and the greatest range at which it fires its best weapon that still works.
  std::pair<float, float> Reach(const Situation& situation) const;

  double launched_at_s(size_t weapon) const { return stations_[weapon].launched_at_s; }
  void set_launched_at_s(size_t weapon, double time_s) { stations_[weapon].launched_at_s = time_s; }

  void PrefetchStations() const {
    if (!stations_.empty()) Prefetch(stations_[0]);
  }

  // The rest of what the last call decided.
  std::span<const WeaponCommand> commands() const { return commands_; }
  const Intercepts& intercepts() const { return intercepts_; }
  // Why no weapon fires, as a clause. Empty while one does.
  const char* hold_reason() const { return hold_reason_; }

 private:
  struct Station {
    ShipHandle mark;
    Bystanders bystanders;
    Bearing bearing;
    float locked_s = 0;
    double launched_at_s = kNever;
    double marked_at_s = kNever;
    double burst_from_s = kNever;
    double fired_at_s = kNever;
    MissileWatch missiles;
    float unready_s = 0;
    bool is_far = false;  // The mark, as of the last decision.
  };

  bool Works(const Situation& situation, size_t weapon) const;
  void Track(const Situation& situation, const Ship* target);
  const char* Pace(const Situation& situation, size_t weapon);
  size_t BestWeapon(const Situation& situation, const Ship& target) const;
  const Ship* MissileFor(const Situation& situation, size_t weapon) const;
  const Ship* MarkFor(const Situation& situation, size_t weapon, const Ship* target) const;
  // These return why the weapon holds, as a clause, or null when it fires.
  const char* WorkAimed(const Situation& situation, size_t weapon);
  const char* Trigger(const Situation& situation, size_t weapon, const Ship& mark, const Part& part,
                      const Lead& lead) const;
  const char* Lock(const Situation& situation, size_t weapon, const Ship& mark, const Part& part,
                   const Lead& lead);

  Vec3 aim_error_ = Vec3::Zero();  // As it would be once settled.
  // The ship that it is following with its eyes, for how long, and how that seems to accelerate.
  ShipHandle tracked_;
  float tracked_s_ = 0;
  Vec3 seeming_acceleration_ = Vec3::Zero();
  size_t aimed_ = 0;
  const char* hold_reason_ = "";
  Intercepts intercepts_{};
  std::vector<Station> stations_;
  std::vector<WeaponCommand> commands_;
};

}  // namespace sortie::pilot
