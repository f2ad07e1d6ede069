#include "hosts/arena/rival.h"

#include <algorithm>
#include <cmath>

#include "hosts/arena/airframe.h"

namespace sortie::arena {
namespace {

// It holds its fire for as long as Sortie's presets do.
constexpr double kLongestShotS = 0.5;
constexpr double kFloorM = 80;
constexpr double kPassM = 30;
constexpr double kSeeingLagS = 0.1;

const btVector3 kSkywards(0, 0, 1);

btVector3 Climbing(const btVector3& way, double climb_deg) {
  return btVector3(way.x() + 1e-6, way.y(), 0).normalized() * btCos(btRadians(climb_deg)) +
         kSkywards * btSin(btRadians(climb_deg));
}

}  // namespace

Rival::Rival(Style style, const Airplane& airplane, Dice dice)
    : style_(style),
      airplane_(airplane),
      dice_(dice),
      hands_(airplane, dice_.Between(2.5, 3.5)),
      pull_g_(airplane.max_g * dice_.Between(0.9, 0.98)),
      speed_share_(dice_.Between(0.9, 1.1)),
      standoff_m_(dice_.Between(200, 320)),
      trigger_m_(dice_.Between(6, 10)) {}

Rival::Duel Rival::Survey(const Sighting& self, const Sighting& enemy) const {
  const btVector3 apart = enemy.position() - self.position();
  const btVector3 drift = enemy.through_air - self.through_air;
  const double range_m = std::max(apart.length(), 1.0);
  const btVector3 against = airplane_.rounds_inherit ? drift : enemy.through_air;
  const btVector3 bend = enemy_accel_ + kSkywards * kGravityMps2;
  btVector3 lead = apart;
  double flight_s = 0;
  for (int round = 0; round < 3; ++round) {
    flight_s = lead.length() / airplane_.round_mps;
    const double led_s = std::min(flight_s, 1.5);
    lead = apart + against * led_s + bend * (led_s * led_s / 2);
  }
  const btVector3 line = apart / range_m;
  return {self,
          enemy,
          line,
          range_m,
          -drift.dot(line),
          self.nose().angle(line),
          enemy.nose().angle(-line),
          {.direction = lead.safeNormalize(), .swing = line.cross(drift) / range_m, .aims = true},
          flight_s};
}

// It points at its enemy, takes lead only to shoot, and on its tail matches its speed.
Wish Rival::Pursue(const Duel& duel) const {
  Wish wish = duel.shot;
  if (duel.flight_s > 1.6 * kLongestShotS) wish.direction = duel.line;
  if (duel.off_nose_rad < btRadians(50) && duel.enemy_off_nose_rad > btRadians(90))
    wish.speed_mps = std::max(duel.enemy.indicated_mps + (duel.range_m - standoff_m_) / 6,
                              1.4 * airplane_.stall_mps);
  else if (duel.range_m < 3 * airplane_.range_m)
    wish.speed_mps = std::max(duel.enemy.indicated_mps, speed_share_ * corner_mps());
  return wish;
}

// It holds the corner speed, with the throttle and by turning nose high or nose low.
Wish Rival::Turn(const Duel& duel) const {
  Wish wish = Pursue(duel);
  wish.direction = duel.shot.direction;
  if (duel.off_nose_rad < btRadians(50)) return wish;
  wish.speed_mps = speed_share_ * corner_mps();
  const double spare = duel.self.indicated_mps / wish.speed_mps - 1;
  const btVector3 path = duel.self.path();
  const btVector3 side = (duel.line - path * duel.line.dot(path)).safeNormalize();
  wish.direction =
      (path * 0.3 + side + kSkywards * (std::clamp(1.5 * spare, -0.45, 0.45) - path.z() / 2))
          .normalized();
  return wish;
}

// It takes a shot while it has one, and after the pass trades its speed for height.
Wish Rival::BoomAndZoom(const Duel& duel) {
  const Sighting& self = duel.self;
  const bool is_chased = duel.enemy_off_nose_rad < btRadians(40) &&
                         duel.off_nose_rad > btRadians(120) &&
                         duel.range_m < 1.5 * airplane_.range_m && duel.closing_mps > -30;
  const bool is_spent = self.indicated_mps < 0.65 * speed_share_ * corner_mps();
  if (zooms_) {
    zooms_ = !is_spent && !is_chased && time_s_ < zoomed_at_s_ + 12 &&
             duel.range_m < 3 * airplane_.range_m;
  } else if (duel.closing_mps < -20 && duel.range_m < airplane_.range_m &&
             duel.off_nose_rad > btRadians(70) && self.indicated_mps > 0.9 * corner_mps() &&
             time_s_ > zoomed_at_s_ + 15) {
    zooms_ = true;
    zoomed_at_s_ = time_s_;
  }
  if (zooms_) return {.direction = Climbing(self.path(), 65), .most_g = 0.7 * pull_g_};
  Wish wish = Pursue(duel);
  wish.direction = duel.shot.direction;
  wish.speed_mps =
      std::max(wish.speed_mps, duel.off_nose_rad < btRadians(50) ? 0 : 1.4 * corner_mps());
  // From afar it comes in above its enemy.
  if (duel.range_m > 3 * airplane_.range_m && !is_spent)
    wish = {.direction = (duel.line + kSkywards * (500 / duel.range_m)).normalized()};
  return wish;
}

Wish Rival::Run(const Duel& duel) const {
  if (duel.off_nose_rad < btRadians(20) && duel.range_m < 2 * airplane_.range_m) return duel.shot;
  const double spare_m = duel.self.position().z() - 5 * kFloorM;
  return {.direction = Climbing(-duel.line, -std::clamp(spare_m / 100, 0.0, 12.0)),
          .most_g = duel.off_nose_rad > btRadians(120) ? 2.5 : pull_g_};
}

// While it is being tracked, it breaks hard, each time a random way out of the enemy's plane.
void Rival::Jink(const Duel& duel, Wish& wish) {
  const bool is_tracked = duel.enemy_off_nose_rad < btRadians(25) &&
                          duel.off_nose_rad > btRadians(45) &&
                          duel.range_m < 1.2 * airplane_.range_m;
  if (is_tracked && time_s_ > jinks_until_s_) {
    jinks_until_s_ = time_s_ + dice_.Between(1.2, 2.2);
    const double roll_rad = btRadians(dice_.Between(40, 110)) * (dice_.Chance(0.5) ? 1 : -1);
    jink_ = duel.self.pose.getBasis().getColumn(2).rotate(duel.self.path(), roll_rad);
  }
  if (time_s_ < jinks_until_s_) wish = {.direction = jink_, .speed_mps = wish.speed_mps};
}

void Rival::MissEnemy(const Duel& duel, Wish& wish) const {
  const btVector3 drift = duel.enemy.through_air - duel.self.through_air;
  const double in_s = duel.range_m * duel.closing_mps / std::max(drift.length2(), 1.0);
  const btVector3 miss = duel.line * duel.range_m + drift * in_s;
  if (in_s <= 0 || in_s > 1.1 || miss.length() > kPassM) return;
  const btVector3 top = duel.self.pose.getBasis().getColumn(2);
  // It pulls if it would pass over, and otherwise eases the stick.
  wish = {.direction = (duel.self.path() + top * (miss.dot(top) < 3 ? 1 : -0.1)).normalized(),
          .speed_mps = wish.speed_mps};
}

// Off the ground, off the stall, and under its top speed.
void Rival::KeepFlying(const Sighting& self, Wish& wish) {
  const btVector3 path = self.path();
  if (self.indicated_mps < (1.1 + 0.5 * path.z()) * airplane_.stall_mps && path.z() > 0)
    wish = {.direction = Climbing(wish.direction, -30)};

  // It rolls upright first, and until then goes on pulling the way that it is.
  const btVector3 top = self.pose.getBasis().getColumn(2);
  const double pressure = std::pow(self.indicated_mps / airplane_.stall_mps, 2);
  lift_ = std::max(lift_, std::min(self.load_g / pressure, 1.0));
  const double load_g = std::clamp(0.85 * lift_ * pressure, 1.5, 0.85 * airplane_.max_g);
  const double speed_mps = std::max(self.through_air.length(), 0.8 * corner_mps());
  const double roll_s = 0.7 + btAcos(top.z()) / (airplane_.felt_at_mps ? 1.2 : 2.5);
  const double dropping = kGravityMps2 * (1 + self.load_g * std::max(-top.z(), 0.0)) / speed_mps;
  const double sink = std::clamp(dropping * roll_s / 2 - path.z(), 0.0, 1.0);
  const double lost_m =
      speed_mps * speed_mps / (kGravityMps2 * (load_g - 0.8)) * (1 - std::sqrt(1 - sink * sink)) +
      sink * speed_mps * roll_s;
  pulls_up_ = self.position().z() - lost_m < (pulls_up_ ? 1.2 : 0.7) * kFloorM && path.z() < 0.1;
  const bool overspeeds =
      self.indicated_mps > (0.98 - 0.12 * sink) * airplane_.top_mps && path.z() < 0;
  if (pulls_up_ || overspeeds) {
    wish = {.direction = Climbing(path, 25),
            .speed_mps = sink > 0.3 ? corner_mps() : wish.speed_mps};
  } else if (const double least = (1.5 * kFloorM - self.position().z()) / (4 * speed_mps);
             wish.direction.z() < least && !(wish.aims && wish.direction.dot(path) > 0.95)) {
    wish.direction = Climbing(wish.direction, btDegrees(btAsin(least)));
  }
}

Controls Rival::Fly(const Sighting& self, const Sighting& enemy, double dt_s) {
  time_s_ += dt_s;
  const btVector3 gained = enemy.through_air - enemy_velocity_.value_or(enemy.through_air);
  enemy_accel_ += (gained - enemy_accel_ * dt_s) / (kSeeingLagS + dt_s);
  enemy_velocity_ = enemy.through_air;

  const Duel duel = Survey(self, enemy);
  Wish wish = style_ == kPursuer  ? Pursue(duel)
              : style_ == kEnergy ? BoomAndZoom(duel)
              : style_ == kRunner ? Run(duel)
                                  : Turn(duel);
  if (style_ == kJinker || style_ == kRunner) Jink(duel, wish);
  MissEnemy(duel, wish);
  wish.most_g = std::min(wish.most_g, pull_g_);
  KeepFlying(self, wish);
  Controls controls = hands_.Fly(self, wish, dt_s);
  const bool would_hit =
      self.nose().angle(duel.shot.direction) * duel.range_m < trigger_m_ &&
      duel.flight_s < std::min(kLongestShotS, airplane_.range_m / airplane_.round_mps);
  controls.fire = would_hit ? 1 : 0;
  return controls;
}

}  // namespace sortie::arena
