#pragma once

#include <map>
#include <string>

#include "absl/strings/str_format.h"
#include "hosts/flightgear/cockpit.h"

namespace sortie::flightgear {

// Tells the player of hits given and taken: the first at once, and a burst in a line a second.
class HitReports {
 public:
  void Gave(const std::string& target, double health) {
    waiting_[target] = absl::StrFormat("You hit %s: %.0f%% left.", target, 100 * health);
  }
  void Took(const std::string& shooter, double health) {
    waiting_[""] = absl::StrFormat("%s hits you: %.0f%% left.", shooter, 100 * health);
  }
  void Flush(double time_s, Cockpit& cockpit, bool is_urgent = false) {
    if (waiting_.empty() || (time_s < said_at_s_ + 1 && !is_urgent)) return;
    said_at_s_ = time_s;
    for (const auto& [target, line] : std::exchange(waiting_, {})) cockpit.Say(line);
  }

 private:
  std::map<std::string, std::string> waiting_;
  double said_at_s_ = -1;
};

}  // namespace sortie::flightgear
