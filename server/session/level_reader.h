#pragma once

#include <map>
#include <set>

#include "pilot/space/primitives.h"
#include "server/session/extent_guard.h"
#include "server/session/shape_store.h"

namespace sortie::server {

// Places, moves and removes the level's pieces. Each of those throws Refusal.
class LevelReader {
 public:
  explicit LevelReader(Context& context)
      : context_(context), shapes_(context), primitives_(context.world.level()), extent_(context) {}

  ShapeStore& shapes() { return shapes_; }

  void Place(const v1::Piece& piece);
  void Move(const v1::MovePiece& move);
  void Remove(const std::string& name);

  // Call on each tick: places the pieces whose shapes have become usable.
  void PlaceWaiting();
  // Call after all of a tick's changes: takes back those that have made the level too wide.
  void CheckExtent() { extent_.Check(); }

 private:
  struct Waiting {
    ShapeStore::Shape shape;
    pilot::Placement placement;
    bool is_new = false;  // The level has no piece of its name.
  };

  Waiting ReadInstance(const v1::Instance& instance, const pilot::Placement& pose) const;
  void PlaceCapsule(const std::string& name, const pilot::Placement& pose, float radius_m,
                    float length_m);
  // Returns false if no piece of that name is waiting.
  bool StopWaiting(const std::string& name);

  Context& context_;
  ShapeStore shapes_;
  pilot::Primitives primitives_;
  std::map<std::string, Waiting> waiting_;
  std::set<std::pair<double, std::string_view>> due_;  // Their times, and their keys.
  size_t new_waiting_ = 0;
  ExtentGuard extent_;
};

}  // namespace sortie::server
