// A leader's share-out of the targets, and what wingmen make of it.

#include "absl/container/inlined_vector.h"
#include "pilot/squad/stations.h"
#include "proto/ranges.h"

namespace sortie::pilot {
namespace {

struct AssignTuning {
  // The default spacing, in the largest hull's radii. Less, and avoidance fights the formation.
  float spacing_radii = 5;
  // Of the slowest member's top speed. Near 1, a wingman that drops back never catches up.
  float leader_speed_share = 0.85F;
  // A leader slows to this share of its speed for a wingman that is so many seconds behind. Lower
  // or sooner, and the squad crawls.
  float waiting_share = 0.3F;
  float straggling_s = 2;
  // A wingman is behind from this multiple of its station's distance. At 1, every turn slows the
  // leader.
  float station_slack = 1.5F;
  // One that is further behind is not waited for. Longer, and one that is stuck holds the others
  // back.
  float given_up_s = 20;
  // An aircraft slows to this multiple of its flight's highest stall speed, for one that is so many
  // seconds behind, and waits for none beyond the last. Slower leaves no lift to turn with; sooner
  // slows for every turn.
  float waiting_stall_speeds = 1.55F;
  float winged_straggling_from_s = 1.5F;
  float winged_straggling_to_s = 6;
  float winged_given_up_s = 240;
  // A break lasts for a quarter turn and this long. Less, and slow rollers have hardly parted.
  float break_extra_s = 1;

  // A wingman may go at least so many weapon ranges from its leader, and an aircraft so many turn
  // radii more. Less, and it is recalled in the middle of an attack.
  float leash_ranges = 2;
  float leash_turn_radii = 4;
  // It has rejoined within this share of that. Near 1, it turns back and forth at the edge.
  float rejoin_share = 0.5F;

  // On the range, in choosing whom to send: for one that has that target already, and for one that
  // has another. Near 1, members swap targets as the ranges change.
  float same_target_ratio = 0.3F;
  float other_target_ratio = 1.5F;
  // An aircraft takes long to bring its guns round, so it stays on a target for this many of the
  // times that it takes to turn about, and then for as long as it has it ahead within so many
  // weapon ranges. Less, and it turns from one to the next without reaching any.
  float committed_turns = 1.5F;
  float engaged_ranges = 2;
  // For this long it leaves one only to defend itself or its leader, and afterwards also for a shot
  // within this angle of its nose. Sooner or wider, and it snatches at all that pass.
  float settled_s = 4;
  float shot_cone = Radians(40);
  // In weapon ranges: the height that counts as an advantage, and that cover is flown at. Less of
  // the first holds ships back from even fights; more of the second makes them slow to help.
  float advantage_height = 0.25F;
  float cover_height = 1;
  // The most that are sent against a target while the rest fly cover. More, and there is seldom
  // cover.
  size_t attackers_under_cover = 2;
  // Of the weapons' range, within which a member has a shot. Higher, and it turns to targets that
  // slip out of range.
  float shooting_share = 0.9F;
  // What a shot costs, in the times that the ship takes to turn round: for being a whole range
  // away, and for a whole target left to this ship alone. Higher, and it turns further for a near
  // or a weak one.
  float range_cost = 1;
  float health_cost = 2;
  // Taken off for the given target, and for the present one. Less, and it flits between targets.
  float given_worth = 0.2F;
  float present_worth = 0.3F;

  // A shooter is a greater danger than the given target within this share of that one's range.
  // Higher, and wingmen leave good shots. It grows by the ratio once they have turned, so that they
  // do not dither.
  float nearer_share = 0.5F;
  float defending_ratio = 1.5F;
  // Below this health of the leader's, a wingman leaves a shot to cover it. Lower, and help comes
  // late.
  float hurt_health = 0.3F;
  // On the range, in choosing who covers, for one that is free or on that enemy already. Near 1,
  // busy wingmen are taken off their targets.
  float free_to_cover_ratio = 0.3F;
};
constexpr AssignTuning kAssign;

class Leader {
 public:
  Leader(const Battlespace& battlespace, const Flight& flight, Blackboard& blackboard)
      : battlespace_(battlespace),
        scene_(battlespace.scene),
        flight_(flight),
        blackboard_(blackboard),
        team_(flight.judge().team) {}

