// Who flies with whom. proto/sortie/v1/squad.proto has the details.
#pragma once

#include <vector>

#include "sortie/types.h"

namespace sortie {

enum class Formation { kWedge = 1, kLineAbreast, kTrail, kEchelon, kFingerFour };

struct Squad {
  SquadId id = 0;
  // Up to 32 of one team, players included. The first leads, and the next takes over from it.
  std::vector<ShipId> member_ids;
  Formation formation = Formation::kWedge;
  std::optional<float> spacing_m;  // Default: five times the largest hull's radius.
  bool hold_fire = false;
  std::optional<std::string> doctrine;  // Given to every member. Default: each keeps its own.
};

enum class Relation { kEnemy = 1, kNeutral, kAlly };

}  // namespace sortie
