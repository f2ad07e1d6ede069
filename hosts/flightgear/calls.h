#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace sortie::flightgear {

// What the player can ask for, from FlightGear's menu or by typing its word to the bridge.
enum class Call {
  kAttack,
  kCover,
  kEngage,
  kBreak,
  kRejoin,
  kHoldFire,
  kWeaponsFree,
  // In the order of Formation.
  kWedge,
  kLineAbreast,
  kTrail,
  kEchelon,
  kFingerFour,
  kAutopilot,
  kRelease,
  kAgain,
  kQuit
};

struct CallName {
  const char* word;
  const char* label;
};

inline constexpr std::array<CallName, 16> kCallNames = {
    {{"attack", "Attack my target"},
     {"cover", "Cover me"},
     {"engage", "Engage bandits"},
     {"break", "Break formation"},
     {"rejoin", "Rejoin"},
     {"hold_fire", "Hold fire"},
     {"weapons_free", "Weapons free"},
     {"wedge", "Form a wedge"},
     {"line_abreast", "Form line abreast"},
     {"trail", "Form a trail"},
     {"echelon", "Form an echelon"},
     {"finger_four", "Form a finger four"},
     {"autopilot", "Autopilot: take the controls"},
     {"release", "Autopilot: give them back"},
     {"again", "Start again"},
     {"quit", "Stop sortie-flightgear"}}};

inline std::optional<Call> CallNamed(std::string_view word) {
  for (size_t i = 0; i < kCallNames.size(); ++i) {
    if (word == kCallNames[i].word) return static_cast<Call>(i);
  }
  return std::nullopt;
}

}  // namespace sortie::flightgear