  void Run() {
    for (const Member& member : flight_.members)
      battlespace_.claims.Add(team_, Present(member.duty->target), -1);
    Judge();
    FormUp();
    BreakUp();
    if (blackboard_.eligible > 0 && !IsOnTheGround(blackboard_.table[0])) {
      Recall();
      ShareOut();
      for (size_t i = 0; i < size(); ++i) TakeTheShotThatThereIs(i);
    } else if (!ShareOutTheGround()) {
      Recall();
    }
    for (size_t i = 0; i < size(); ++i) DefendItself(i);
    CoverLeader();
    Remember();
  }

 private:
  size_t size() const { return flight_.members.size(); }
  const Ship& ship(size_t i) const { return *flight_.members[i].ship; }
  const v1::Teamwork& teamwork(size_t i) const { return flight_.members[i].doctrine->teamwork(); }
  ShipHandle Present(ShipHandle handle) const {
    return Find(scene_.ships, handle) != nullptr ? handle : ShipHandle{};
  }
  const Ship* Known(ShipHandle handle) const {
    return battlespace_.contacts.Known(flight_.judge(), handle);
  }
  float Range(size_t i, const Ship& other) const {
    return ship(i).vehicle->IsDwarfedBy(*other.vehicle) ||
                   other.vehicle->IsDwarfedBy(*ship(i).vehicle)
               ? ship(i).GapTo(other)
               : Distance(ship(i).motion.position, other.motion.position);
  }
  bool NeedsRunway(size_t i) const { return ship(i).on_ground && !ship(i).vehicle->alights; }
  bool CanFight(size_t i) const { return ship(i).CanFight() && !NeedsRunway(i); }
  bool IsFree(size_t i) const {
    return !duties_[i].target && duties_[i].role != Duty::Role::kRejoining && CanFight(i);
  }
  bool IsOnTheGround(const TargetCandidate& one) const {
    return flight_.IsGroundTarget(*Known(one.ship));
  }

  void Judge() {
    const std::span<TargetCandidate> list(blackboard_.table);
    for (TargetCandidate& one : list) {
      if (one.ruled_out_by != nullptr) continue;
      one.traits.claims = battlespace_.claims.Of(team_, one.ship);
      one.ruled_out_by = Filter(one.traits, blackboard_.standpoint, flight_.doctrine().filters());
    }
    // The ground waits while there is an enemy to fight in the air.
    if (scene_.any_grounded && std::ranges::any_of(list, [&](const TargetCandidate& one) {
          return one.ruled_out_by == nullptr && !IsOnTheGround(one);
        })) {
      for (TargetCandidate& one : list) {
        if (one.ruled_out_by == nullptr && IsOnTheGround(one)) one.ruled_out_by = "on_the_ground";
      }
    }
    blackboard_.eligible = Rank(list, blackboard_.standpoint, flight_.doctrine().targeting());

    blackboard_.declined = nullptr;
    float nearest_s = kFar;
    for (const TargetCandidate& one : list) {
      if (blackboard_.eligible > 0 || one.traits.approach_s <= 0 ||
          one.traits.approach_s >= nearest_s)
        continue;
      nearest_s = one.traits.approach_s;
      blackboard_.declined = one.ruled_out_by;
      blackboard_.declined_ship = one.ship;
    }
  }

