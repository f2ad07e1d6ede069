// The figures of a mission, counted from the arena's own physics. docs/arena.md defines them.
#pragma once

#include "hosts/arena/craft.h"
#include "hosts/arena/timeline.h"

namespace sortie::arena {

// Of one flight, or of several.
struct SortieFigures {
  SortieFigures& operator+=(const SortieFigures& other);
  std::optional<double> MedianBombMissM() const;

  int aircraft = 0;
  int took_off = 0;
  int landed = 0;
  int off_runway_landings = 0;
  int parked = 0;
  int lost = 0;
  int crashes = 0;
  int bailed_out = 0;
  int ground_targets_destroyed = 0;
  int aircraft_destroyed = 0;
  int bombs = 0;
  int rockets = 0;
  int refused_orders = 0;
  double worst_sink_mps = 0;
  std::vector<double> bomb_misses_m;
};

class MissionJudge {
 public:
  MissionJudge(const Mission& mission, Timeline& timeline);

  // After each step.
  void Count(double dt_s, const std::map<ShipId, Craft>& crafts, const Happenings& happenings);
  void CountRefusal(size_t flight) { ++figures_[flight].refused_orders; }
  // From now on the flight's misses are taken from this point; or with none, from the enemy.
  void SetAimPoint(size_t flight, const std::optional<btVector3>& point) {
    aim_points_[flight] = point;
  }

  // These three are for the aircraft of flights.
  bool IsLost(ShipId id) const { return aircraft_.at(id).lost; }
  // Since its last landing.
  bool HasParked(ShipId id) const { return aircraft_.at(id).phase == Phase::kParked; }
  // How long it has stood still on the ground.
  double StoodS(ShipId id) const { return aircraft_.at(id).stood_s; }

  const std::vector<SortieFigures>& figures() const { return figures_; }  // By flight.

 private:
  enum class Phase { kNew, kOnGround, kFlying, kLanded, kParked };
  struct Aircraft {
    size_t flight;
    Phase phase = Phase::kNew;
    bool lost = false;
    bool touched_off_runway = false;  // At flying speed, since it was last well in the air.
    double stood_s = 0;
    double worst_sink_mps = 0;  // Over the same time.
  };

  SortieFigures& FiguresOf(ShipId id) { return figures_[aircraft_.at(id).flight]; }
  bool IsOnARunway(const btVector3& position) const;
  void Follow(const Craft& craft, double dt_s, Aircraft& aircraft);
  void CountTouchdown(const Happenings::Touchdown& touchdown);
  void CountImpact(const Happenings::Impact& impact);
  void CountLoss(const Happenings::Loss& loss);
  // Credits the enemy that hit it last, if one has.
  void CreditKill(ShipId victim);

  const Mission& mission_;
  Timeline& timeline_;
  std::vector<SortieFigures> figures_;
  std::vector<std::optional<btVector3>> aim_points_;
  std::map<ShipId, Aircraft> aircraft_;
  std::map<ShipId, ShipId> last_hit_by_;  // Enemies only.
};

}  // namespace sortie::arena
