#pragma once

#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "pilot/core/duty.h"
#include "pilot/core/orders.h"
#include "pilot/sense/contacts.h"
#include "pilot/squad/performance.h"
#include "pilot/squad/priority.h"
#include "pilot/weapon/stores.h"

namespace sortie::pilot {

// How many of each team's ships are attacking each enemy.
class Claims {
 public:
  void Clear(size_t slots) { counts_.assign(slots, {}); }
  int Of(uint32_t team, ShipHandle target) const;
  void Add(uint32_t team, ShipHandle target, int count);
  void Prefetch(ShipHandle target) const {
    if (target.slot < counts_.size()) PrefetchLine(&counts_[target.slot]);
  }

 private:
  // For the first few teams that attack a ship. Any others go uncounted.
  std::vector<std::array<std::pair<uint32_t, int>, 4>> counts_;
};

// What squads share while they decide.
struct Battlespace {
  const Scene& scene;
  const Contacts& contacts;
  const Performances& performances;
  Claims& claims;
};

// A pilot that takes part in a decision.
struct Member {
  const Ship* ship;
  const v1::Doctrine* doctrine;
  Duty* duty;
};

// Those who decide together: a squad's pilots that have no orders of their own, or a lone one.
struct Flight {
  const Ship& judge() const { return *members[0].ship; }  // From whose place targets are scored.
  const v1::Doctrine& doctrine() const { return *members[0].doctrine; }
  bool IsMember(ShipHandle ship) const {
    return ship == leader->handle || std::ranges::any_of(members, [&](const Member& member) {
             return member.ship->handle == ship;
           });
  }

  // Whether that ship is for bombs, rockets and strafing. A craft that can dwell on a target takes
  // it for one like any other, unless it was ordered to strike or has only rockets.
  bool IsGroundTarget(const Ship& ship) const {
    const Vehicle& own = *judge().vehicle;
    return own.strikes && ship.grounded() &&
           (own.fights_in_passes || !own.armed() || TaskOf<Order::Strike>(order) != nullptr);
  }
  bool CanStrike(const Ship& member) const {
    const auto* strike = TaskOf<Order::Strike>(order);
    return LoadoutFor(member, strike != nullptr ? strike->method : v1::Strike::METHOD_UNSPECIFIED,
                      strike != nullptr && strike->is_on_a_point())
        .has_value();
  }
  bool CanStrike() const {
    return std::ranges::any_of(members,
                               [&](const Member& member) { return CanStrike(*member.ship); });
  }

  std::span<const Member> members;
  const Ship* leader;  // The first member, or a player.
  const Order* order;
  bool hold_fire = false;
  v1::Formation formation = v1::FORMATION_WEDGE;
  float spacing_m = 0;         // 0 is for the default.
  bool is_background = false;  // All of its members are.
};

// What a flight's members share, and keep from one decision to the next.
struct Blackboard {
  static constexpr size_t kCapacity = 24;

  struct Held {
    ShipHandle target;
    double since_s;
    double seen_at_s;
  };

  std::span<const TargetCandidate> list() const { return table; }

  double due_at_s = kNever;
  uint32_t orders_edition = 0;
  size_t member_count = 0;
  std::vector<TargetCandidate> table;
  size_t eligible = 0;
  Standpoint standpoint;
  std::shared_ptr<const v1::Doctrine> doctrine;  // By which the table was scored.
  std::array<Held, 8> held{};

  std::optional<Position> broke_off_at;
  const char* declined = nullptr;  // The filter, while it leaves every enemy alone.
  ShipHandle declined_ship;
  ShipHandle leader;  // When it last decided.
  uint32_t orders_heard = 0;
  // Whether the stations have changed sides, and whether the wingmen have been on those sides
  // since.
  bool is_mirrored = false;
  bool had_formed = false;
};

// Whether the enemy has lately shot at that ship.
bool Threatens(const Scene& scene, const Ship& enemy, ShipHandle ship);

// A decision has two steps. The first reads only, and may run beside other flights'.
void Survey(const Battlespace& battlespace, const Flight& flight, Blackboard& blackboard);
// The second sees the claims of the flights before it, and sets the members' duties.
void Assign(const Battlespace& battlespace, const Flight& flight, Blackboard& blackboard);

}  // namespace sortie::pilot
