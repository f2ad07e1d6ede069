#pragma once

#include "hosts/flightgear/autopilot.h"
#include "hosts/flightgear/fleet.h"
#include "hosts/flightgear/hit_reports.h"
#include "hosts/flightgear/trace.h"

namespace sortie::flightgear {

// One world of pilots about the player: wingmen, bandits and the autopilot, from their launch until
// the player is somewhere else.
class Outing {
 public:
  // What outlasts it.
  struct Base {
    const Setup& setup;
    Cockpit& cockpit;
    arena::Elevation& elevation;
    Apron& apron;
    Autopilot& autopilot;
    Score& score;
    Trace& trace;
  };

  Outing(const Base& base, const Frame& first);
  ~Outing();

  void Obey(Call call);
  void Advance(const Frame& frame);
  // The player is nearing the edge of the theatre.
  bool IsOutgrown(const Frame& frame) const;

 private:
  void LaunchWingmen();
  void LaunchBandits();
  void Enlist(const Combatant& one, size_t side);
  std::optional<Order> OrderFor(Call call);
  bool HasEnemyAhead();
  void AskPilots(double time_s, const Frame& frame);
  void Report(const Fleet::News& news, double time_s);
  void Report(const Fleet::Loss& loss);
  void Hear(const Event& event);
  void Show(const Frame& frame);

  Base base_;
  Vec3 middle_;
  Frame last_;
  World pilots_;
  Fleet fleet_;
  Squad squad_;
  HitReports hit_reports_;
  std::set<std::string> problems_;
};

}  // namespace sortie::flightgear
