#pragma once

#include "server/replay/cast.h"
#include "server/replay/commands.h"

namespace sortie::server {

// Walks through the part of a replay that is to be shown, and says which ticks to sample.
class Sampler {
 public:
  Sampler(Replay& replay, const TimeSpan& span, double every_s)
      : replay_(replay), span_(span), every_s_(every_s) {}

  // Throws when the span turns out to hold no tick.
  bool Next() {
    while (replay_.Next() && replay_.time_s() <= span_.to_s + kRoundingS) {
      cast_.Update(replay_);
      if (replay_.time_s() < span_.from_s - kRoundingS) continue;
      if (!begun_) Begin();
      begun_ = true;
      time_s_ = replay_.time_s();
      due_ = time_s_ >= next_s_ - 1e-6 && replay_.recorded() != nullptr;
      if (due_) next_s_ = time_s_ + every_s_;
      return true;
    }
    if (begun_) return false;
    throw std::runtime_error(std::isinf(span_.from_s) && std::isinf(span_.to_s)
                                 ? "the recording has no ticks"
                                 : "the recording has no ticks between --from and --to");
  }

  // On a tick that is due: whether the ship is to be sampled. A drifting obstacle is only once it
  // has strayed from its line, or after `longest_s`.
  bool HasNews(const pilot::Ship& ship, double longest_s = 1e9) {
    if (!ship.vehicle->sheet.has_obstacle()) return true;
    if (ship.handle.slot >= sampled_.size()) sampled_.resize(ship.handle.slot + 1);
    Sample& last = sampled_[ship.handle.slot];
    const double age_s = time_s_ - last.time_s;
    const Position expected = last.motion.position + last.motion.velocity.cast<double>() * age_s;
    const bool turned =
        ship.vehicle->hull.shape != pilot::Hull::Shape::kSphere &&
        last.motion.world_from_body.angularDistance(ship.motion.world_from_body) > 0.02F;
    if (last.ship == ship.handle && age_s < longest_s && !turned &&
        pilot::Distance(expected, ship.motion.position) < 0.01F * ship.vehicle->radius_m) {
      return false;
    }
    last = {ship.handle, time_s_, ship.motion};
    return true;
  }

  const Cast& cast() const { return cast_; }
  bool due() const { return due_; }
  double time_s() const { return time_s_; }  // Of the last tick in the span so far.

 private:
  struct Sample {
    pilot::ShipHandle ship;
    double time_s = 0;
    pilot::Motion motion;
  };

  // Whatever is already there arrives now.
  void Begin() {
    cast_.arrived.clear();
    cast_.left.clear();
    cast_.spent.clear();
    cast_.fired.assign(cast_.flying.begin(), cast_.flying.end());
    for (const pilot::Ship& ship : replay_.world().ships()) {
      if (ship.present) cast_.arrived.push_back(cast_.Of(ship));
    }
  }

  Replay& replay_;
  TimeSpan span_;
  double every_s_;
  Cast cast_;
  std::vector<Sample> sampled_;  // By slot.
  double time_s_ = 0;
  double next_s_ = -std::numeric_limits<double>::infinity();
  bool begun_ = false;
  bool due_ = false;
};

}  // namespace sortie::server
