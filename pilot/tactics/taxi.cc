#include "pilot/core/explain.h"
#include "pilot/tactics/behavior.h"
#include "sortie/v1/explanation.pb.h"

namespace sortie::pilot {
namespace {

constexpr float kLinedUp = Radians(8);

// Follows the way that the tower has given it, to the runway or to its parking place.
class Taxi final : public Behavior {
 public:
  const char* name() const override { return "taxi"; }

  const char* Applies(const Situation& /*situation*/, Mind& mind, bool /*active*/) const override {
    return mind.strip.taxis() ? mind.strip.reason : nullptr;
  }

  bool MayEvade(const Situation& /*situation*/, const Mind& /*mind*/) const override {
    return false;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    FlightStrip& strip = mind.strip;
    const TaxiPath& taxi_path = strip.taxi_path;
    if (taxi_path.empty()) return {.way = FlightIntent::Wheels{}};
    const size_t last = taxi_path.points().size() - 1;
    for (size_t i = 0; situation.why != nullptr && i <= last; ++i) {
      if (taxi_path.PlaceOf(i) > strip.place_m)
        Write(taxi_path.points()[i], situation.why->add_route());
    }
    if (strip.phase() == Phase::kTaxiIn) {
      const bool is_there =
          taxi_path.length_m() - strip.place_m < 2.5F && situation.motion().velocity.norm() < 0.2F;
      if (is_there && strip.pulls_off) {
        strip.DropRoute();
      } else if (is_there) {
        strip.Note(PhaseEvent::kParks);
        strip.reason = "it has reached its parking place";
      }
    } else if (strip.cleared && strip.place_m >= taxi_path.PlaceOf(last - 1) &&
               std::abs(strip.runway->Local(situation.position()).y()) <
                   strip.runway->half_width_m / 3 &&
               AngleBetween(Flat(Nose(situation.motion().world_from_body)),
                            strip.runway->heading()) < kLinedUp) {
      strip.Note(PhaseEvent::kLinesUp);
    }
    return {.way = FlightIntent::Wheels{}};
  }

  std::pair<const char*, const char*> Doing(const Situation& /*situation*/,
                                            const Mind& mind) const override {
    const FlightStrip& strip = mind.strip;
    if (strip.taxi_path.empty())
      return {"wait", *strip.held_by != 0 ? strip.held_by : "it has yet to be given a way"};
    if (*strip.held_by != 0 && strip.limit_m - strip.place_m < 20) return {"wait", strip.held_by};
    if (strip.pulls_off)
      return {"pull_off", "it has nowhere to go yet, and others need the runway"};
    if (strip.phase() == Phase::kTaxiIn) return {"to_parking", "its way there is free"};
    if (strip.cleared) return {"line_up", "it has been given the runway"};
    return {"to_runway", "its way there is free"};
  }
};

}  // namespace

const Behavior& TaxiBehavior() {
  static const Taxi kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
