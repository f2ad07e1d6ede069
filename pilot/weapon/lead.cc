#include "pilot/weapon/lead.h"

namespace sortie::pilot {
namespace {

struct LeadTuning {
  // A target is taken to keep its acceleration for this long. Longer over-leads one that jinks;
  // shorter under-leads a steady turn.
  float acceleration_lasts_s = 1.5F;
  // Drag times flight time, beyond which there is no shot: the round is at a tenth of its speed.
  // Higher, and it fires rounds that hardly arrive.
  float spent = std::numbers::ln10_v<float>;
  // Refinements of the flight time, with drag and without. Fewer are cheaper, and miss by more.
  int passes_with_drag = 10;
  int passes = 2;
};
constexpr LeadTuning kLead;

// The first time at which a round can reach a target that moves in a straight line.
[[gnu::always_inline]] inline std::optional<float> MeetingTime(const Vec3& position,
                                                               const Vec3& velocity,
                                                               float speed_mps) {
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
                              const Ballistics& round) {
  const float k = round.drag_per_s;
  // Each pass takes the round's and the target's mean velocities over the last pass's flight.
  float kept = 1;
  Vec3 apart_mps = velocity - round.inherited;
  std::optional<float> flight_s = MeetingTime(position, apart_mps, round.muzzle_speed_mps);
  for (int pass = 0; pass < (k > 0 ? kLead.passes_with_drag : kLead.passes) && flight_s; ++pass) {
    const float t = *flight_s;
    if (k * t > kLead.spent) return std::nullopt;
    const bool slight = k * t < 0.01F;
    kept = slight ? 1 - k * t / 2 : -std::expm1(-k * t) / (k * t);
    const Vec3 falling = round.gravity * (slight ? t / 2 : (1 - kept) / k);
    apart_mps = velocity + acceleration * (std::min(t, kLead.acceleration_lasts_s) / 2) -
                round.inherited * kept - falling;
    flight_s = MeetingTime(position, apart_mps, round.muzzle_speed_mps * kept);
    if (k == 0 && flight_s && std::abs(*flight_s - t) < 0.01F * t) break;
  }
  if (!flight_s) return std::nullopt;
  return Lead{UnitOr(position + apart_mps * *flight_s, Vec3::UnitX()), *flight_s,
              *flight_s * round.muzzle_speed_mps * kept};
}

}  // namespace sortie::pilot
