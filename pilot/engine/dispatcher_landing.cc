// Which runway an aircraft lands on, and where it goes when it cannot land there.
#include "pilot/engine/dispatcher.h"

namespace sortie::pilot {
namespace {

struct DiversionTuning {
  // It gives up on an airfield after so many poor approaches. Fewer, and a few gusts end the order.
  int most_misses = 3;
  // It leaves a runway that has been blocked this long, or this long if it is in trouble. Shorter,
  // and one that stops there for a moment sends it away.
  float blocked_s = 120;
  float urgent_blocked_s = 45;
  // With nowhere else to go, it looks again this often. Shorter costs searches.
  float look_again_s = 30;
  // It tries so many of the nearest airfields. More costs time on one tick.
  size_t most_tries = 6;
};
constexpr DiversionTuning kDiversion;

void Adopt(const Approach& approach, FlightStrip& strip) {
  strip.runway = approach.runway;
  strip.circuit = approach.circuit;
  strip.roll_out = approach.roll_out;
}

void GiveUpLanding(FlightStrip& strip, const char* reason) {
  strip.failed = true;
  strip.reason = reason;
  strip.Note(PhaseEvent::kGivesUp);
}

}  // namespace

Lander Dispatcher::LanderOf(const Ship& ship, const Agent& agent) const {
  return {*ship.vehicle, agent.doctrine->airmanship(), scene_.air};
}

void Dispatcher::Redirect(const Ship& ship, Agent& agent, const Tower& tower,
                          const Approach& approach, const char* reason) {
  FlightStrip& strip = agent.strip;
  Assign(ship, agent, tower, nullptr);
  strip.Note(PhaseEvent::kSentHome);
  Adopt(approach, strip);
  strip.cleared = false;
  strip.misses = 0;
  strip.blocked_since_s = kNever;
  strip.diversion.reason = reason;
  radio_.Exchange(ship, v1::Radio::CALL_DIVERTING, /*from_airfield=*/false, strip.airfield->name,
                  strip.runway->name);
}

bool Dispatcher::Divert(const Ship& ship, Agent& agent, const char* reason) {
  FlightStrip& strip = agent.strip;
  strip.diversion.sought_at_s = scene_.clock.now_s;
  std::vector<std::string> tried = strip.diversion.given_up;
  tried.push_back(strip.airfield->name);
  const auto is_new = [&](const Airfield& airfield) {
    return std::ranges::find(tried, airfield.name) == tried.end();
  };
  for (size_t tries = 0; tries < kDiversion.most_tries; ++tries) {
    const Airfield* airfield = airfields_.BaseFor(ship, is_new);
    if (airfield == nullptr) break;
    tried.push_back(airfield->name);
    const Tower& tower = *Named(airfield->name);
    if (SecondsTo(ship, *airfield) > strip.endurance_s) continue;
    const std::optional<Approach> approach =
        tower.BestApproach(LanderOf(ship, agent), nullptr, 0, &ship);
    if (!approach || !approach->is_long_enough) continue;
    Redirect(ship, agent, tower, *approach, reason);
    return true;
  }
  return false;
}

void Dispatcher::ChooseApproach(const Ship& ship, Agent& agent, const Tower& tower,
                                const Runway* named) {
  FlightStrip& strip = agent.strip;
  const Lander lander = LanderOf(ship, agent);
  const std::optional<Approach> wanted = tower.BestApproach(lander, named, strip.misses);
  if (wanted && wanted->is_long_enough) return Adopt(*wanted, strip);
  const char* reason = wanted ? "the runway that it was bound for is too short for it"
                              : "the runway that it was bound for has no clear approach";
  const std::optional<Approach> any =
      named != nullptr ? tower.BestApproach(lander, nullptr, strip.misses) : wanted;
  if (any && any->is_long_enough) return Redirect(ship, agent, tower, *any, reason);
  if (Divert(ship, agent, reason)) return;
  // In trouble, an overrun is better than no runway.
  if (any && strip.urgent) {
    strip.diversion.reason = named != nullptr ? reason : strip.diversion.reason;
    return Adopt(*any, strip);
  }
  GiveUpLanding(strip, reason);
}

void Dispatcher::ReviewLanding(const Ship& ship, Agent& agent) {
  FlightStrip& strip = agent.strip;
  const Tower* tower = Named(strip.airfield->name);
  if (tower == nullptr || strip.runway == nullptr) return;
  if (strip.phase() == Phase::kHolding && strip.reported != Phase::kHolding && strip.misses > 0) {
    if (strip.misses >= kDiversion.most_misses) {
      std::vector<std::string>& given_up = strip.diversion.given_up;
      const std::string name = strip.airfield->name;
      if (given_up.size() < Diversion::kMostGivenUp &&
          Divert(ship, agent, "it could not land where it was bound"))
        return given_up.push_back(name);
      if (!strip.must_land) return GiveUpLanding(strip, strip.setback);
    }
    if (const auto again = tower->BestApproach(LanderOf(ship, agent), strip.runway, strip.misses))
      Adopt(*again, strip);
  }
  if (strip.blocked_since_s != kNever &&
      scene_.clock.Since(strip.blocked_since_s) >
          (strip.urgent ? kDiversion.urgent_blocked_s : kDiversion.blocked_s) &&
      scene_.clock.Since(strip.diversion.sought_at_s) > kDiversion.look_again_s) {
    constexpr const char* kBlocked = "the runway that it was bound for is blocked";
    const std::optional<Approach> other =
        tower->BestApproach(LanderOf(ship, agent), nullptr, 0, &ship);
    if (other && other->is_long_enough) return Redirect(ship, agent, *tower, *other, kBlocked);
    Divert(ship, agent, kBlocked);
  }
}

}  // namespace sortie::pilot