  void FormUp() {
    float spacing_m = flight_.spacing_m;
    float speed_mps = kFar;
    for (const Member& member : flight_.members) {
      if (flight_.spacing_m <= 0)
        spacing_m = std::max(spacing_m,
                             kAssign.spacing_radii * std::max(member.ship->vehicle->radius_m,
                                                              flight_.leader->vehicle->radius_m));
      speed_mps = std::min({speed_mps, member.ship->vehicle->cruise_mps,
                            kAssign.leader_speed_share * member.ship->vehicle->top_speed_mps});
    }
    size_t place = 0;
    for (size_t i = 0; i < size(); ++i) {
      Duty& duty = duties_[i] = {.hold_fire = flight_.hold_fire};
      duty.reason = flight_.hold_fire                 ? "it was ordered to hold fire"
                    : blackboard_.declined != nullptr ? "every enemy that it knows of is ruled out"
                    : blackboard_.table.empty()       ? "it knows of no enemy"
                    : !ship(i).CanFight()             ? "it has nothing to fire"
                                                      : "no enemy is for it to fight";
      const auto* escort = TaskOf<Order::Escort>(flight_.order);
      duty.charge = escort != nullptr ? escort->ward : flight_.leader->handle;
      duty.ward = escort != nullptr ? escort->ward : ShipHandle{};
      duty.presses_on = flight_.order != nullptr && flight_.order->press_on;
      if (&ship(i) == flight_.leader) {
        if (size() > 1) duty.speed_limit_mps = speed_mps;
        continue;
      }
      duty.role = Duty::Role::kWingman;
      duty.leader = flight_.leader->handle;
      duty.station = Slot(flight_.formation, ++place, spacing_m);
    }
    if (flight_.judge().vehicle->hovers) KeepSides(flight_, {duties_.data(), size()}, blackboard_);
    if (size() > 1 && &ship(0) == flight_.leader) duties_[0].speed_limit_mps = Waiting(speed_mps);
  }

  // The leader's speed, with what it holds back for wingmen that have dropped behind.
  float Waiting(float speed_mps) const {
    if (ship(0).vehicle->hovers) {
      const float behind_s = Straggling(speed_mps, kAssign.given_up_s);
      return speed_mps *
             std::lerp(1.0F, kAssign.waiting_share, Ramp(behind_s, 0, kAssign.straggling_s));
    }
    float slowest_mps = 0;
    for (const Member& member : flight_.members)
      slowest_mps = std::max(slowest_mps,
                             kAssign.waiting_stall_speeds * member.ship->vehicle->least_speed_mps);
    return std::lerp(speed_mps, std::min(slowest_mps, speed_mps),
                     Ramp(Straggling(speed_mps, kAssign.winged_given_up_s),
                          kAssign.winged_straggling_from_s, kAssign.winged_straggling_to_s));
  }

  // The time of flight by which the last wingman that is worth waiting for is behind.
  float Straggling(float speed_mps, float given_up_s) const {
    const Motion& leader = flight_.leader->motion;
    float most_s = 0;
    for (size_t i = 1; i < size(); ++i) {
      const Motion& wingman = ship(i).motion;
      const float behind_s =
          (Range(i, *flight_.leader) - kAssign.station_slack * duties_[i].station.norm()) /
          speed_mps;
      if (behind_s > given_up_s || flight_.members[i].duty->target ||
          Between(leader.position, wingman.position).dot(leader.velocity) > 0)
        continue;
      most_s = std::max(most_s, behind_s);
    }
    return most_s;
  }

  void BreakUp() {
    const auto* call =
        flight_.order != nullptr ? std::get_if<Order::Break>(&flight_.order->task) : nullptr;
    for (size_t i = 0; call != nullptr && i < size(); ++i) {
      Duty& duty = duties_[i];
      if (!std::exchange(duty.leader, {})) continue;
      duty.role = Duty::Role::kFree;
      if (scene_.clock.Since(call->began_at_s) >
          kAssign.break_extra_s + kPi / 2 / ship(i).vehicle->turn_rate)
        continue;
      const bool is_on_the_left = duty.station.y() > 0 || (duty.station.y() == 0 && i % 2 == 1);
      const bool left = call->side == v1::BreakFormation::SIDE_LEFT ||
                        (call->side != v1::BreakFormation::SIDE_RIGHT && is_on_the_left);
      duty.break_turn = left ? -1 : 1;
    }
  }

  void Recall() {
    if (flight_.order != nullptr && std::holds_alternative<Order::Attack>(flight_.order->task))
      return;
    for (size_t i = 0; i < size(); ++i) {
      const Vehicle& vehicle = *ship(i).vehicle;
      const bool was_out = flight_.members[i].duty->role == Duty::Role::kRejoining;
      const float leash_m = std::max(teamwork(i).leash_s() * vehicle.cruise_mps,
                                     kAssign.leash_ranges * vehicle.weapon_range_m) +
                            // An aircraft cannot fight without going out to turn round.
                            (vehicle.fights_in_passes
                                 ? kAssign.leash_turn_radii * vehicle.cruise_mps / vehicle.turn_rate
                                 : 0);
      if (!duties_[i].leader ||
          Range(i, *flight_.leader) < leash_m * (was_out ? kAssign.rejoin_share : 1))
        continue;
      duties_[i].role = Duty::Role::kRejoining;
      duties_[i].reason = "it is too far from its leader";
    }
  }

