#include "pilot/weapon/gunner.h"

#include "pilot/core/explain.h"
#include "pilot/sense/missiles.h"
#include "pilot/weapon/point_defense.h"

namespace sortie::pilot {
namespace {

struct GunnerTuning {
  // The aim wanders on this time scale. Shorter, and it jitters faster than the nose can follow;
  // longer, and whole bursts miss.
  float aim_error_memory_s = 0.8F;
  // On a new target, on top of the settled error. More, and first shots seldom hit.
  float fresh_error_share = 2;
  // Its aim settles while the target is within 30 degrees of the weapon, and unsettles at this rate
  // outside. Wider or slower, and it comes out of a turn already settled.
  float tracking_cosine = 0.866F;
  float unsettle_per_s = 2;
  // A fixed weapon takes on a ship of its own that is this near to its line. Wider, and it picks
  // ships that it cannot hit.
  float passing_shot = Radians(20);
  // The nearest enemies that a weapon chooses from. Fewer, and it may miss the one in its arc.
  size_t candidates = 8;
  // It leaves its target for one that is this many times nearer. Near 1, a turret swings to and
  // fro.
  float switch_range_ratio = 2;
  // The least time between launches. Shorter empties a dispenser sooner, and bunches a salvo.
  float countermeasure_every_s = 0.5F;
  float store_every_s = 0.2F;
  // A weapon that has not been ready for this long is no longer counted on. Shorter, and a reload
  // changes the range that it fights at.
  float given_up_s = 4;
  // Of its range and its burst, when low on ammunition. Lower saves rounds, and passes up shots.
  float thrifty_range_share = 0.6F;
  float thrifty_burst_share = 1.0F / 3;
  // No lead is worked out for a target that stays beyond this multiple of the range. Under 1, shots
  // are lost.
  float far_range_ratio = 1.1F;

  // What counts against turning the ship for a weapon, in radians of turn. Under π, a turret or a
  // launcher would be chosen for being nearer to the line than a fixed gun.
  float turret_cost = 4.0F;
  float launcher_cost = 8.0F;
  // For a change of weapon. Less, and it dithers between two.
  float change_cost = 0.5F;
  // For one that cannot fire now, up to twice over if its range is short; more if that is a
  // launcher; and for one that is spent. Each must outweigh those before it.
  float unusable_cost = 20;
  float unusable_launcher_cost = 40.0F;
  float spent_cost = 100.0F;

