// The filters and scores of targets, as plain arithmetic on what is known of them.
#pragma once

#include <array>
#include <span>

#include "pilot/core/ship.h"
#include "sortie/v1/doctrine.pb.h"

namespace sortie::pilot {

// The pilot from whose place a squad judges.
struct Standpoint {
  float climb_mps = 0;
  int allied_fighters = 1;  // Near it, itself included, up to as many as the odds call for.
  float scale = 1;          // Of the terms that follow the pace of a fight.
};

struct Traits {
  float intercept_s = 0;  // Until it is within range, if it flies on as it has been.
  float approach_s = 0;   // Until the nose is on it and it is reached, with half of its flight.
  float home_s = kFar;    // Until it is in its own territory.
  float top_speed_mps = 0;
  float climb_mps = 0;
  float height_m = 0;  // Above the pilot.
  float class_points = 0;
  float health = 1;
  int company = 0;    // Other enemy fighters near it.
  int claims = 0;     // Ships of the team's other squads that are attacking it.
  float held_s = -1;  // How long it has been a target of the squad; negative if it is none.
  bool in_range = false;
  bool is_fighter = true;
  bool fleeing = false;
  bool above_ceiling = false;
  bool out_of_bounds = false;
  bool attacker = false;
  bool hidden = false;
  bool is_home = false;  // It has fled there, and the pilot has come over the border after it.
  bool ordered = false;
};

inline constexpr std::array kTermNames = {"intercept", "speed",  "climb",   "height",
                                          "company",   "class",  "damage",  "crowding",
                                          "attacker",  "hidden", "loyalty", "ordered"};

struct TargetCandidate {
  ShipHandle ship;
  const char* ruled_out_by = nullptr;
  Traits traits;
  float points = 0;
  float total = 0;  // Of its comparisons with all the others.
};

// The name of the filter that rules the target out, or null.
const char* Filter(const Traits& target, const Standpoint& own, const v1::Filters& filters);

std::array<float, kTermNames.size()> Terms(const Traits& target, const Standpoint& own,
                                           const v1::Targeting& weights);

// Scores those that are not ruled out, and puts them first, by falling total. Returns how many.
size_t Rank(std::span<TargetCandidate> list, const Standpoint& own, const v1::Targeting& weights);

}  // namespace sortie::pilot
