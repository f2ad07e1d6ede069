// The figures of a run, counted from the arena's own physics. docs/arena.md defines them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hosts/arena/simulation.h"

namespace sortie::arena {

struct Figures {
  static constexpr std::array kSides = {"front", "back", "left", "right", "top", "bottom"};
  static constexpr std::array kSpeeds = {"under_5_mps", "5_to_10_mps", "10_to_20_mps",
                                         "over_20_mps"};

  Figures& operator+=(const Figures& other);

  double ship_s = 0;
  double distance_m = 0;
  double stalled_s = 0;
  double on_target_s = 0;
  int wall_hits = 0;
  std::array<int, kSides.size()> wall_hits_by_side{};
  std::array<int, kSpeeds.size()> wall_hits_by_speed{};
  int rock_hits = 0;
  int ship_collisions = 0;
  int shots = 0;
  int hits = 0;  // Friendly ones too.
  int friendly_hits = 0;
  int missiles = 0;
  int missile_hits = 0;
  int hits_on_fleeing = 0;  // Of the same missiles, on a ship that only flees.

  int aircraft = 0;
  int crashes = 0;  // Into the level.
  int undamaged_crashes = 0;
  int departures = 0;
  int rival_crashes = 0;
  int maneuver_changes = 0;
  double max_g = 0;
  double piloted_s = 0;
  double rudder_stop_s = 0;
  double high_g_s = 0;                       // Over 6 g.
  double slowest_pull_s = 0;                 // From taking over in a dive to most of the g limit.
  std::map<std::string, double> maneuver_s;  // As the pilots name them.

  // What only one game counts, by its key in the report: sums, and the worst of each.
  std::map<std::string, double> sums;
  std::map<std::string, double> worsts;
  std::array<int, 2> wins{};
  std::array<int, 2> losses{};  // Of ships, to any cause.
  int decided = 0;
  int arrived = 0;
  int timed_out = 0;
  int problems = 0;  // That the server reported.
};

// Judges a fight between two sides of one size.
class Referee {
 public:
  explicit Referee(int ships_a_side) : ships_(ships_a_side) {}

  // In the order of the losses, so that one side is always first to be destroyed.
  void CountLoss(size_t side, Happenings::Loss::Cause cause);
  bool is_over() const { return lost_[0] == ships_ || lost_[1] == ships_; }
  // The side that has destroyed the other, and more than half of it by its weapons.
  std::optional<size_t> winner() const { return winner_; }

 private:
  int ships_;
  std::array<int, 2> lost_{};
  std::array<int, 2> lost_to_enemy_{};
  std::optional<size_t> winner_;
};

class Tally {
 public:
  // After each step, which ended at `time_s`.
  void Count(double time_s, double dt_s, const std::map<ShipId, Craft>& crafts,
             const Happenings& happenings);
  Figures Total() const;

 private:
  // Turns a run of contacts into a count of hits.
  struct Touching {
    bool IsNewHit(double time_s);

    double last_s = -1e9;
    double counted_s = -1e9;
  };
  struct Sample {
    double time_s;
    btVector3 position;
    int hits_so_far;  // On enemies.
  };
  struct Track {
    Touching wall;
    int hits = 0;
    bool is_rival = false;
    double departing_s = 0;  // Without a break, up to now.
    std::vector<Sample> samples;
  };

  static btVector3 CentreOf(std::span<const Sample> samples);
  static double StalledTime(const std::vector<Sample>& samples);
  void CountContact(double time_s, const Happenings::Contact& contact);
  void CountAirwork(const Craft& craft, double dt_s, Track& track);

  Figures figures_;
  std::map<ShipId, Track> tracks_;
  std::map<std::pair<ShipId, ShipId>, Touching> pairs_;
};

}  // namespace sortie::arena