  // Sends the free member that already has this target, or else the nearest. Returns whether there
  // was one.
  bool Send(const TargetCandidate& target, bool spare_first) {
    const Ship& enemy = *Known(target.ship);
    // The others would follow their leader on the chase.
    const float most = target.traits.fleeing && !target.traits.ordered
                           ? flight_.doctrine().filters().max_chasers()
                           : kFar;
    int sent = target.traits.claims;
    spare_first = spare_first || (!duties_[0].leader &&
                                  static_cast<float>(size()) + static_cast<float>(sent) > most);
    size_t best = size();
    float best_m = kFar;
    for (size_t i = 0; i < size(); ++i) {
      if (duties_[i].target == target.ship) ++sent;
      if (!IsFree(i) || (spare_first && i == 0) ||
          battlespace_.contacts.Known(ship(i), target.ship) == nullptr)
        continue;
      const ShipHandle last = flight_.members[i].duty->target;
      const float cost_m = Range(i, enemy) * (last == target.ship ? kAssign.same_target_ratio
                                              : Present(last)     ? kAssign.other_target_ratio
                                                                  : 1);
      if (cost_m >= best_m) continue;
      best = i;
      best_m = cost_m;
    }
    if (best == size() || static_cast<float>(sent) >= most) return false;
    duties_[best].target = target.ship;
    duties_[best].reason = target.traits.ordered               ? "it was ordered to attack it"
                           : size() == 1 && !duties_[0].leader ? "it scored highest"
                           : best == 0 && !duties_[0].leader
                               ? "it shared out its squad's targets, and took that one for itself"
                               : "its squad's leader gave it that target";
    return true;
  }

  bool HasTheAdvantage(std::span<const TargetCandidate> targets, size_t free, size_t each) const {
    const float high_m = kAssign.advantage_height * flight_.judge().vehicle->weapon_range_m;
    const bool on_station = flight_.members[0].duty->role == Duty::Role::kTopCover;
    return teamwork(0).keeps_top_cover() && free > each * targets.size() &&
           std::ranges::all_of(targets, [&](const TargetCandidate& one) {
             return one.traits.height_m < (on_station ? 0 : -high_m);
           });
  }

  float OnTargetFor(size_t i) const {
    return scene_.clock.Since(flight_.members[i].duty->taken_at_s);
  }
  float OffNose(size_t i, const Ship& enemy) const {
    return AngleBetween(Nose(ship(i).motion.world_from_body),
                        Between(ship(i).motion.position, enemy.motion.position));
  }
  size_t CountOn(ShipHandle target) const {
    return std::ranges::count(duties_, target, &Duty::target);
  }

  // Whether it is too soon to take an aircraft off that target, or it is about to have a shot.
  bool IsCommitted(size_t i, const Ship& enemy) const {
    if (OnTargetFor(i) < kAssign.settled_s) return true;
    const Vehicle& vehicle = *ship(i).vehicle;
    if (Range(i, enemy) < kAssign.engaged_ranges * vehicle.weapon_range_m &&
        OffNose(i, enemy) < kPi / 2)
      return true;
    // A wingman turns on a shooter by itself, but a leader only by way of the scores.
    const Ship* shooter = duties_[i].leader ? nullptr : ThreatTo(ship(i), enemy.handle);
    return (shooter == nullptr || shooter == &enemy) &&
           OnTargetFor(i) < kAssign.committed_turns * kPi / vehicle.turn_rate;
  }

