#pragma once

#include <map>

#include "pilot/space/primitives.h"
#include "server/session/shape_store.h"

namespace sortie::server {

// Places, moves and removes the level's pieces. Each of those throws Refusal.
class LevelReader {
 public:
  explicit LevelReader(Context& context)
      : context_(context), shapes_(context), primitives_(context.world.level()) {}

  ShapeStore& shapes() { return shapes_; }

  void Place(const v1::Piece& piece);
  void Move(const v1::MovePiece& move);
  void Remove(const std::string& name);

  // Call on each tick: places the pieces whose shapes have become usable.
  void PlaceWaiting();
  // Call after a tick's changes. Throws StreamError for a level that has grown too wide.
  void CheckExtent();

 private:
  struct Waiting {
    ShapeStore::Shape shape;
    pilot::Placement placement;
  };

  Waiting ReadInstance(const v1::Instance& instance, const pilot::Placement& pose) const;
  // No point of the piece is further than `reach_m` from its position.
  void NotePlaced(const Position& position, double reach_m);

  Context& context_;
  ShapeStore shapes_;
  pilot::Primitives primitives_;
  std::map<std::string, Waiting> waiting_;
  // With these, the pieces need counting over only when the level might be too wide.
  pilot::Bounds positions_;
  double reach_m_ = 0;
  bool unchecked_ = false;
};

}  // namespace sortie::server
