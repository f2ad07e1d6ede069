#pragma once

#include "pilot/families/wing/foresight/outlook.h"

namespace sortie::pilot::wing {

// How well each of eight guesses has lately told what one enemy did.
class Habits {
 public:
  struct Guesses {
    std::span<const Guess> all() const { return {likeliest.data(), count}; }

    std::array<Guess, Outlook::kMostGuesses> likeliest;
    size_t count = 0;
  };

  // Takes one look at the enemy, `since_s` after the last, and sets Matchup::hurries.
  Guesses Watch(const Engagements& now, Matchup& matchup, float since_s);

 private:
  std::array<float, kWidth> misfits_{};
};

}  // namespace sortie::pilot::wing
