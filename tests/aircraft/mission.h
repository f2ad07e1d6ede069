// What the tests of airfields and of ground attack share.
#pragma once

#include "tests/aircraft/watch.h"

namespace sortie::testing {

using ::testing::Contains;
using ::testing::ElementsAre;

inline Scenario Windy(const btVector3& wind) {
  return {.scenery = FlatGround(), .hz = 30, .wind = wind};
}

inline Start Of(const ShipSpec& spec) { return {.declared = spec}; }

inline Start Inbound(const ShipSpec& spec, const btVector3& position = {-5000, 3000, 500},
                     double heading_deg = 0) {
  return As(spec, Aircraft(position, heading_deg, spec.cruise_mps));
}

inline bool HasCalled(const Flight& flight, ShipId id, const std::string& call) {
  return std::ranges::count(flight.RadioCalls(id), call) > 0;
}

// Looks twice a second.
inline bool FlyUntilCall(Flight& flight, ShipId id, const std::string& call, double seconds) {
  for (const double end_s = flight.time_s() + seconds;
       flight.time_s() < end_s && !HasCalled(flight, id, call);)
    flight.Fly(0.5);
  return HasCalled(flight, id, call);
}

inline bool FlyUntilDoing(Flight& flight, ShipId id, const std::string& maneuver, double seconds) {
  return flight.FlyUntil([&] { return flight.alive(id) && flight.Why(id).maneuver == maneuver; },
                         seconds);
}

// Of its last such call: the airfield and the runway, with a space between.
inline std::string PlaceCalled(const Flight& flight, ShipId id, const std::string& call) {
  std::string place = "no such call";
  for (const Event& event : flight.events) {
    if (event.kind == Event::Kind::kRadio && event.ship_id == id && event.radio.name == call)
      place = event.radio.airfield + " " + event.radio.runway;
  }
  return place;
}

inline int CountCalls(const Flight& flight, ShipId id, const std::string& call) {
  return static_cast<int>(std::ranges::count(flight.RadioCalls(id), call));
}

// Returns false if it is lost first.
inline bool FlyUntilDown(Flight& flight, ShipId id, double seconds, double below_mps = 25) {
  return flight.FlyUntil(
             [&] {
               return !flight.alive(id) || (flight.craft(id).footing.on_ground &&
                                            flight.craft(id).velocity.length() < below_mps);
             },
             seconds) &&
         flight.alive(id);
}

// Ground that rises to `top_m` between two distances.
inline double Slope(double distance_m, double foot_m, double crest_m, double top_m) {
  return top_m * std::clamp((distance_m - foot_m) / (crest_m - foot_m), 0.0, 1.0);
}

inline Scenario InCountry(const std::function<double(double x, double y)>& height_m,
                          const btVector3& wind = {0, 0, 0}) {
  return {.scenery = Terrain(height_m, 40'000, 200), .hz = 30, .wind = wind};
}

inline Outcome OutcomeOf(const Flight& flight, OrderId order) {
  const auto found = std::ranges::find_if(flight.events, [&](const Event& event) {
    return event.kind == Event::Kind::kOrderOutcome && event.order_id == order;
  });
  return found != flight.events.end() ? found->outcome : Outcome::kNone;
}

inline void ExpectParked(Flight& flight, ShipId id) {
  EXPECT_THAT(flight.Crashes(), IsEmpty());
  ASSERT_TRUE(flight.alive(id));
  EXPECT_TRUE(flight.IsParked(id))
      << flight.Why(id).state << ", " << flight.Why(id).maneuver_reason;
}

}  // namespace sortie::testing
