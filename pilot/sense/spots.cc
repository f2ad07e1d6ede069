#include "pilot/sense/spots.h"

#include "pilot/space/clear_path.h"

namespace sortie::pilot {
namespace {

struct SpotsTuning {
  // The directions and the distances that are tried: headings, gradients with the level one first,
  // and rising times at cruise. More find smaller spots, at the cost of more rays.
  int headings = 12;
  std::array<float, 3> climbs = {0, 0.6F, -0.4F};
  std::array<float, 3> flight_times_s = {0.5F, 1.0F, 1.7F};
  // Of the rays that look for room. Shorter than the longest flight, and that is never tried.
  float look_s = 2;
  // Spots are compared from where it would drift in this time. Shorter, and it picks spots behind
  // it.
  float drift_s = 0.8F;
  // Sight is judged from where the other ship will be in a second over this. Lower, and a turn by
  // it spoils the spot.
  float lead_divisor = 4;
};
constexpr SpotsTuning kSpots;

}  // namespace

std::optional<Position> FindSpot(const Situation& situation, const Ship& other, Sight sight) {
  const LevelView level = situation.level();
  const Vehicle& vehicle = situation.vehicle();
  const Position& position = situation.position();
  const Position eye =
      Moved(situation.PositionOf(other), other.motion.velocity / kSpots.lead_divisor);
  const Vec3 forward =
      UnitOr(Across(Between(position, eye), situation.up()), situation.LevelHeading());
  const Vec3 right = situation.RightOf(forward);
  const Position drifted = Moved(position, situation.motion().velocity * kSpots.drift_s);

  // The whole hull should be hidden, or in the open.
  const auto suits = [&](const Position& spot) {
    return std::ranges::all_of(std::array{0.0F, 1.0F, -1.0F}, [&](float side) {
      const Position edge = Moved(spot, right * (side * vehicle.frontal_radius_m));
      return situation.HasLine(edge, eye) == (sight == Sight::kInSight);
    });
  };

  std::optional<Position> best;
  float best_m = kFar;
  for (const float climb :
       std::span(kSpots.climbs).first(situation.plane ? 1 : std::size(kSpots.climbs))) {
    for (int i = 0; i < kSpots.headings; ++i) {
      const float angle = 2 * kPi * static_cast<float>(i) / kSpots.headings;
      const Vec3 direction =
          (forward * std::cos(angle) + right * std::sin(angle) + climb * situation.zenith)
              .normalized();
      const float open_m =
          level.Raycast(position, direction, kSpots.look_s * vehicle.cruise_mps + vehicle.radius_m);
      for (const float flight_s : kSpots.flight_times_s) {
        const float out_m = flight_s * vehicle.cruise_mps;
        const Position spot = Moved(position, direction * out_m);
        if (out_m + vehicle.radius_m > open_m) break;
        if (Distance(drifted, spot) >= best_m || !suits(spot)) continue;
        if (level.Nearest(spot, vehicle.radius_m).distance_m < vehicle.radius_m ||
            !IsClearPath(level, position, spot, vehicle.frontal_radius_m, Solid::kAll)) {
          continue;
        }
        best = spot;
        best_m = Distance(drifted, spot);
      }
    }
  }
  return best;
}

}  // namespace sortie::pilot