  // Leaves aircraft on their targets if they are committed, or if those are to have `each` anyway.
  // Sent afresh, the nearest would swap at every pass.
  void StayOnTargets(size_t groups, size_t each, bool spare_first) {
    const std::span<const TargetCandidate> targets = blackboard_.list().first(blackboard_.eligible);
    for (const bool must_be_committed : {true, false}) {
      for (size_t i = 0; i < size(); ++i) {
        const Duty& last = *flight_.members[i].duty;
        const auto one = std::ranges::find(targets, last.target, &TargetCandidate::ship);
        if (!ship(i).vehicle->fights_in_passes || !IsFree(i) || one == targets.end() ||
            (targets[0].traits.ordered && !one->traits.ordered) ||
            battlespace_.contacts.Known(ship(i), one->ship) == nullptr)
          continue;
        const bool is_wanted = static_cast<size_t>(one - targets.begin()) < groups &&
                               CountOn(one->ship) < each && !one->traits.fleeing &&
                               !(spare_first && i == 0);
        if (!(must_be_committed ? IsCommitted(i, *Known(one->ship)) : is_wanted)) continue;
        duties_[i].target = last.target;
        duties_[i].cause = last.cause;
        duties_[i].reason = last.reason;
      }
    }
  }

  void ShareOut() {
    const std::span<const TargetCandidate> targets = blackboard_.list().first(blackboard_.eligible);
    if (targets.empty()) return;
    size_t free = 0;
    for (size_t i = 0; i < size(); ++i) free += IsFree(i) ? 1 : 0;
    auto each = static_cast<size_t>(std::lround(teamwork(0).ships_per_target()));
    const bool covers =
        HasTheAdvantage(targets, free, std::min(each, kAssign.attackers_under_cover));
    if (covers) each = std::min(each, kAssign.attackers_under_cover);
    // Too few to make up another group join the groups that there are.
    const size_t groups = std::clamp<size_t>(free / each, 1, targets.size());
    if (size() > 1) StayOnTargets(groups, each, covers);
    for (const TargetCandidate& target : targets.first(groups)) {
      for (size_t n = CountOn(target.ship); n < each; ++n) Send(target, covers);
    }
    for (bool sent = !covers; sent;) {
      sent = false;
      for (const TargetCandidate& target : targets.first(groups))
        sent = Send(target, false) || sent;
    }
    if (!covers) return;
    const Position over =
        Moved(Known(targets[0].ship)->motion.position,
              Vec3::UnitZ() * (kAssign.cover_height * flight_.judge().vehicle->weapon_range_m));
    for (size_t i = 0; i < size(); ++i) {
      if (!IsFree(i)) continue;
      duties_[i].role = Duty::Role::kTopCover;
      duties_[i].cover = Moved(over, duties_[i].station);
      duties_[i].reason = "its squad has the numbers and the height, and keeps it above as cover";
    }
  }

  // One aircraft to each target, in turn. Returns whether there is anything to attack.
  bool ShareOutTheGround() {
    const auto* strike = TaskOf<Order::Strike>(flight_.order);
    const bool on_a_point = strike != nullptr && strike->is_on_a_point() && !flight_.hold_fire;
    const std::span<const TargetCandidate> targets = blackboard_.list().first(blackboard_.eligible);
    if (targets.empty() && !on_a_point) return false;
    const Position& place = on_a_point ? strike->position : Known(targets[0].ship)->motion.position;
    const auto attackers_of = [&](const TargetCandidate& one) {
      return std::ranges::count(std::span(duties_).first(size()), one.ship, &Duty::target) +
             one.traits.claims;
    };
    for (size_t i = 0; i < size(); ++i) {
      const ShipHandle last = flight_.members[i].duty->target;
      if (flight_.CanStrike(ship(i)) &&
          std::ranges::count(targets, last, &TargetCandidate::ship) > 0)
        duties_[i].target = last;
    }
    int turn = 0;
    for (size_t i = 0; i < size(); ++i) {
      Duty& duty = duties_[i];
      const bool had_begun = duty.target || flight_.members[i].duty->raid.point;
      const bool follows = duty.leader && flight_.leader == &ship(0) && !had_begun &&
                           Distance(ship(0).motion.position, place) > RaidRange(*ship(0).vehicle);
      if (follows || NeedsRunway(i) || !flight_.CanStrike(ship(i))) continue;
      if (strike != nullptr) duty.raid = {strike->method, strike->height_m};
      duty.raid.turn = turn++;
      if (on_a_point) {
        duty.raid.point = place;
        duty.reason = "it was ordered to attack a point";
        continue;
      }
      if (!duty.target) duty.target = std::ranges::min_element(targets, {}, attackers_of)->ship;
      const bool is_ordered = targets[0].traits.ordered && targets[0].ship == duty.target;
      duty.reason = !is_ordered ? "it scored highest of those on the ground that the fewest attack"
                    : flight_.order->is<Order::Support>() ? "its controller directed it to that one"
                                                          : "it was ordered to attack it";
    }
    return true;
  }