  // Of a round's flight, over which acceleration turns the sight. Longer, and the nose swings on a
  // distant target.
  float longest_lead_s = 1.5F;
  // The nose is offset for a gun within this cosine of it. Lower, and it flies sideways to aim.
  float forward_cosine = 0.8F;
  // Within so many hull radii, the sight's rate of turn is eased. Less, and a close pass whips the
  // nose round.
  float close_radii = 10;
};
constexpr GunnerTuning kGunner;

constexpr const char* kNotReady = "the weapon is not ready";

Position Muzzle(const Situation& situation, const Mount& mount) {
  return Moved(situation.position(), situation.motion().world_from_body * mount.muzzle);
}

Vec3 InheritedVelocity(const Situation& situation, const Mount& mount) {
  return mount.inherits_velocity ? situation.motion().velocity : Vec3::Zero();
}

bool IsReady(const Situation& situation, size_t weapon) {
  return (situation.self.weapons_ready >> weapon & 1U) != 0 &&
         situation.self.Ammunition(weapon) > 0;
}

bool IsThrifty(const Situation& situation, size_t weapon) {
  return situation.self.Ammunition(weapon) < situation.doctrine.gunnery().thrifty_below();
}

float OpeningRange(const Situation& situation, size_t weapon, bool at_the_ground = false) {
  const Mount& mount = situation.vehicle().mounts[weapon];
  if (!mount.has_trigger()) return mount.range_m;
  const float lead_m = situation.vehicle().fights_in_passes && !mount.is_turret && !at_the_ground
                           ? situation.doctrine.airmanship().longest_shot_s() * mount.round_mps
                           : kFar;
  return std::min(mount.range_m * situation.doctrine.gunnery().open_fire_at(), lead_m) *
         (IsThrifty(situation, weapon) ? kGunner.thrifty_range_share : 1);
}

// How far the ship would have to turn for the weapon to point there.
float OutOfArc(const Situation& situation, const Mount& mount, const Position& point) {
  const Vec3 body =
      situation.motion().world_from_body.conjugate() * Between(Muzzle(situation, mount), point);
  return AngleBetween(body,
                      (mount.is_turret ? mount.Limit(Bearing::Of(body)) : mount.rest).Direction());
}

// Whether no shot can come of it before the next decision.
bool IsFarOutOfRange(const Situation& situation, const Mount& mount, const Part& part) {
  const Vec3 line = Between(Muzzle(situation, mount), part.centre);
  const float speeds_mps = situation.motion().velocity.norm() + part.velocity.norm();
  const float soonest_s = situation.think_interval_s() + mount.range_m / mount.round_mps;
  return !mount.is_turret && !mount.falls && mount.drag_per_s == 0 &&
         line.norm() > kGunner.far_range_ratio * mount.range_m + speeds_mps * soonest_s;
}

// Launches are single acts, so the host's answer to one is waited for before the next.
bool HasWaited(const Situation& situation, double launched_at_s, float least_s) {
  return situation.Since(launched_at_s) >=
         std::max(least_s, 2 * (situation.forecast.ahead_s + situation.clock.usual_dt_s));
}

}  // namespace

Gunner::Gunner(const Vehicle& vehicle) {
  for (const Mount& mount : vehicle.mounts) stations_.push_back({.bearing = mount.rest});
  commands_.reserve(stations_.size());
}

bool Gunner::Works(const Situation& situation, size_t weapon) const {
  return situation.self.Ammunition(weapon) > 0 && stations_[weapon].unready_s < kGunner.given_up_s;
}

std::pair<float, float> Gunner::Reach(const Situation& situation) const {
  const std::vector<Mount>& mounts = situation.vehicle().mounts;
  std::tuple<bool, bool, float, float> best;
  for (size_t i = 0; i < mounts.size(); ++i) {
    if (mounts[i].is_aimed())
      best = std::max(best, {Works(situation, i), mounts[i].has_trigger(),
                             OpeningRange(situation, i), mounts[i].min_range_m});
  }
  return {std::get<3>(best), std::get<2>(best)};
}

// A pilot sees a change of course only after its reaction time, and its aim settles only while it
// has the same ship in view.
void Gunner::Track(const Situation& situation, const Ship* target) {
  const float dt_s = situation.clock.dt_s;
  if (target == nullptr || target->handle != tracked_ || !situation.CanAimAt(*target)) {
    tracked_ = target != nullptr ? target->handle : ShipHandle{};
    tracked_s_ = 0;
    seeming_acceleration_.setZero();
    return;
  }
  const Mount& mount = situation.vehicle().mounts[aimed_];
  const Vec3 line = Between(situation.position(), target->motion.position);
  const bool on_it =
      mount.is_along_nose()
          ? line.dot(Nose(situation.motion().world_from_body)) >
                kGunner.tracking_cosine * line.norm()
          : std::cos(OutOfArc(situation, mount, target->motion.position)) > kGunner.tracking_cosine;
  tracked_s_ = on_it ? tracked_s_ + dt_s : tracked_s_ / (1 + kGunner.unsettle_per_s * dt_s);
  seeming_acceleration_ += (target->acceleration - seeming_acceleration_) *
                           (dt_s / (dt_s + situation.doctrine.alertness().reaction_s() + 1e-6F));
}

size_t Gunner::BestWeapon(const Situation& situation, const Ship& target) const {
  const std::vector<Mount>& mounts = situation.vehicle().mounts;
  if (mounts.size() == 1) return 0;
  const Position centre = situation.NearestPartOf(target).centre;
  const float range_m = Distance(situation.position(), centre);
  size_t best = aimed_;
  float best_cost = kFar;
  for (size_t i = 0; i < mounts.size(); ++i) {
    const Mount& mount = mounts[i];
    if (!mount.is_aimed()) continue;
    // In radians of turn. Turrets look after themselves, so fixed weapons come first.
    const bool usable = range_m <= mount.range_m && range_m >= mount.min_range_m &&
                        Works(situation, i) && (mount.has_trigger() || IsReady(situation, i));
    const float cost =
        OutOfArc(situation, mount, centre) + (mount.is_turret ? kGunner.turret_cost : 0) +
        (mount.has_trigger() ? 0 : kGunner.launcher_cost) +
        (i == aimed_ ? 0 : kGunner.change_cost) + (Works(situation, i) ? 0 : kGunner.spent_cost) +
        (usable
             ? 0
             : kGunner.unusable_cost * (2 - mount.range_m / situation.vehicle().longest_range_m) +
                   (mount.has_trigger() ? 0 : kGunner.unusable_launcher_cost));
    if (cost >= best_cost) continue;
    best = i;
    best_cost = cost;
  }
  return best;
}

const Ship* Gunner::MissileFor(const Situation& situation, size_t weapon) const {
  const Mount& mount = situation.vehicle().mounts[weapon];
  if (!mount.is_turret || !mount.has_trigger() || situation.scene.missiles.empty() ||
      !situation.doctrine.gunnery().point_defense())
    return nullptr;
  const Position muzzle = Muzzle(situation, mount);
  const ShipHandle last = stations_[weapon].mark;
  return MissileToShoot(
      situation, mount.range_m + mount.muzzle.norm(), last, [&](const Ship& missile) {
        const Position at = situation.PositionOf(missile);
        if (Distance(muzzle, at) > mount.range_m || OutOfArc(situation, mount, at) > 1e-2F ||
            !situation.HasLine(muzzle, at))
          return -1;
        // Likewise, the later of two turrets gives way.
        const auto others =
            std::span(stations_).first(missile.handle == last ? weapon : stations_.size());
        return static_cast<int>(std::ranges::count(others, missile.handle, &Station::mark));
      });
}

// The pilot's target if the weapon bears on it. Otherwise a turret finds its own, and in a fight so
// does a fixed weapon that the ship is not being turned for.
const Ship* Gunner::MarkFor(const Situation& situation, size_t weapon, const Ship* target) const {
  const Mount& mount = situation.vehicle().mounts[weapon];
  if (!mount.is_turret && (target == nullptr || weapon == aimed_ || !mount.has_trigger()))
    return target;
  const auto bears_on = [&](const Ship* ship) {
    if (ship == nullptr || !situation.CanAimAt(*ship)) return false;
    const Position centre = situation.NearestPartOf(*ship).centre;
    const Position muzzle = Muzzle(situation, mount);
    return Distance(muzzle, centre) <= mount.range_m &&
           Distance(muzzle, centre) >= mount.min_range_m &&
           OutOfArc(situation, mount, centre) < (mount.is_turret ? 1e-2F : kGunner.passing_shot) &&
           situation.HasLine(muzzle, centre) &&
           FindScreen(situation.scene, situation.self, centre, *ship) == nullptr;
  };
  if (bears_on(target)) return target;
  const Ship* last = situation.Known(stations_[weapon].mark);
  if (!bears_on(last) || !situation.scene.AreEnemies(*last, situation.self)) last = nullptr;
  for (const ShipHandle handle :
       situation.Enemies(mount.range_m + mount.muzzle.norm(), kGunner.candidates)) {
    const Ship* enemy = situation.Known(handle);
    if (!bears_on(enemy)) continue;
    // It leaves the one that it has only for one that is much nearer.
    const auto range_m = [&](const Ship* ship) {
      return Distance(situation.position(), ship->motion.position);
    };
    return last != nullptr && range_m(last) < kGunner.switch_range_ratio * range_m(enemy) ? last
                                                                                          : enemy;
  }
  if (last != nullptr) return last;
  return target;
}

void Gunner::Think(const Situation& situation, const Ship* target, Random& random) {
  if (target != nullptr && situation.vehicle().armed()) aimed_ = BestWeapon(situation, *target);
  bool has_mark = false;
  intercepts_ = {};
  size_t intercepted = 0;
  for (size_t i = 0; i < stations_.size(); ++i) {
    const Mount& mount = situation.vehicle().mounts[i];
    Station& station = stations_[i];
    if (mount.is_store()) continue;
    if (!mount.is_aimed()) {
      const Incoming incoming(situation);
      const auto* threat = std::ranges::find_if(incoming, [&](const Incoming::Missile& missile) {
        return missile.homing && missile.position.norm() <= mount.range_m &&
               missile.in_s < situation.doctrine.dodging().countermeasures_s();
      });
      station.mark = threat != incoming.end() ? threat->ship->handle : ShipHandle{};
      continue;
    }
    station.missiles.Follow(situation);
    const Ship* mark = situation.duty.hold_fire ? nullptr : MissileFor(situation, i);
    if (mark == nullptr && !situation.duty.hold_fire) mark = MarkFor(situation, i, target);
    if (mark != nullptr && mark->vehicle->sheet.has_missile()) {
      if (!mount.has_trigger()) mark = nullptr;
      if (mark != nullptr && intercepted < intercepts_.size())
        intercepts_[intercepted++] = mark->handle;
    }
    if (mark == nullptr || mark->handle != station.mark) {
      station.locked_s = 0;
      station.marked_at_s = situation.now_s();
    }
    station.mark = mark != nullptr ? mark->handle : ShipHandle{};
    if (mark == nullptr) continue;
    has_mark = true;
    const Part part = situation.NearestPartOf(*mark);
    station.is_far = IsFarOutOfRange(situation, mount, part);
    if (!station.is_far) station.bystanders.Gather(situation, part.centre, mount.range_m);
  }
  if (!has_mark) return;
  const float kept = std::exp(-situation.think_interval_s() / kGunner.aim_error_memory_s);
  const float size = Radians(situation.doctrine.gunnery().aim_error_deg());
  aim_error_ = aim_error_ * kept +
               situation.Confined(random.InCube()) * (size * std::sqrt(1.5F * (1 - Square(kept))));
}

std::optional<Lead> Gunner::LeadFor(const Situation& situation, const Ship& target,
                                    const Part& part, const Mount& mount) const {
  const bool tracked = target.handle == tracked_;
  const Vec3& acceleration = tracked ? seeming_acceleration_ : target.acceleration;
  const Vec3 gained = acceleration * situation.forecast.ahead_s;
  std::optional<Lead> lead = SolveLead(
      Between(Muzzle(situation, mount), part.centre) + gained * (situation.forecast.ahead_s / 2),
      part.velocity + gained, acceleration,
      {mount.round_mps, mount.drag_per_s, InheritedVelocity(situation, mount),
       mount.falls ? situation.gravity : Vec3::Zero()});
  if (!lead) return lead;
  const float unsettled = tracked
                              ? kGunner.fresh_error_share *
                                    std::exp(-tracked_s_ / situation.doctrine.gunnery().settle_s())
                              : 0;
  const float sighted =
      (situation.vehicle().fights_in_passes && !mount.is_turret && !target.grounded()) ||
              target.vehicle->sheet.has_missile()
          ? situation.doctrine.airmanship().gunsight_share()
          : 1;
  lead->direction =
      (lead->direction + Across(aim_error_, lead->direction) * (sighted * (1 + unsettled)))
          .normalized();
  return lead;
}

Gunner::Sighting Gunner::SightOn(const Situation& situation, const Ship& target) const {
  const Part part = situation.NearestPartOf(target);
  const Vec3 to_target = Between(situation.position(), part.centre);
  const Vec3 nose = Nose(situation.motion().world_from_body);
  Sighting sighting{UnitOr(to_target, nose), Vec3::Zero()};
  Vec3 drift = part.velocity - situation.motion().velocity;
  const Mount& mount = situation.vehicle().mounts[aimed_];
  if (const std::optional<Lead> lead = LeadFor(situation, target, part, mount)) {
    sighting.nose = lead->direction;
    drift += (seeming_acceleration_ -
              (mount.inherits_velocity ? situation.self.acceleration : Vec3::Zero())) *
             std::min(lead->flight_s, kGunner.longest_lead_s);
  }
  // Guns are often set a few degrees off the nose. One that points well away cannot be flown on.
  const Vec3 gun = situation.motion().world_from_body * mount.rest.Direction();
  if (!mount.is_turret && gun.dot(nose) > kGunner.forward_cosine)
    sighting.nose = (sighting.nose + nose - gun).normalized();
  sighting.spin =
      to_target.cross(drift) /
      std::max(to_target.squaredNorm(), Square(kGunner.close_radii * situation.vehicle().radius_m));
  return sighting;
}

const char* Gunner::Trigger(const Situation& situation, size_t weapon, const Ship& mark,
                            const Part& part, const Lead& lead) const {
  const Mount& mount = situation.vehicle().mounts[weapon];
  const Station& station = stations_[weapon];
  const float reach_m = lead.reach_m;
  if (reach_m > mount.range_m) return "the target is out of range";
  if (reach_m > OpeningRange(situation, weapon, mark.grounded()))
    return "it is saving its rounds for a nearer shot";
  const Vec3 line = situation.motion().world_from_body * station.bearing.Direction();
  const float allowed_m = situation.doctrine.gunnery().trigger_radii() * part.radius_m;
  if ((line - lead.direction).norm() * reach_m > allowed_m || line.dot(lead.direction) < 0)
    return mount.is_along_nose() ? "the nose is not on the target"
                                 : "the weapon is not on the target";

  const float depth_m = std::min(part.radius_m, mark.vehicle->frontal_radius_m);
  // The round is taken to fly straight to where it would meet the target.
  const float kept = reach_m / std::max(lead.flight_s * mount.round_mps, 1e-9F);
  const Vec3 falling = mount.falls ? Vec3(situation.gravity * (lead.flight_s / 2)) : Vec3::Zero();
  const Bystanders::Round round{
      Muzzle(situation, mount),
      (line * mount.round_mps + InheritedVelocity(situation, mount)) * kept + falling,
      std::max(0.0F, reach_m - depth_m) / (kept * mount.round_mps + 1e-9F),
      mount.range_m / (kept * mount.round_mps + 1e-9F)};
  if (!situation.HasLine(round.muzzle, Moved(round.muzzle, round.velocity * round.flight_s)))
    return "a wall is in the line of fire";
  if (const char* objection = station.bystanders.Objection(situation, round, mark))
    return objection;
  return IsReady(situation, weapon) ? nullptr : kNotReady;
}

// For a weapon that has a shot: breaks its fire into bursts.
const char* Gunner::Pace(const Situation& situation, size_t weapon) {
  const v1::Gunnery& gunnery = situation.doctrine.gunnery();
  Station& station = stations_[weapon];
  if (situation.Since(station.fired_at_s) > gunnery.pause_s() + situation.clock.dt_s)
    station.burst_from_s = situation.now_s();
  if (gunnery.pause_s() > 0 &&
      situation.Since(station.burst_from_s) >
          gunnery.burst_s() * (IsThrifty(situation, weapon) ? kGunner.thrifty_burst_share : 1))
    return "it is between two bursts";
  station.fired_at_s = situation.now_s();
  return nullptr;
}

const char* Gunner::Lock(const Situation& situation, size_t weapon, const Ship& mark,
                         const Part& part, const Lead& lead) {
  const Mount& mount = situation.vehicle().mounts[weapon];
  Station& station = stations_[weapon];
  const float held_s = std::exchange(station.locked_s, 0);
  const Position muzzle = Muzzle(situation, mount);
  const float range_m = Distance(muzzle, part.centre);
  if (range_m > mount.range_m) return "the target is out of range";
  if (range_m < mount.min_range_m) return "the target is too near for a missile";
  const Vec3 line = situation.motion().world_from_body * station.bearing.Direction();
  if (AngleBetween(line, lead.direction) > mount.lock_cone)
    return "the target is outside the lock cone";
  if (!situation.HasLine(muzzle, part.centre)) return "a wall is in the line of fire";
  const Bystanders::Round path{muzzle, lead.direction * mount.round_mps, lead.flight_s,
                               lead.flight_s};
  if (const char* objection = station.bystanders.Objection(situation, path, mark)) return objection;

  station.locked_s = held_s + situation.clock.dt_s;
  if (station.locked_s < mount.lock_s) return "it is locking on";
  if (!IsReady(situation, weapon)) return kNotReady;
  if (!station.missiles.CouldCatch(situation, mount, part, line))
    return "a missile would not catch the target";
  // One that dwarfs the ship cannot dodge, and will take more than one.
  if (!situation.vehicle().IsDwarfedBy(*mark.vehicle) &&
      std::ranges::any_of(stations_, [&](const Station& any) {
        return any.missiles.Awaits(situation, mark.handle);
      }))
    return "it is waiting to see whether its last missile hits";
  return HasWaited(situation, station.launched_at_s, situation.doctrine.gunnery().launch_every_s())
             ? nullptr
             : "it has only just launched";
}

const char* Gunner::WorkAimed(const Situation& situation, size_t weapon) {
  const Mount& mount = situation.vehicle().mounts[weapon];
  Station& station = stations_[weapon];
  const Ship* mark = situation.Known(station.mark);
  const float dt_s = situation.clock.dt_s;
  if (mark == nullptr) {
    if (mount.is_turret) station.bearing = mount.Slew(station.bearing, mount.rest, dt_s);
    return situation.duty.hold_fire ? "it was ordered to hold fire" : "it has no target";
  }
  if (station.is_far) {
    station.locked_s = 0;
    return "the target is out of range";
  }
  const Part part = situation.NearestPartOf(*mark);
  const std::optional<Lead> lead = LeadFor(situation, *mark, part, mount);
  if (!lead) return "the target would outrun the rounds";
  if (mount.is_turret) {
    const Motion& motion = situation.motion();
    const Quat attitude = Rotated(motion.world_from_body, motion.spin_body * (dt_s / 2));
    station.bearing =
        mount.Slew(station.bearing, Bearing::Of(attitude.conjugate() * lead->direction), dt_s);
  }
  if (!situation.CanAimAt(*mark)) {
    station.locked_s = 0;
    return "it cannot see its target";
  }
  const char* held = mount.has_trigger() ? Trigger(situation, weapon, *mark, part, *lead)
                                         : Lock(situation, weapon, *mark, part, *lead);
  if (held != nullptr) return held;
  if (situation.Since(station.marked_at_s) < situation.doctrine.alertness().reaction_s())
    return "it has only just taken on this target";
  return mount.has_trigger() ? Pace(situation, weapon) : nullptr;
}

uint32_t Gunner::Work(const Situation& situation, ShipHandle target,
                      std::optional<std::pair<size_t, const char*>> store) {
  v1::Explanation* why = situation.why;
  if (why != nullptr) why->clear_weapons();
  commands_.clear();
  if (situation.vehicle().armed()) Track(situation, situation.Known(target));
  uint32_t triggers = 0;
  const char* reason = situation.vehicle().has_stores() ? "it has no target" : "it has no weapons";
  const char* store_reason = nullptr;
  for (size_t i = 0; i < stations_.size(); ++i) {
    const Mount& mount = situation.vehicle().mounts[i];
    Station& station = stations_[i];
    const Ship* mark = Find(situation.scene.ships, station.mark);
    station.unready_s = IsReady(situation, i) ? 0 : station.unready_s + situation.clock.dt_s;
    const char* held = nullptr;
    if (mount.is_aimed()) {
      held = WorkAimed(situation, i);
      if (held == nullptr || (i == aimed_ && *reason != 0)) reason = held != nullptr ? held : "";
    } else if (mount.is_store()) {
      const bool is_chosen = store && store->first == i;
      held = !is_chosen ? "it is not being aimed" : store->second;
      if (held == nullptr && !(IsReady(situation, i) &&
                               HasWaited(situation, station.launched_at_s, kGunner.store_every_s)))
        held = kNotReady;
      if (is_chosen) store_reason = held != nullptr ? held : "";
    } else if (mark == nullptr) {
      held = "no missile is about to hit";
    } else if (!IsReady(situation, i) ||
               !HasWaited(situation, station.launched_at_s, kGunner.countermeasure_every_s)) {
      held = kNotReady;
    }

    const WeaponCommand command{
        static_cast<uint32_t>(i), mark != nullptr ? std::optional(mark->id) : std::nullopt,
        mount.is_turret || (mount.kind == v1::Weapon::kLauncher && mark != nullptr)
            ? std::optional(station.bearing)
            : std::nullopt,
        held == nullptr && !mount.has_trigger()};
    if (command.launch) station.launched_at_s = situation.now_s();
    if (command.launch && mount.is_aimed())
      station.missiles.NoteLaunch(situation, *situation.Known(station.mark));
    if (command.aim || command.launch) commands_.push_back(command);
    if (held == nullptr && mount.has_trigger()) triggers |= 1U << i;
    if (why == nullptr) continue;
    v1::WeaponStatus& status = *why->add_weapons();
    if (mark != nullptr) status.set_target_id(mark->id);
    status.set_hold_reason(held != nullptr ? held : "");
  }
  hold_reason_ = store_reason != nullptr ? store_reason : reason;
  if (why != nullptr) why->set_hold_fire_reason(hold_reason_);
  return triggers;
}

}  // namespace sortie::pilot
