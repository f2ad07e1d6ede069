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
    return mind.errand.taxis() ? mind.errand.reason : nullptr;
  }

  bool MayEvade(const Situation& /*situation*/, const Mind& /*mind*/) const override {
    return false;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    Errand& errand = mind.errand;
    const Lane& lane = errand.lane;
    if (lane.empty()) return {.way = FlightIntent::Wheels{}};
    const size_t last = lane.points().size() - 1;
    for (size_t i = 0; situation.why != nullptr && i <= last; ++i) {
      if (lane.PlaceOf(i) > errand.place_m) Write(lane.points()[i], situation.why->add_route());
    }
    if (errand.stage == Errand::kTaxiIn) {
      const bool is_there =
          lane.length_m() - errand.place_m < 2.5F && situation.motion().velocity.norm() < 0.2F;
      if (is_there && errand.pulls_off) {
        errand.DropRoute();
      } else if (is_there) {
        errand.stage = Errand::kParked;
        errand.reason = "it has reached its parking place";
      }
    } else if (errand.cleared && errand.place_m >= lane.PlaceOf(last - 1) &&
               std::abs(errand.runway->Local(situation.position()).y()) <
                   errand.runway->half_width_m / 3 &&
               AngleBetween(Flat(Nose(situation.motion().world_from_body)),
                            errand.runway->heading()) < kLinedUp) {
      errand.stage = Errand::kTakeOff;
    }
    return {.way = FlightIntent::Wheels{}};
  }

  std::pair<const char*, const char*> Doing(const Situation& /*situation*/,
                                            const Mind& mind) const override {
    const Errand& errand = mind.errand;
    if (errand.lane.empty())
      return {"wait", *errand.held_by != 0 ? errand.held_by : "it has yet to be given a way"};
    if (*errand.held_by != 0 && errand.limit_m - errand.place_m < 20)
      return {"wait", errand.held_by};
    if (errand.pulls_off)
      return {"pull_off", "it has nowhere to go yet, and others need the runway"};
    if (errand.stage == Errand::kTaxiIn) return {"to_parking", "its way there is free"};
    if (errand.cleared) return {"line_up", "it has been given the runway"};
    return {"to_runway", "its way there is free"};
  }
};

}  // namespace

const Behavior& TaxiBehavior() {
  static const Taxi kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