  bool CanShoot(size_t i, const Ship* enemy) const {
    return enemy != nullptr && !enemy->remembered && !flight_.IsGroundTarget(*enemy) &&
           Range(i, *enemy) < kAssign.shooting_share * ship(i).vehicle->weapon_range_m &&
           scene_.HasLine(ship(i), *enemy);
  }

  // A ship that flies past one enemy to reach another is not firing meanwhile. So among those that
  // it could shoot now, it weighs the time to turn against finishing one off with the others.
  void TakeTheShotThatThereIs(size_t i) {
    Duty& duty = duties_[i];
    if (size() == 1 || !duty.target || blackboard_.table[0].traits.ordered) return;
    const ShipHandle last = flight_.members[i].duty->target;
    const bool is_winged = ship(i).vehicle->fights_in_passes;
    if (is_winged && last == duty.target && OnTargetFor(i) < kAssign.settled_s) return;
    const float turn_rate = ship(i).vehicle->turn_rate;
    ShipHandle best = duty.target;
    float best_s = kFar;
    for (const TargetCandidate& one : blackboard_.list().first(blackboard_.eligible)) {
      const Ship* enemy = Known(one.ship);
      const bool is_passing_cover =
          one.ship == last && !one.traits.hidden && !flight_.IsGroundTarget(*enemy) &&
          Range(i, *enemy) < kAssign.shooting_share * ship(i).vehicle->weapon_range_m &&
          &ship(i) == &flight_.judge();
      if ((one.traits.fleeing && one.ship != duty.target) ||
          !(is_passing_cover || CanShoot(i, enemy)))
        continue;
      if (is_winged && one.ship != duty.target && OffNose(i, *enemy) > kAssign.shot_cone) continue;
      int others = 0;
      for (size_t j = 0; j < size(); ++j)
        others += j != i && flight_.members[j].duty->target == one.ship ? 1 : 0;
      const Vec3 line = Between(ship(i).motion.position, enemy->motion.position);
      const float half_turn_s = kPi / turn_rate;
      const float cost_s =
          OffNose(i, *enemy) / turn_rate +
          half_turn_s * (kAssign.range_cost * line.norm() / ship(i).vehicle->weapon_range_m +
                         kAssign.health_cost * enemy->health / static_cast<float>(1 + others) -
                         (one.ship == duty.target ? kAssign.given_worth : 0) -
                         (one.ship == last ? kAssign.present_worth : 0));
      if (cost_s >= best_s) continue;
      best = one.ship;
      best_s = cost_s;
    }
    if (best == duty.target) return;
    duty.target = best;
    duty.cause = Duty::Cause::kOwnChoice;
    duty.reason = duty.leader
                      ? "it has a better shot at that ship than at the one that its leader gave it"
                      : "it has a better shot at that ship than at the one that it first took";
  }

  // The enemy that is shooting at the ship, if the flight may answer.
  const Ship* ThreatTo(const Ship& victim, ShipHandle suspect) const {
    if (flight_.hold_fire || (flight_.order != nullptr && flight_.order->engage_within_m <= 0 &&
                              !std::holds_alternative<Order::Attack>(flight_.order->task)))
      return nullptr;
    for (const ShipHandle handle : {suspect, victim.attacker}) {
      const Ship* enemy = battlespace_.contacts.Known(victim, handle);
      if (enemy != nullptr && !flight_.IsGroundTarget(*enemy) &&
          scene_.AreEnemies(victim, *enemy) && Threatens(scene_, *enemy, victim.handle))
        return enemy;
    }
    return nullptr;
  }

