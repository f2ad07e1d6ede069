#include "pilot/weapon/missile_watch.h"

#include "pilot/weapon/lead.h"

namespace sortie::pilot {
namespace {

struct MissileWatchTuning {
  // The host has this long to show the missile, which then has as long to gather speed. Shorter
  // loses it on a slow link; longer takes a friend's for its own.
  float appears_s = 1.5F;
  // Until it has seen one, it takes them to fly at this multiple of its own speed, and at least
  // this fast, and it waits no longer than this for one that it cannot see. Faster spends them
  // sooner.
  float guessed_speed_ratio = 2;
  float least_guessed_mps = 100;
  float longest_unseen_s = 30;
  // And their range to lose this share against a target that draws away as fast as the pilot flies.
  // Less launches at what they cannot catch.
  float stern_range_loss = 0.5F;
  // One that vanishes with this long still to go was spent. Less takes a hit for that.
  float spent_short_s = 1;
  // Unless it had lost its lock, or flown for less than this: that one hit something.
  float least_life_s = 3;
  // Whatever it has learnt, it launches within this multiple of the least range, or this share of
  // the greatest. Less, and one odd flight silences the launcher for good.
  float sure_min_ranges = 1.3F;
  float sure_range_share = 1.0F / 6;
  // It counts on these shares of their life and of their turn. More launches at the very edge.
  float life_share = 0.9F;
  float turn_share = 0.5F;
};
constexpr MissileWatchTuning kMissileWatch;

}  // namespace

void MissileWatch::NoteLaunch(const Situation& situation, const Ship& mark) {
  const float speed_mps =
      speed_mps_ > 0
          ? speed_mps_
          : std::max(kMissileWatch.guessed_speed_ratio * situation.motion().velocity.norm(),
                     kMissileWatch.least_guessed_mps);
  mark_ = mark.handle;
  missile_ = {};
  launched_at_s_ = situation.now_s();
  launched_from_ = situation.position();
  due_at_s_ = launched_at_s_ + std::min(Distance(launched_from_, mark.motion.position) / speed_mps,
                                        kMissileWatch.longest_unseen_s);
}

void MissileWatch::Follow(const Situation& situation) {
  if (!mark_) return;
  const Scene& scene = situation.scene;
  const float age_s = situation.Since(launched_at_s_);
  const auto is_for_the_mark = [&](const Ship* missile) {
    return missile != nullptr && missile->team == situation.self.team &&
           (!missile->target_is_told || missile->target == mark_);
  };
  if (!missile_ && age_s < kMissileWatch.appears_s && !scene.missiles.empty()) {
    const auto accepts = [&](ShipHandle handle) {
      return is_for_the_mark(Find(scene.ships, handle));
    };
    for (const ShipHandle handle :
         scene.missiles.Nearest({.asker = &situation.self,
         .from = launched_from_,
         .within_m = 2 * situation.vehicle().radius_m + scene.missiles.top_speed_mps() * age_s,
         .count = 1,
         .accepts = accepts}))
      missile_ = handle;
  }
  if (!missile_) return;

  const Ship* missile = Find(scene.ships, missile_);
  const Ship* mark = situation.Known(mark_);
  if (missile == nullptr && to_go_s_ > kMissileWatch.spent_short_s + situation.think_interval_s() &&
      due_at_s_ != kNever &&
      age_s > std::max(flown_s_ - kMissileWatch.spent_short_s, kMissileWatch.least_life_s))
    has_seen_one_spent_ = true;
  if (missile == nullptr || mark == nullptr) {
    mark_ = {};
    return;
  }
  const Vec3 line = Between(missile->motion.position, mark->motion.position);
  const float closing_mps =
      (missile->motion.velocity - mark->motion.velocity).dot(UnitOr(line, Vec3::Zero()));
  to_go_s_ = line.norm() / std::max(closing_mps, 1e-3F);
  flown_s_ = std::max(flown_s_, age_s);
  turn_rate_ = Radians(missile->vehicle->sheet.missile().turn_rate_dps());
  speed_mps_ = age_s < kMissileWatch.appears_s
                   ? std::max(speed_mps_, missile->motion.velocity.norm())
                   : Mix(speed_mps_, missile->motion.velocity.norm(),
                         std::min(situation.think_interval_s() / age_s, 1.0F));
  const bool may_hit =
      is_for_the_mark(missile) && (closing_mps > 0 || age_s < kMissileWatch.appears_s);
  due_at_s_ = may_hit ? situation.now_s() + 2 * situation.think_interval_s() : kNever;
}

bool MissileWatch::Awaits(const Situation& situation, ShipHandle mark) const {
  return mark == mark_ && situation.now_s() < due_at_s_;
}

bool MissileWatch::CouldCatch(const Situation& situation, const Mount& mount, const Part& part,
                              const Vec3& line) const {
  const Vec3 apart = Between(situation.position(), part.centre);
  if (apart.norm() <= std::max(kMissileWatch.sure_min_ranges * mount.min_range_m,
                               kMissileWatch.sure_range_share * mount.range_m))
    return true;
  if (speed_mps_ == 0) {
    const float away =
        part.velocity.dot(UnitOr(apart, line)) /
        std::max(situation.motion().velocity.norm(), kMissileWatch.least_guessed_mps);
    const float reach_m =
        mount.range_m * (1 - kMissileWatch.stern_range_loss * std::clamp(away, 0.0F, 1.0F));
    // Some of the band between its ranges is always left.
    return apart.norm() <= std::max(reach_m, (2 * mount.min_range_m + mount.range_m) / 3);
  }
  const std::optional<Lead> lead = SolveLead(apart, part.velocity, Vec3::Zero(), {speed_mps_});
  return lead && (!has_seen_one_spent_ || lead->flight_s < kMissileWatch.life_share * flown_s_) &&
         (turn_rate_ == 0 ||
          AngleBetween(line, lead->direction) <
              std::max(kMissileWatch.turn_share * turn_rate_ * lead->flight_s, mount.lock_cone));
}

}  // namespace sortie::pilot
