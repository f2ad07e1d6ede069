#include "hosts/arena/timeline.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace sortie::arena {

std::string Timeline::NameOf(ShipId id) const {
  const auto found = mission_.names.find(id);
  return found != mission_.names.end() ? found->second : absl::StrCat("ship ", id);
}

void Timeline::Add(const std::string& line) {
  if (narrate_) narrate_(line);
  const int seconds = static_cast<int>(time_s_);
  absl::StrAppendFormat(&text_, "%3d:%02d  %s\n", seconds / 60, seconds % 60, line);
}

std::string RadioLine(const Event& event, const std::function<std::string(ShipId)>& name_of) {
  const Radio& radio = event.radio;
  std::string speaker = name_of(event.ship_id);
  std::string hearer = radio.to_ship_id ? name_of(*radio.to_ship_id) : radio.airfield;
  if (radio.from_airfield) hearer = std::exchange(speaker, radio.airfield);
  std::string words = radio.name;
  std::ranges::replace(words, '_', ' ');
  if (!radio.runway.empty()) words += ", runway " + radio.runway;
  if (radio.target_id) words += ", " + name_of(*radio.target_id);
  return absl::StrCat(speaker, hearer.empty() ? "" : " to ", hearer, ": \"", words, "\"");
}

const char* OutcomeWords(Outcome outcome) {
  constexpr std::array kOutcomes = {
      "ended",     "arrived", "completed",   "target destroyed",  "target gone", "unreachable",
      "cancelled", "refused", "target lost", "out of ammunition", "aborted"};
  const auto index = static_cast<size_t>(outcome);
  return kOutcomes[index < kOutcomes.size() ? index : 0];
}

void Timeline::AddRadio(const Event& event) {
  Add(RadioLine(event, [this](ShipId id) { return NameOf(id); }));
}

void Timeline::AddOutcome(const Mission::Flight& flight, const Mission::Task& task,
                          Outcome outcome) {
  Add(absl::StrCat(flight.name, "'s order ", task.kind, ": ", OutcomeWords(outcome)));
}

}  // namespace sortie::arena
