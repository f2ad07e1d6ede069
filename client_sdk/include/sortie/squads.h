// Who flies with whom.
#pragma once

#include <vector>

#include "sortie/types.h"

namespace sortie {

// BEGIN GENERATED: enums Formation SetRelation.Relation
enum class Formation {
  // Back from the leader, on the right and the left by turns.
  kWedge = 1,
  kLineAbreast,
  kTrail,
  // Back and to the right.
  kEchelon,
  // One back on the left, and a pair back on the right. Each further four follows behind.
  kFingerFour,
};

enum class Relation {
  kEnemy = 1,
  kNeutral,
  // They share contacts and plans, and count each other in the odds of a fight.
  kAlly,
};
// END GENERATED

// BEGIN GENERATED: structs Squad
// Forms a squad, or changes one, which keeps its orders. A ship that is in another squad leaves it.
struct Squad {
  // Any number. Squads and ships are numbered apart.
  SquadId id = 0;
  // Up to 32 ships of one team, flown by Sortie or by the host. The first leads, and the next takes
  // over when it is removed. None disbands the squad. The server reports no outcome for its orders,
  // and the SDK reports them as cancelled.
  std::vector<ShipId> member_ids;
  Formation formation = Formation::kWedge;
  // Between neighbours in the formation, m, above 0. Default: five times the largest hull's radius.
  std::optional<float> spacing_m;
  // Whether its pilots pick no targets and fire nothing but countermeasures.
  bool hold_fire = false;
  // For every member. Default: each keeps its own.
  std::optional<std::string> doctrine;
};
// END GENERATED

}  // namespace sortie
