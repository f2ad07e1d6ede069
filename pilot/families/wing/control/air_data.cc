#include "pilot/families/wing/control/air_data.h"

namespace sortie::pilot::wing {
namespace {

struct AirDataTuning {
  // The airspeed is never taken to be less than this share of the stall speed. Less, and what is
  // divided by it blows up at rest; more, and a rolling aircraft overrates its controls.
  float least_speed = 0.1F;
};
constexpr AirDataTuning kAirData;

}  // namespace

AirData::AirData(const Ship& ship, const Air& air)
    : wind(air.wind + ship.local_wind), density(air.Density(ship.motion.position.z())) {
  const Motion& motion = ship.motion;
  const float stall_mps = ship.vehicle->sheet.fixed_wing().stall_speed_mps();
  const Vec3 velocity = motion.velocity - wind;
  path.speed_mps = std::max(velocity.norm(), kAirData.least_speed * stall_mps);
  path.ahead = UnitOr(velocity, Nose(motion.world_from_body));
  path.top = UnitOr(path.ahead.cross(motion.world_from_body * Vec3::UnitY()),
                    motion.world_from_body * Vec3::UnitZ());
  const Vec3 body = motion.world_from_body.conjugate() * path.ahead;
  alpha = std::atan2(-body.z(), body.x());
  sideslip = std::asin(std::clamp(-body.y(), -1.0F, 1.0F));
  rates = motion.spin_body.cwiseProduct(Vec3(1, -1, -1));
  slowness = stall_mps / path.speed_mps;
  pressure = density / Square(slowness);
}

}  // namespace sortie::pilot::wing
