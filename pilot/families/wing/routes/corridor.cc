#include "pilot/families/wing/routes/corridor.h"

namespace sortie::pilot::wing {
namespace {

struct CorridorTuning {
  // The most clearance that is kept to the sides, as in avoidance. More closes every valley to one
  // that has a hard deck.
  float most_beside_m = 300;
  // A place that is too near the level counts as having these shares of its height and of its gap.
  // Nearer to 1, no way leads out of it.
  float height_share = 0.9F;
  float gap_share = 0.7F;
  // It makes room to the side at this slope. More finds no way out of a corner; less stays close.
  float widening = 0.1F;
  // Slender things are kept at this share of the margin. At 1, it refuses the very ground that the
  // rays allow.
  float slender_share = 0.8F;
  // A turn is tried in chords of this angle. Longer ones cut inside it.
  float chord = Radians(36);
  // The ground under a circle is sounded in this many places. Fewer miss a spur.
  int soundings = 48;
  // The work of finding the nearest surface, in rays.
  int nearest_work = 4;
};
constexpr CorridorTuning kCorridor;

}  // namespace

Margin Margin::Of(const Situation& situation, float clearances) {
  const float clearance_m = situation.doctrine.airmanship().ground_clearance_m();
  return {clearances * clearance_m, clearances * std::min(clearance_m, kCorridor.most_beside_m) +
                                        situation.vehicle().radius_m};
}

Margin Margin::Grown(float distance_m, float gradient, const Margin& full) const {
  return full.Least({below_m + gradient * distance_m, beside_m + kCorridor.widening * distance_m});
}

float Corridor::Roof(const Vec3& at) {
  if (IsAboveAll(at.z())) return kFar;
  ++work_;
  const auto look_m = static_cast<float>(situation_.scene.level.top_m() - at.z() + 1);
  const float up_m = level_.Raycast(Global(at), Vec3::UnitZ(), look_m);
  return up_m < look_m ? at.z() + up_m : kFar;
}

float Corridor::Ground(const Vec3& at, float roof_m) {
  constexpr float kDeepestM = 1e5F;
  const float from_m = std::min(roof_m - 1, static_cast<float>(situation_.scene.level.top_m()) + 1);
  const Position from = Global(AtHeight(at, from_m));
  ++work_;
  if (roof_m < kFar && (level_.GroundHeight(from) > from_m ||
                        (level_.fences_for() &&
                         situation_.scene.zones.Forbids(situation_.self.team, from) != nullptr)))
    return kFar;
  const float down_m = level_.Raycast(from, -Vec3::UnitZ(), kDeepestM);
  return down_m < kDeepestM ? from_m - down_m : -kFar;
}

float Corridor::FreeShare(const Vec3& from, const Vec3& to) {
  const float length_m = (to - from).norm();
  if (length_m < 1e-3F || IsAboveAll(std::min(from.z(), to.z()))) return 1;
  ++work_;
  return level_.Raycast(Global(from), (to - from) / length_m, length_m) / length_m;
}

Margin Corridor::MarginAt(const Vec3& at, const Margin& wanted) {
  work_ += 1 + kCorridor.nearest_work;
  const Position point = Global(at);
  return {kCorridor.height_share *
              level_.Raycast(point, -Vec3::UnitZ(), wanted.below_m / kCorridor.height_share),
          kCorridor.gap_share *
              level_.Nearest(point, wanted.beside_m / kCorridor.gap_share).distance_m};
}

// Rays run under the way and along its two sides. Those across its end find a side that lies wholly
// in a wall.
bool Corridor::IsOpen(const Vec3& from, const Vec3& to, const Margin& first, const Margin& last) {
  const Vec3 right = RightOf(to - from);
  const auto under = [](const Vec3& at, const Margin& margin) -> Vec3 {
    return at - Vec3::UnitZ() * margin.below_m;
  };
  const auto beside = [&](const Vec3& at, const Margin& margin, float side) -> Vec3 {
    return at + right * (side * margin.beside_m) -
           Vec3::UnitZ() * (std::min(margin.below_m, margin.beside_m) / 2);
  };
  const auto is_free = [&](const Vec3& a, const Vec3& b) { return FreeShare(a, b) >= 1; };
  return is_free(under(from, first), under(to, last)) &&
         is_free(beside(from, first, 1), beside(to, last, 1)) &&
         is_free(beside(from, first, -1), beside(to, last, -1)) &&
         is_free(beside(to, last, 1), beside(to, last, -1)) && is_free(from, under(to, last));
}

bool Corridor::IsClear(const Vec3& from, const Vec3& to, const Margin& margin) {
  if (!IsOpen(from, to, margin, margin)) return false;
  const float gap_m = kCorridor.slender_share * std::min(margin.below_m, margin.beside_m);
  if (!level_.has(Solid::kStructures) || IsAboveAll(std::min(from.z(), to.z()) - gap_m))
    return true;
  const float length_m = (to - from).norm();
  constexpr float kMostSteps = 8;
  const float least_step_m = std::max(gap_m, length_m / kMostSteps);
  for (float along_m = least_step_m / 2; along_m < length_m;) {
    work_ += kCorridor.nearest_work;
    const float free_m = level_
                             .Nearest(Global(from + (to - from) * (along_m / length_m)),
                                      gap_m + 2 * least_step_m, Solid::kStructures)
                             .distance_m -
                         gap_m;
    if (free_m < 0) return false;
    along_m += std::max(free_m, least_step_m);
  }
  return true;
}

// The rays run round the outside of the turn, and below it.
bool Corridor::CanTurn(const Vec3& at, float heading, float angle, float radius_m,
                       const Margin& margin) {
  const float side = Sign(angle);
  const Vec3 centre =
      at + Along(heading + side * kPi / 2) * radius_m - Vec3::UnitZ() * margin.below_m;
  const int chords = static_cast<int>(std::ceil(std::abs(angle) / kCorridor.chord));
  const float outside_m = (radius_m + margin.beside_m) / std::cos(kCorridor.chord / 2);
  Vec3 from = at;
  for (int i = 1; i <= chords; ++i) {
    const float turned = angle * static_cast<float>(i) / static_cast<float>(chords);
    const Vec3 to = centre + Along(heading + turned - side * kPi / 2) * outside_m;
    if (FreeShare(from, to) < 1) return false;
    from = to;
  }
  return true;
}

float Corridor::FloorOfCircle(const Vec3& centre, float radius_m, const Margin& margin,
                              float most_m) {
  if (IsAboveAll(centre.z() - margin.below_m)) return -kFar;
  const float roof_m = Roof(centre);
  float floor_m = -kFar;
  for (int i = 0; i < kCorridor.soundings; ++i) {
    const Vec3 out =
        Along(2 * kPi * static_cast<float>(i) / static_cast<float>(kCorridor.soundings));
    const float out_m = radius_m + (i % 2 == 0 ? margin.beside_m : -margin.beside_m);
    const float ground_m = Ground(centre + out * out_m, roof_m) + margin.below_m;
    if (ground_m < centre.z() + most_m) floor_m = std::max(floor_m, ground_m);
  }
  return floor_m > centre.z() ? floor_m : -kFar;
}

float Corridor::SideToCircle(const Vec3& at, float heading, float radius_m, const Margin& margin) {
  for (const float side : {1.0F, -1.0F}) {
    // Most that do not fit are found by one ray across them.
    const Vec3 across = Along(heading + side * kPi / 2) * (2 * radius_m + margin.beside_m);
    if (FreeShare(at, at + across - Vec3::UnitZ() * margin.below_m) >= 1 &&
        CanTurn(at, heading, side * 2 * kPi, radius_m, margin))
      return side;
  }
  return 0;
}

}  // namespace sortie::pilot::wing
