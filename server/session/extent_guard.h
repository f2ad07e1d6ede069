#pragma once

#include <deque>

#include "server/session/context.h"

namespace sortie::server {

// Keeps the level within Limits::max_level_extent_m. It judges a tick's edits together, so that a
// whole level may leap any distance, and so that the piece at fault is found even if it came first.
class ExtentGuard {
 public:
  explicit ExtentGuard(Context& context) : context_(context) {}

  // Call just before a piece is placed or moved.
  void BeforeEdit(const std::string& name);
  // Takes back edits, the furthest out first, until the level fits. Each gives a problem.
  void Check();

 private:
  struct Edit {
    std::string name;
    std::unique_ptr<pilot::Piece> before;  // Null for a new piece.
  };
  class Undoer;

  Context& context_;
  std::deque<Edit> edits_;
  pilot::Bounds extent_;  // When it was last checked.
};

}  // namespace sortie::server
