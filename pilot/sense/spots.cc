#include "pilot/sense/spots.h"

#include "pilot/space/clear_path.h"

namespace sortie::pilot {
namespace {

constexpr int kHeadings = 12;
constexpr float kClimbs[] = {0, 0.6F, -0.4F};
constexpr float kFlightTimesS[] = {0.5F, 1.0F, 1.7F};

}  // namespace

std::optional<Position> FindSpot(const Situation& situation, const Ship& other, Sight sight) {
  const LevelView level = situation.level();
  const Vehicle& vehicle = situation.vehicle();
  const Position& position = situation.position();
  const Position eye = Moved(situation.PositionOf(other), other.motion.velocity / 4);
  const Vec3 forward =
      UnitOr(Across(Between(position, eye), situation.up()), situation.LevelHeading());
  const Vec3 right = situation.RightOf(forward);
  const Position drifted = Moved(position, situation.motion().velocity * 0.8F);

  // The whole hull should be hidden, or in the open.
  const auto suits = [&](const Position& spot) {
    return std::ranges::all_of(std::array{0.0F, 1.0F, -1.0F}, [&](float side) {
      const Position edge = Moved(spot, right * (side * vehicle.frontal_radius_m));
      return situation.HasLine(edge, eye) == (sight == Sight::kInSight);
    });
  };

  std::optional<Position> best;
  float best_m = kFar;
  for (const float climb : std::span(kClimbs).first(situation.plane ? 1 : std::size(kClimbs))) {
    for (int i = 0; i < kHeadings; ++i) {
      const float angle = 2 * kPi * static_cast<float>(i) / kHeadings;
      const Vec3 direction =
          (forward * std::cos(angle) + right * std::sin(angle) + climb * Vec3::UnitZ())
              .normalized();
      const float open_m =
          level.Raycast(position, direction, 2 * vehicle.cruise_mps + vehicle.radius_m);
      for (const float flight_s : kFlightTimesS) {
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
