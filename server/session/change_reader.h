#pragma once

#include <map>

#include "server/session/level_reader.h"
#include "server/session/ship_label.h"
#include "server/session/terrain_exchange.h"
#include "sortie/v1/tick.pb.h"

namespace sortie::server {

// Applies a tick's changes, each whole or not at all.
class ChangeReader {
 public:
  ChangeReader(Context& context, LevelReader& level, TerrainExchange& terrain);

  void Apply(const v1::Change& change);
  const ShipLabel& LabelOf(const pilot::Ship& ship) const { return labels_[ship.handle.slot]; }

 private:
  void ApplyOrThrow(const v1::Change& change);
  void DefineVehicle(const v1::DefineVehicle& definition);
  void DefineDoctrine(const v1::DefineDoctrine& definition);
  std::shared_ptr<const v1::Doctrine> DoctrineFor(const std::string& name) const;
  void Spawn(const v1::Spawn& spawn);
  void SetHealth(const v1::SetHealth& change);
  void SetTarget(const v1::SetTarget& change);
  void HandOver(const v1::HandOver& change);

  Context& context_;
  std::vector<ShipLabel> labels_;  // By slot.
  LevelReader& level_;
  TerrainExchange& terrain_;
  std::map<std::string, std::shared_ptr<const pilot::Vehicle>> vehicles_;
  std::map<std::string, std::shared_ptr<const v1::Doctrine>> doctrines_;
};

}  // namespace sortie::server
