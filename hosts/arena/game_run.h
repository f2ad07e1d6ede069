#pragma once

#include "hosts/arena/games.h"

namespace sortie::arena {

// What every game does with its match.
class GameRun {
 public:
  GameRun(const Game& game, int run, hosts::RunControl& control);

  Match& match() { return match_; }
  void Spawn(ShipId id, uint32_t team, int side, const std::string& name, const btVector3& position,
             double heading_rad);

  // After the ships, if the game has rocks.
  void ScatterRocks(Dice& dice);

  // The name of that side's doctrine.
  static std::string DoctrineName(int side);
  // What the pilots reported on the last tick.
  const std::vector<Event>& events() const { return events_; }

  // Flies one tick. Returns false, without flying, when the time is up.
  bool Step();
  // Tells the pilots how it ended, so that a recording has the last blow.
  Result Finish();

 private:
  void ShowProblems();
  // A tick that also notes which manoeuvre each pilot says that it flies, and traces.
  void StepExplained();

  const Game& game_;
  ShipSpec ship_;
  int run_;
  hosts::RunControl& control_;
  Match match_;
  int64_t ticks_ = 0;
  int problems_ = 0;
  double explained_s_ = 0;  // When that was last done.
  std::map<std::string, double> maneuver_s_;
  std::map<ShipId, std::string> maneuvers_;
  int maneuver_changes_ = 0;
  std::string trace_;
  std::vector<Event> events_;
};

// `count` of the spots, taken in order, that keep clear of each other. Throws when there are too
// few.
std::vector<btVector3> SpreadOut(const std::vector<btVector3>& spots, int count);

}  // namespace sortie::arena
