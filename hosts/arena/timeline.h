#pragma once

#include <functional>

#include "hosts/arena/mission.h"

namespace sortie::arena {

// A radio call as people would write it down.
std::string RadioLine(const Event& event, const std::function<std::string(ShipId)>& name_of);
const char* OutcomeWords(Outcome outcome);

// The story of a mission, for people to read.
class Timeline {
 public:
  explicit Timeline(const Mission& mission, std::function<void(const std::string&)> narrate = {})
      : mission_(mission), narrate_(std::move(narrate)) {}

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
  std::function<void(const std::string&)> narrate_;
  double time_s_ = 0;
  std::string text_;
};

}  // namespace sortie::arena