  void DefendItself(size_t i) {
    Duty& duty = duties_[i];
    if ((!duty.leader && duty.role != Duty::Role::kTopCover) || !teamwork(i).defends_itself() ||
        !CanFight(i))
      return;
    const ShipHandle last = flight_.members[i].duty->target;
    const Ship* threat = ThreatTo(ship(i), last);
    if (threat == nullptr || threat->handle == duty.target) return;
    const Ship* given = Known(duty.target);
    const float slack = threat->handle == last ? kAssign.defending_ratio : 1;
    // A target that it can shoot is left only for a shooter that is much nearer, and no stronger.
    if (CanShoot(i, given) &&
        (Range(i, *threat) > kAssign.nearer_share * slack * Range(i, *given) ||
         threat->health > given->health))
      return;
    duty.target = threat->handle;
    duty.cause = Duty::Cause::kDefense;
    duty.reason = "that ship is shooting at it, and is the greater danger";
    defending_ |= 1U << i;
  }

  void CoverLeader() {
    const Ship* threat = nullptr;
    for (size_t i = 0; i < size() && threat == nullptr; ++i)
      threat = ThreatTo(*flight_.leader, flight_.members[i].duty->target);
    if (threat == nullptr || battlespace_.claims.Of(team_, threat->handle) > 0) return;
    size_t best = size();
    float best_m = kFar;
    for (size_t i = 0; i < size(); ++i) {
      if (duties_[i].target == threat->handle) return;
      if (!duties_[i].leader || (defending_ >> i & 1U) != 0 || !teamwork(i).covers_leader() ||
          !CanFight(i))
        continue;
      // One that is firing goes on while the leader can take it.
      if (CanShoot(i, Known(duties_[i].target)) &&
          (flight_.leader->health > kAssign.hurt_health || !CanShoot(i, threat)))
        continue;
      const float cost_m = Range(i, *threat) *
                           (flight_.members[i].duty->target == threat->handle || !duties_[i].target
                                ? kAssign.free_to_cover_ratio
                                : 1);
      if (cost_m >= best_m) continue;
      best = i;
      best_m = cost_m;
    }
    if (best == size()) return;
    duties_[best].target = threat->handle;
    duties_[best].cause = Duty::Cause::kCover;
    duties_[best].reason = "that ship is shooting at its leader, and nobody else is on it";
  }

  void Remember() {
    decltype(blackboard_.held) held{};
    size_t count = 0;
    for (size_t i = 0; i < size(); ++i) {
      const ShipHandle target = duties_[i].target;
      const Duty& before = *flight_.members[i].duty;
      duties_[i].taken_at_s = before.target == target ? before.taken_at_s : scene_.clock.now_s;
      *flight_.members[i].duty = duties_[i];
      battlespace_.claims.Add(team_, target, 1);
      if (!target || count == held.size() ||
          std::ranges::count(held, target, &Blackboard::Held::target) > 0)
        continue;
      const auto* old = std::ranges::find(blackboard_.held, target, &Blackboard::Held::target);
      held[count++] = old != blackboard_.held.end()
                          ? *old
                          : Blackboard::Held{target, scene_.clock.now_s, scene_.clock.now_s};
    }
    blackboard_.held = held;

    // The place that it left its order at is kept until it is back, or it would be drawn on and on.
    const Position& here = flight_.judge().motion.position;
    const bool tied = flight_.order != nullptr && flight_.order->engage_within_m < kFar;
    const bool raids = held[0].target && Known(held[0].target) != nullptr &&
                       flight_.IsGroundTarget(*Known(held[0].target));
    if (count > 0 && tied && !blackboard_.broke_off_at) blackboard_.broke_off_at = here;
    if (!tied || raids ||
        (count == 0 && std::ranges::none_of(blackboard_.list(), [&](const TargetCandidate& one) {
           return Range(0, *Known(one.ship)) < flight_.order->engage_within_m;
         }))) {
      blackboard_.broke_off_at.reset();
    }
  }

  const Battlespace& battlespace_;
  const Scene& scene_;
  const Flight& flight_;
  Blackboard& blackboard_;
  uint32_t team_;
  uint32_t defending_ = 0;
  absl::InlinedVector<Duty, kMaxSquadSize> duties_{size()};
};

}  // namespace

void Assign(const Battlespace& battlespace, const Flight& flight, Blackboard& blackboard) {
  Leader(battlespace, flight, blackboard).Run();
}

}  // namespace sortie::pilot
