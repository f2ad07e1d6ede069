#include "pilot/space/level_view.h"

namespace sortie::pilot {

void LevelView::Gather(const Position& centre, float radius_m, Solid solid,
                       std::vector<NearTriangle>& found) const {
  level_->Gather(Now(centre), radius_m, Meant(solid), found, slice_);
  if (!is_at_home()) return;
  const Mat3 home_from_world = body().world_from_home().conjugate().toRotationMatrix();
  for (NearTriangle& near : found) {
    for (Vec3& corner : near.corners) corner = home_from_world * corner;
  }
}

Level::Surface LevelView::NearestLater(const Position& point, float time_s, float max_m,
                                       bool counts_returns) const {
  Level::Surface nearest{max_m, Vec3::Zero()};
  bodies().VisitNear(point, max_m, [&](uint32_t index, const Body& it) {
    if (it.comes_back && !counts_returns) return;
    const Level::Surface own =
        OnlyBody(index).Nearest(it.Rewound(point, time_s), nearest.distance_m);
    if (own.piece == nullptr) return;
    nearest = own;
    nearest.away = Rotation(it.rates.spin * std::min(time_s, it.lasts_s)) * own.away;
  });
  return nearest;
}

std::optional<float> LevelView::TopSpeedNear(const Position& point, float radius_m) const {
  std::optional<float> top_mps;
  bodies().VisitNear(point, radius_m, [&](uint32_t /*index*/, const Body& it) {
    top_mps = std::max(top_mps.value_or(0), it.top_speed_mps());
  });
  return top_mps;
}

}  // namespace sortie::pilot
