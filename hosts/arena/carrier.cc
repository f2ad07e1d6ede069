#include "hosts/arena/carrier.h"

namespace sortie::arena {
namespace {

constexpr double kBayPitchM = 55;
constexpr double kBayLengthM = 40;
constexpr double kKeelM = -41;
constexpr double kBayFloorM = -25;
constexpr double kBayRoofM = -5;
constexpr double kDeckM = 15;

}  // namespace

btVector3 BayPlace(int bay) {
  const int row = bay / 2 - kCarrierBays / 4;
  return {kBayPitchM * row, bay % 2 == 0 ? -28.0 : 28.0, (kBayFloorM + kBayRoofM) / 2};
}

ShipSpec CarrierSpec() {
  ShipSpec spec{.size_m = {300, 80, 90},
                .cruise_mps = 20,
                .boost_mps = 20,
                .ahead_mps2 = 1.5,
                .astern_mps2 = 1,
                .sideways_mps2 = 0.5,
                .vertical_mps2 = 0.5,
                .turn_dps = {3, 3, 3},
                .turn_dps2 = 1.5,
                .lag_s = 0.3,
                .weapons = {},
                .extra_sheet = "ship_class: \"carrier\"\n",
                .hit_points = 5000,
                .blocks = {{{-150, -40, kBayRoofM}, {150, 40, kDeckM}},
                           {{-150, -40, kKeelM}, {150, 40, kBayFloorM}},
                           {{-150, -15, kBayFloorM}, {150, 15, kBayRoofM}},
                           {{-15, -8, kDeckM}, {15, 8, 35}},
                           {{-45, -20, 35}, {45, 20, 45}}},
                .mass = 1e6};
  // The bulkheads between the bays.
  double from_m = -150;
  for (int bay = 0; bay <= kCarrierBays; bay += 2) {
    const double to_m = bay < kCarrierBays ? BayPlace(bay).x() - kBayLengthM / 2 : 150;
    spec.blocks.push_back({{from_m, -40, kBayFloorM}, {to_m, 40, kBayRoofM}});
    from_m = to_m + kBayLengthM;
  }
  // Two stand under the tower's overhang, and two hang from the keel.
  for (const double along_m : {-35.0, 35.0}) {
    spec.weapons.push_back({.turret = {{.min_pitch_deg = -10, .place = {along_m, 0, kDeckM + 4}}},
                            .inherits_velocity = true});
    spec.weapons.push_back(
        {.turret = {{.max_pitch_deg = 10, .place = {3 * along_m, 0, kKeelM - 4}}},
         .inherits_velocity = true});
  }
  return spec;
}

}  // namespace sortie::arena
