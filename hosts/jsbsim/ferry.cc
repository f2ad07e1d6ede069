// One aircraft flies a great circle at one altitude, over terrain that its pilot has to ask for.
#include <GeographicLib/Geodesic.hpp>
#include <GeographicLib/GeodesicLine.hpp>

#include "absl/strings/str_format.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr double kLongestM = 2'800'000;
constexpr double kLegM = 100'000;
constexpr double kSettleS = 30;         // It starts untrimmed.
constexpr double kDawdlingShare = 0.4;  // Of its starting speed, before the run is given up.
constexpr double kLeastStartHeightM = 50;

}  // namespace

Figures FlyFerry(const Game& game, int run, hosts::RunControl& control) {
  const GeographicLib::GeodesicLine way =
      GeographicLib::Geodesic::WGS84().InverseLine(game.from.x, game.from.y, game.to.x, game.to.y);
  const double length_m = way.Distance();
  if (length_m < 1000 || length_m > kLongestM) {
    throw std::runtime_error(
        absl::StrFormat("--from and --to are %.0f km apart; use from 1 to %.0f", length_m / 1000,
                        kLongestM / 1000));
  }
  const auto place_at = [&](double along_m) {
    Vec3 place{.z = game.altitude_m};
    way.Position(along_m, place.x, place.y);
    return place;
  };
  const std::unique_ptr<arena::Elevation> ground = game.elevation(run);
  if (const float height_m = ground->SurfaceAt(game.from);
      game.altitude_m < height_m + kLeastStartHeightM) {
    throw std::runtime_error(absl::StrFormat(
        "the ground at --from is %.0f ft high; raise --altitude-ft", height_m / kFootM));
  }
  int tiles = 0;
  const auto fill = [&](const Tile& tile) {
    ++tiles;
    return ground->Fill(tile);
  };
  Sky sky(game, run, Sky::Theatre{place_at(length_m / 2), {.fill_tile = fill}});
  const Flyer& flyer = sky.LaunchOnEarth(place_at(0), way.Azimuth() * kDegreeRad);
  Figures& figures = sky.figures();
  figures.waypoints = static_cast<int>(std::ceil(length_m / kLegM));
  for (int leg = 1; leg <= figures.waypoints; ++leg) {
    sky.pilots().AppendOrder(
        flyer.id,
        GoTo{.position = place_at(length_m * leg / figures.waypoints), .fly_through = true});
  }
  const double allowed_s = kSettleS + length_m / (kDawdlingShare * game.speed_mps);
  for (int ended = 0; ended < figures.waypoints && flyer.flying() && sky.time_s() < allowed_s &&
                      !control.abandoned;) {
    sky.Tick();
    const Vec3 place = flyer.reading.OnEarth().place;
    const std::optional<float> ground_m = ground->HeightAt(place);
    const double flown_m = flyer.reading.velocity.length() * kTickS;
    figures.flown_m += flown_m;
    if (!ground_m) figures.without_terrain_m += flown_m;
    figures.least_clearance_m = std::min(figures.least_clearance_m, place.z - ground_m.value_or(0));
    if (figures.least_clearance_m < 0 && flyer.flying()) {
      ++figures.crashes;
      break;
    }
    if (sky.time_s() > kSettleS)
      figures.worst_error_m = std::max(figures.worst_error_m, std::abs(place.z - game.altitude_m));
    for (const Event& event : sky.events()) {
      if (event.kind != Event::Kind::kOrderOutcome) continue;
      const btVector3 line =
          arena::LineBetween(place, place_at(length_m * ++ended / figures.waypoints));
      if (line.length() < 2 * game.speed_mps) ++figures.reached;
    }
    control.done_share = std::min(figures.flown_m / length_m, 1.0);
  }
  figures.tiles = tiles;
  return sky.Finish();
}

}  // namespace sortie::jsbsim
