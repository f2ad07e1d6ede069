#pragma once

#include <map>

#include "pilot/space/tile_tree.h"
#include "server/session/context.h"
#include "sortie/v1/terrain.pb.h"

namespace sortie::server {

// Asks the host for the tiles that a world's pilots need, and takes its answers.
class TerrainExchange {
 public:
  // Without `terrain` it asks for nothing. Throws Refusal for bad settings.
  TerrainExchange(const v1::Terrain* terrain, Context& context);

  // Throws Refusal.
  void Take(const v1::Tile& tile);
  // The places that have been asked about are no longer where they were, in the host's axes.
  void NoteShiftOfOrigin();
  // Before the pilots fly.
  void Survey();
  void Write(v1::Reply& reply);

 private:
  // Of one ship.
  struct Need {
    pilot::ShipHandle ship;
    Position surveyed_from = Position::Zero();
    double surveyed_at_s = pilot::kNever;
    std::optional<double> lacks_since_s;
  };

  void Survey(const pilot::Ship& ship, Need& need);
  void Prune();

  Context& context_;
  std::optional<pilot::TileTree> tree_;
  std::map<uint64_t, pilot::TileTree::Key> asked_;
  std::map<pilot::TileTree::Key, double> spoilt_;  // By a bad answer, and when.
  std::vector<uint64_t> withdrawn_;
  std::vector<Need> needs_;  // By slot.
  uint64_t last_id_ = 0;
  double pruned_at_s_ = pilot::kNever;
  int full_for_ = 0;  // Surveys.
  bool has_news_ = false;
  bool has_told_of_limit_ = false;
};

}  // namespace sortie::server
