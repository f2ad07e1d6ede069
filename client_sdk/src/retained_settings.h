#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "client_sdk/src/ledger.h"
#include "client_sdk/src/outbox.h"
#include "sortie/airfields.h"
#include "sortie/conditions.h"
#include "sortie/squads.h"

namespace sortie::sdk {

// The settings that stand until they are set again, each as the change that sets it: squads,
// relations, zones, airfields, light, air, and what is said of single ships.
class RetainedSettings {
 public:
  RetainedSettings(Outbox& outbox, Ledger& ledger) : outbox_(outbox), ledger_(ledger) {}

  void SetRelation(uint32_t team, uint32_t other_team, Relation relation);
  void PlaceZone(const std::string& name, const Zone& zone);
  void RemoveZone(const std::string& name);
  Status PlaceAirfield(const std::string& name, const Airfield& airfield, const Axes& axes);
  Status RemoveAirfield(const std::string& name);
  void SetDaylight(float daylight);
  void SetAir(const Air& air);
  void SetGlow(ShipId id, const Glow& glow);
  void SetVisibility(ShipId id, uint32_t team, Visibility visibility);
  void SetAmmunition(ShipId id, uint32_t weapon, float share);
  void SetFuel(ShipId id, float share);
  // Returns why it cannot, or null.
  const char* Attach(ShipId id, std::optional<ShipId> parent, const Pose& pose);

  void Omit(const v1::Omission& omission);

  // These two return the squads that have lost their last member.
  std::vector<SquadId> SetSquad(const Squad& squad);
  std::vector<SquadId> NoteRemoved(ShipId id);
  bool HasSquad(SquadId id) const { return squads_.contains(id); }

 private:
  // The ship comes first, if it is about one.
  using Key = std::tuple<std::optional<ShipId>, v1::Change::KindCase, uint64_t, std::string>;

  // One that is not `sound` is sent for the server to report, but does not replace what stands.
  void Set(std::optional<ShipId> ship, uint64_t number, const std::string& name,
           const v1::Change& change, bool sound = true);
  void Detach(ShipId id);
  void Leave(ShipId id, std::vector<SquadId>& emptied);

  Outbox& outbox_;
  Ledger& ledger_;
  std::map<Key, Ledger::Line> changes_;
  std::map<SquadId, Ledger::Line> squads_;
  std::map<ShipId, SquadId> squad_of_;
  std::set<std::pair<ShipId, ShipId>> parts_;  // Each parent, and a part of it.
};

}  // namespace sortie::sdk
