// The states and manoeuvres that a doctrine may name. The tables are in repertoire/, where both the
// pilots and the checks of a sheet can read them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "proto/sheet_check.h"
#include "sortie/v1/doctrine.pb.h"

namespace sortie {

// Each has all that those before it have.
enum class Skill { kAlways, kEasy, kMedium, kHard, kAce };

// That of a completed doctrine's preset, or of the nearest to its skill.
Skill SkillOf(const v1::Doctrine& doctrine);

struct StateRow {
  // What a doctrine may do with it: switch it off, move it, or both.
  enum Freedom { kFixed = 0, kOptional = 1, kMovable = 2, kFree = kOptional | kMovable };

  const char* name;
  Skill from;
  Freedom freedom;
  const char* doing;
};

inline constexpr std::array kStates = {
#define SORTIE_STATE(name, Class, from, freedom, doing) \
  StateRow{#name, Skill::from, StateRow::freedom, doing},
#include "proto/repertoire/states.inc"
#undef SORTIE_STATE
};

struct ManeuverRow {
  const char* name;
  Skill from;
};

inline constexpr std::array kWingManeuvers = {
#define SORTIE_MANEUVER(name, Class, from) ManeuverRow{#name, Skill::from},
#include "proto/repertoire/wing_maneuvers.inc"
#undef SORTIE_MANEUVER
};

// Checks the names in `airmanship.maneuvers` and `states`.
std::optional<SheetFault> CheckRepertoire(const v1::Doctrine& doctrine);

// The rows of the states that a completed doctrine has, in the order in which they are tried.
std::vector<uint8_t> RankStates(const v1::Doctrine& doctrine,
                                std::span<const StateRow> table = kStates);

}  // namespace sortie
