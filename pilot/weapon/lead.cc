#include "pilot/weapon/lead.h"

namespace sortie::pilot {
namespace {

// The first time at which a round can reach a target that moves in a straight line.
std::optional<float> MeetingTime(const Vec3& position, const Vec3& velocity, float speed_mps) {
  const float receding = position.dot(velocity);
  const float discriminant =
      Square(receding) + (Square(speed_mps) - velocity.squaredNorm()) * position.squaredNorm();
  if (discriminant < 0) return std::nullopt;
  const float closing = std::sqrt(discriminant) - receding;
  if (!(closing > 1e-9F)) return std::nullopt;
  return position.squaredNorm() / closing;
}

}  // namespace

std::optional<Lead> SolveLead(const Vec3& position, const Vec3& velocity, const Vec3& acceleration,
                              float muzzle_speed_mps) {
  // Nobody keeps one acceleration for long.
  constexpr float kAccelerationLastsS = 1.5F;
  std::optional<float> flight_s = MeetingTime(position, velocity, muzzle_speed_mps);
  Vec3 mean_velocity = velocity;
  for (int round = 0; round < 2 && flight_s; ++round) {
    mean_velocity = velocity + acceleration * (std::min(*flight_s, kAccelerationLastsS) / 2);
    flight_s = MeetingTime(position, mean_velocity, muzzle_speed_mps);
  }
  if (!flight_s) return std::nullopt;
  return Lead{UnitOr(position + mean_velocity * *flight_s, Vec3::UnitX()), *flight_s};
}

}  // namespace sortie::pilot
