#pragma once

#include "hosts/arena/mission.h"

namespace sortie::arena {

// The story of a mission, for people to read.
class Timeline {
 public:
  explicit Timeline(const Mission& mission) : mission_(mission) {}

  void SetTime(double time_s) { time_s_ = time_s; }
  void Add(const std::string& line);
  // The line begins with the ship's name.
  void Add(ShipId id, const std::string& rest) { Add(NameOf(id) + " " + rest); }
  void AddRadio(const Event& event);
  void AddOutcome(const Mission::Flight& flight, const Mission::Task& task, Outcome outcome);

  std::string NameOf(ShipId id) const;
  const std::string& text() const { return text_; }

 private:
  const Mission& mission_;
  double time_s_ = 0;
  std::string text_;
};

}  // namespace sortie::arena
