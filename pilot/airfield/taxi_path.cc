#include "pilot/airfield/taxi_path.h"

#include "pilot/airfield/taxi_net.h"

namespace sortie::pilot {
namespace {

struct TaxiPathTuning {
  // Nearer points are dropped. Less, and a tiny leg gives a wild heading.
  float shortest_leg_m = 1;
  // A corner sharper than this cosine becomes a loop. Nearer to -1, and hairpins are left that it
  // cannot steer.
  float loop_cosine = -0.9F;
  // The longest lead into the loop, in turn radii. Shorter makes the swing out sharper.
  float loop_lead_turns = 5.0F;
};
constexpr TaxiPathTuning kTaxiPath;

}  // namespace

void TaxiPath::Clear() {
  points_.clear();
  at_m_.clear();
}

void TaxiPath::Append(const Position& point) {
  const float leg_m = points_.empty() ? 0 : LevelDistance(points_.back(), point);
  if (!points_.empty() && leg_m < kTaxiPath.shortest_leg_m) return;
  at_m_.push_back(length_m() + leg_m);
  points_.push_back(point);
}

void TaxiPath::Add(const Position& point, float turn_m) {
  if (!empty() && HeadingAt(length_m()).dot(UnitOr(Between(points_.back(), point), Vec3::Zero())) <
                      kTaxiPath.loop_cosine) {
    const Position tip = points_.back();
    const Vec3 ahead = HeadingAt(length_m()) * turn_m;
    const Vec3 right = RightOf(ahead) * turn_m;
    const float back = std::min({kTaxiPath.loop_lead_turns,
                                 LevelDistance(points_[points_.size() - 2], tip) / turn_m,
                                 LevelDistance(tip, point) / turn_m});
    points_.pop_back();
    at_m_.pop_back();
    for (const Vec3& offset : {Vec3(-back * ahead), Vec3(right - back / 3 * ahead), right,
                               Vec3(-right), Vec3(-right - back / 3 * ahead), Vec3(-back * ahead)})
      Append(Moved(tip, offset));
  }
  Append(point);
}

size_t TaxiPath::LegAt(float place_m) const {
  return std::upper_bound(at_m_.begin() + 1, at_m_.end() - 1, place_m) - at_m_.begin() - 1;
}

Position TaxiPath::At(float place_m) const {
  const size_t leg = LegAt(place_m);
  return Moved(points_[leg], Between(points_[leg], points_[leg + 1]) *
                                 ((place_m - at_m_[leg]) / (at_m_[leg + 1] - at_m_[leg])));
}

Vec3 TaxiPath::HeadingAt(float place_m) const {
  const size_t leg = LegAt(place_m);
  return Flat(Between(points_[leg], points_[leg + 1])).normalized();
}

float TaxiPath::Nearest(const Position& point, float from_m, float to_m) const {
  std::pair<float, float> best(kFar, from_m);
  for (size_t leg = LegAt(from_m); leg + 1 < points_.size() && at_m_[leg] <= to_m; ++leg) {
    const float share = NearestShare(Flat(Between(point, points_[leg])),
                                     Flat(Between(points_[leg], points_[leg + 1])));
    const float place_m = std::clamp(std::lerp(at_m_[leg], at_m_[leg + 1], share), from_m, to_m);
    best = std::min(best, {LevelDistance(At(place_m), point), place_m});
  }
  return best.second;
}

}  // namespace sortie::pilot
