#pragma once

#include "hosts/arena/mission.h"
#include "hosts/jsbsim/aircraft_flags.h"

namespace sortie::flightgear {

// What the user has asked for.
struct Setup {
  // Of the player's aircraft, in place of what FlightGear says. Speeds are indicated.
  struct Figures {
    std::optional<double> stall_kts;
    std::optional<double> cruise_kts;
    std::optional<double> top_kts;
    std::optional<double> max_g;
  };

  // JSBSim aircraft of one side.
  struct Flight {
    int count = 0;
    // With no name, a built-in one that suits the player's speed.
    jsbsim::AircraftFlags aircraft;
  };

  std::string address;
  hosts::Access access;
  uint64_t seed = 1;
  std::array<hosts::Skill, 2> skills;
  bool has_skills = false;
  jsbsim::Program jsbsim;

  Flight wingmen;
  Formation formation = Formation::kWedge;
  float spacing_m = 40;
  Flight bandits;
  double range_m = 5000;

  bool has_autopilot = false;  // From the start. It can be called for anyway.
  std::vector<arena::Mission::Task> orders;
  bool ends_with_orders = false;
  Figures player;

  uint32_t team = 1;  // The player's, in a mission.
};

// What has come of the flying.
struct Score {
  int sorties = 0;
  int orders_ended = 0;
  int hits_by_player = 0;
  int hits_on_player = 0;
  int kills_by_player = 0;
  int bandits_lost = 0;
  int wingmen_lost = 0;
  int player_lost = 0;
  int crashes = 0;  // Of the aircraft that the bridge flies, to anything but guns.
  std::vector<std::string> recordings;  // Their names on the server.
};

}  // namespace sortie::flightgear
