#include "hosts/flightgear/mission_site.h"

#include "hosts/arena/airfield_layout.h"
#include "sortie/reflection.h"

namespace sortie::flightgear {
namespace {

using arena::Box;

constexpr double kSiteMarginM = 10'000;
constexpr double kWidestSiteM = 300'000;
constexpr double kFinestM = 60;
constexpr int kMostSamples = 600;
// Of the ground round a levelled airfield. An approach is steeper.
constexpr double kApronSlope = 0.03;
constexpr double kApronM = 4000;

void Extend(Box& box, const btVector3& point) {
  box.low.setMin(point);
  box.high.setMax(point);
}

// It is as high as its highest ground, so that FlightGear never draws an aircraft under that.
void Level(const Airfield& airfield, arena::Scenery::Terrain& terrain) {
  Box box{btVector3(1, 1, 1) * kWidestSiteM, btVector3(1, 1, 1) * -kWidestSiteM};
  arena::Mapped(airfield, [&](const btVector3& point) {
    Extend(box, point);
    return Vec3();
  });
  const auto outside_m = [&](size_t sample) {
    const size_t row = sample / terrain.columns;
    const btVector3 point =
        terrain.corner +
        btVector3(static_cast<double>(row), -static_cast<double>(sample % terrain.columns), 0) *
            terrain.spacing_m;
    btVector3 out = box.low - point;
    out.setMax(point - box.high);
    return std::max(out.x(), out.y()) - 2 * terrain.spacing_m;
  };
  std::vector<float>& heights_m = terrain.heights_m;
  float level_m = -1e9F;
  for (size_t i = 0; i < heights_m.size(); ++i) {
    if (outside_m(i) <= 0) level_m = std::max(level_m, heights_m[i]);
  }
  for (size_t i = 0; i < heights_m.size(); ++i) {
    const double away_m = std::max(outside_m(i), 0.0);
    if (away_m < kApronM)
      heights_m[i] = std::max(heights_m[i], static_cast<float>(level_m - kApronSlope * away_m));
  }
}

}  // namespace

arena::Scenery::Terrain SiteMission(arena::Mission& mission, const arena::Chart& chart,
                                    arena::Elevation& elevation) {
  Box box{{0, 0, 0}, {0, 0, 0}};
  const auto raised = [&](btVector3 point) {
    Extend(box, point);
    if (std::max(box.high.x() - box.low.x(), box.high.y() - box.low.y()) > kWidestSiteM)
      throw std::runtime_error("the mission's places are over 300 km apart; bring them nearer");
    point.setZ(point.z() + elevation.SurfaceAt(chart.PlaceOf(point)));
    return point;
  };
  const auto raise_orders = [&](std::vector<arena::Mission::Task>& tasks) {
    for (arena::Mission::Task& task : tasks) {
      ForEachValue<Vec3>(task.order, [&](const FieldInfo& field, Vec3& value) {
        if (field.is_point && !task.order.frame_id)
          value = arena::AsVec3(raised(arena::AsVector(value)));
      });
    }
  };
  for (arena::Mission::Flight& flight : mission.flights) {
    if (auto* airborne = std::get_if<arena::Mission::Airborne>(&flight.start))
      airborne->position = raised(airborne->position);
    raise_orders(flight.orders);
  }
  for (arena::Mission::NewOrders& event : mission.events) raise_orders(event.orders);
  for (const arena::Mission::Vehicle& vehicle : mission.vehicles) {
    for (const btVector3& point : vehicle.route.points) raised(point);
  }
  for (const auto& [name, airfield] : mission.airfields)
    arena::Mapped(airfield, [&](const btVector3& point) { return arena::AsVec3(raised(point)); });

  const btVector3 margin(kSiteMarginM, kSiteMarginM, 0);
  arena::Scenery::Terrain terrain = SampleTerrain(
      elevation, chart, {box.low - margin, box.high + margin}, kFinestM, kMostSamples);
  for (const auto& [name, airfield] : mission.airfields) Level(airfield, terrain);
  return terrain;
}

}  // namespace sortie::flightgear
