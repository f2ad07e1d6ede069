#include "pilot/space/bodies.h"

namespace sortie::pilot {

Position Body::Rewound(const Position& point, float time_s) const {
  if (comes_back && time_s >= comes_back->in_s) return pose.Of(comes_back->to.PlaceOf(point));
  time_s = std::min(time_s, lasts_s);
  return Moved(pose.position, Rotation(rates.spin * -time_s) *
                                  (Between(pose.position, point) - rates.velocity * time_s));
}

uint32_t Bodies::Add(const Pose& home) {
  if (free_.empty()) {
    free_.push_back(static_cast<uint32_t>(bodies_.size()));
    bodies_.emplace_back();
  }
  const uint32_t body = free_.back();
  free_.pop_back();
  ++editions_;
  bodies_[body] = {.pose = home, .home = home, .life = editions_, .edition = editions_};
  return body;
}

void Bodies::Remove(uint32_t body) {
  bodies_[body].life = bodies_[body].edition = 0;
  free_.push_back(body);
}

void Bodies::Commit() {
  if (indexed_.empty() && free_.size() == bodies_.size()) return;
  indexed_.clear();
  boxes_.clear();
  for (uint32_t i = 0; i < bodies_.size(); ++i) {
    const Body& body = bodies_[i];
    if (body.life == 0) continue;
    Bounds box(body.pose.position);
    box.extend(body.comes_back ? body.comes_back->to.position
                               : Moved(body.pose.position, body.rates.velocity * body.lasts_s));
    const Position reach = Position::Constant(body.reach_m);
    boxes_.emplace_back(box.min() - reach, box.max() + reach);
    indexed_.push_back(i);
  }
  tree_.Rebuild(boxes_);
}

void Bodies::VisitNear(const Position& point, float radius_m,
                       absl::FunctionRef<void(uint32_t, const Body&)> visit) const {
  if (empty()) return;
  tree_.VisitNear(point, radius_m, [&](uint32_t item) {
    if (boxes_[item].exteriorDistance(point) <= radius_m)
      visit(indexed_[item], bodies_[indexed_[item]]);
    return double{radius_m};
  });
}

}  // namespace sortie::pilot
