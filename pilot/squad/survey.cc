// Gathers the enemies that a flight knows of, and what there is to say of each.
#include "pilot/squad/squad.h"

namespace sortie::pilot {
namespace {

struct SurveyTuning {
  // The nearest enemies that are weighed, and how many more at full awareness. More cost time, and
  // must fit in Blackboard::kCapacity with the attackers.
  float least_weighed = 4;
  float weighed_per_awareness = 12;
  float most_allies = 16;  // That are counted.
  // A target that has been taken on is dropped only at this multiple of the order's distances. At
  // 1, one on the edge comes and goes.
  float let_go_ratio = 1.4F;
  // It chases to this multiple of the engagement distance from where it left its order. More, and a
  // decoy draws it away.
  float chase_ratio = 2;
  // Of the pilot's top speed, above which a target that recedes is fleeing. Lower, and max_chasers
  // thins out attacks on ships that are only turning.
  float fleeing_share = 0.5F;
  // A ship that turns round quicker than this scales most terms down, to no less than the second.
  // Longer or lower, and it goes by little but the time to intercept.
  float reference_turn_s = 10;
  float least_scale = 0.1F;
  // An enemy is an attacker for so long after a shot. Shorter, and it is forgotten between bursts.
  float threat_lasts_s = 3;
  // What is this near to a controller's target on the ground is attacked with it. More, and the
  // flight strays from what it was given.
  float group_m = 600;
  // A target's course is followed this far, to see if it gets home. It must outlast any
  // interception.
  float home_look_s = 3600;
  // It is taken to close at no less than its top speed over this. Higher, and a fast target that
  // flies away scores ever worse.
  float least_closing_divisor = 5;
  // A fighter aircraft within this time at cruise speed is still in the fight, however fast it
  // draws away. Less lets it go after each pass; more chases one that has left.
  float extension_s = 45;
  // It has only just crossed a border within so many of its weapons' ranges. Less, and it cannot
  // stop in time; more spares those who flee from a raid.
  float border_ranges = 2;
  // Its own target counts as hidden after this long. Shorter, and it leaves one that passes a
  // pillar.
  float hidden_after_s = 1;
};
constexpr SurveyTuning kSurvey;

float ClassPoints(const v1::Targeting& weights, const std::string& name) {
  const auto& classes = weights.classes();
  const auto found = std::find_if(classes.rbegin(), classes.rend(),
                                  [&](const auto& entry) { return entry.name() == name; });
  return found != classes.rend() ? found->points() : 0;
}

class Surveyor {
 public:
  Surveyor(const Battlespace& battlespace, const Flight& flight, Blackboard& blackboard)
      : battlespace_(battlespace),
        scene_(battlespace.scene),
        flight_(flight),
        blackboard_(blackboard),
        self_(flight.judge()),
        own_(battlespace.performances.Of(self_)),
        turn_rate_(self_.vehicle->turn_rate),
        near_m_(std::max(flight.doctrine().filters().near_s() * own_.top_speed_mps,
                         self_.vehicle->weapon_range_m)),
        armed_(std::ranges::any_of(flight.members,
                                   [](const Member& member) { return member.ship->CanFight(); })) {
    if (const Order* order = flight.order) {
      if (const auto* attack = std::get_if<Order::Attack>(&order->task)) ordered_ = attack->target;
      if (const auto* escort = std::get_if<Order::Escort>(&order->task))
        ward_ = Find(scene_.ships, escort->ward);
      if (order->is<Order::CoverLeader>()) ward_ = flight.leader;
      if (const auto* strike = TaskOf<Order::Strike>(order)) {
        ordered_ = strike->target;
        if (strike->radius_m > 0) area_ = {strike->position, strike->radius_m};
      }
      if (const auto* support = TaskOf<Order::Support>(order)) {
        ordered_ = support->directed;
        const Ship* directed = battlespace.contacts.Known(self_, ordered_);
        if (directed != nullptr && flight.IsGroundTarget(*directed))
          area_ = {directed->motion.position, kSurvey.group_m};
      }
    }
  }

  void Run() {
    blackboard_.table.clear();
    blackboard_.table.reserve(Blackboard::kCapacity);
    offsets_.fill(WideVec3::All(Vec3::Zero()));
    Consider(ordered_);
    for (const Member& member : flight_.members) Consider(member.duty->target);
    for (const Member& member : flight_.members) Consider(member.ship->attacker);
    if (ward_ != nullptr) Consider(ward_->attacker);
    const auto weighed =
        static_cast<size_t>(kSurvey.least_weighed + kSurvey.weighed_per_awareness *
                                                        flight_.doctrine().alertness().awareness());
    if (area_) {
      for (const ShipHandle enemy : battlespace_.contacts.Enemies(
               self_, area_->first, area_->second, weighed / 2, Realm::kGround))
        Consider(enemy);
    }
    const Realm realm = self_.vehicle->fights_in_passes ? Realm::kAir : Realm::kAny;
    for (const ShipHandle enemy :
         battlespace_.contacts.Enemies(self_, Centre(), kFar, weighed, realm))
      Consider(enemy);
    if (blackboard_.table.empty()) return;

    blackboard_.standpoint = {
        own_.climb_mps, 1,
        std::clamp(kPi / turn_rate_ / kSurvey.reference_turn_s, kSurvey.least_scale, 1.0F)};
    int most_enemies = 0;  // Together, of those that it could still leave alone.
    for (size_t i = 0; i < blackboard_.table.size(); ++i) {
      TargetCandidate& one = blackboard_.table[i];
      one.ruled_out_by = ByOrders(*ships_[i]);
      if (one.ruled_out_by != nullptr) continue;
      one.traits = Describe(*ships_[i]);
      one.traits.company = Company(i);
      if (!one.traits.in_range) most_enemies = std::max(most_enemies, one.traits.company + 1);
    }
    blackboard_.standpoint.allied_fighters = AlliedFighters(most_enemies);
  }

 private:
  void Consider(ShipHandle handle) {
    const Ship* ship = battlespace_.contacts.Known(self_, handle);
    if (ship == nullptr || blackboard_.table.size() == Blackboard::kCapacity ||
        (handle != ordered_ && !scene_.AreEnemies(self_, *ship)) ||
        std::ranges::count(blackboard_.list(), handle, &TargetCandidate::ship) > 0) {
      return;
    }
    const size_t row = blackboard_.table.size();
    ships_[row] = ship;
    offsets_[row / kWidth].Set(row % kWidth, Between(self_.motion.position, ship->motion.position));
    fighters_ |= uint32_t{ship->vehicle->is_fighter()} << row;
    blackboard_.table.push_back({handle});
  }

  // Of the place that it is to fight in.
  Position Centre() const {
    if (ward_ != nullptr) return ward_->motion.position;
    const auto* guard =
        flight_.order != nullptr ? std::get_if<Order::Guard>(&flight_.order->task) : nullptr;
    return guard != nullptr ? guard->position : self_.motion.position;
  }

  float HeldFor(ShipHandle handle) const {
    const auto* held = std::ranges::find(blackboard_.held, handle, &Blackboard::Held::target);
    return held != blackboard_.held.end() ? scene_.clock.Since(held->since_s) : -1;
  }

  const char* ByOrders(const Ship& enemy) const {
    const Order* order = flight_.order;
    if (flight_.hold_fire) return "orders_forbid";
    if (flight_.IsGroundTarget(enemy)) {
      const bool is_meant =
          enemy.handle == ordered_ || (area_ && Distance(area_->first, enemy.motion.position) <
                                                    area_->second + enemy.vehicle->radius_m);
      return !is_meant ? "on_the_ground" : flight_.CanStrike() ? nullptr : "unarmed";
    }
    if (!armed_) return "unarmed";
    if (enemy.handle == ordered_) return nullptr;
    if (ordered_ && order->is<Order::Attack>()) return "not_the_ordered_target";
    if (order == nullptr || order->engage_within_m <= 0) return "orders_forbid";
    const float slack = HeldFor(enemy.handle) >= 0 ? kSurvey.let_go_ratio : 1;
    // One that can shoot at its ward is near enough, whatever the radius.
    const bool attacks_ward = ward_ != nullptr && Threatens(scene_, enemy, ward_->handle);
    if (order->radius_m() > 0 &&
        (ward_ != nullptr ? enemy.GapTo(*ward_) : enemy.GapTo(Centre())) >
            std::max(order->radius_m(), attacks_ward ? enemy.vehicle->longest_range_m : 0) * slack)
      return "too_far";
    const bool drawn_off =
        blackboard_.broke_off_at &&
        enemy.GapTo(*blackboard_.broke_off_at) > kSurvey.chase_ratio * order->engage_within_m;
    return drawn_off || (order->engage_within_m < kFar &&
                         enemy.GapTo(self_) > order->engage_within_m * slack)
               ? "too_far"
               : nullptr;
  }

  // It stops counting once there are enough to take on so many enemies.
  int AlliedFighters(int enemies) const {
    const float odds = std::max(flight_.doctrine().filters().max_odds(), 1e-3F);
    const float enough = std::min(static_cast<float>(enemies) / odds, kSurvey.most_allies);
    if (enough <= 1) return 1;
    const auto counts = [&](ShipHandle handle) {
      const Ship* ship = Find(scene_.ships, handle);
      return ship != nullptr && ship->vehicle->is_fighter() && scene_.AreAllies(self_, *ship);
    };
    return 1 + static_cast<int>(scene_.index
                                    .Nearest({.asker = &self_,
                                              .from = self_.motion.position,
                                              .within_m = near_m_,
                                              .side = ShipIndex::Side::kNotEnemies,
                                              .count = static_cast<size_t>(enough),
                                              .accepts = counts,
                                              .fighters_only = true})
                                    .size);
  }

  // The other fighters on the list that are near to this one.
  int Company(size_t i) const {
    const WideVec3 centre = WideVec3::All(offsets_[i / kWidth].At(i % kWidth));
    uint32_t near = 0;
    for (size_t first = 0; first < blackboard_.table.size(); first += kWidth) {
      const WideVec3 apart = offsets_[first / kWidth] - centre;
      near |= Bits(apart.Dot(apart) < Square(near_m_)) << first;
    }
    return std::popcount(near & fighters_ & ~(1U << i));
  }

  // Infinite when it is not heading for one.
  float TimeToHome(const Ship& enemy) const {
    float time_s = kFar;
    const Position& at = enemy.motion.position;
    const Vec3 course = enemy.mean_velocity * kSurvey.home_look_s;
    scene_.zones.VisitAlong(v1::Zone::KIND_TERRITORY, at, course, [&](const Zone& zone) {
      if (!scene_.relations.AreAllies(zone.team, enemy.team) || zone.Holds(self_.motion.position))
        return true;
      if (const auto stretch = zone.Cross(at, course))
        time_s = std::min(time_s, stretch->enters * kSurvey.home_look_s);
      return time_s > 0;
    });
    return time_s;
  }

  // Whether it is in its own territory, and the pilot is only just inside that.
  bool HasLuredOverTheBorder(const Ship& enemy, const Vec3& direction) const {
    const Position& here = self_.motion.position;
    const Position behind =
        Moved(here, direction * (-kSurvey.border_ranges * self_.vehicle->weapon_range_m));
    bool has = false;
    scene_.zones.VisitAlong(v1::Zone::KIND_TERRITORY, here, direction, [&](const Zone& zone) {
      has = scene_.relations.AreAllies(zone.team, enemy.team) && zone.Holds(here) &&
            zone.Holds(enemy.motion.position) && !zone.Holds(behind);
      return !has;
    });
    return has;
  }

  // A target that it has taken on is not hidden by a moment behind something.
  bool IsHidden(const Ship& enemy) {
    const bool is_seen = !enemy.remembered && scene_.HasLine(self_, enemy);
    auto* held = std::ranges::find(blackboard_.held, enemy.handle, &Blackboard::Held::target);
    if (held == blackboard_.held.end()) return !is_seen;
    if (is_seen) held->seen_at_s = scene_.clock.now_s;
    return scene_.clock.Since(held->seen_at_s) > kSurvey.hidden_after_s;
  }

  Traits Describe(const Ship& enemy) {
    const Position& at = enemy.motion.position;
    const Vec3 line = Between(self_.motion.position, at);
    const Vec3 direction = UnitOr(line, Vec3::UnitX());
    const Performances::Figures its = battlespace_.performances.Of(enemy);
    const float range_m = self_.vehicle->weapon_range_m;
    const float gap_m = enemy.GapTo(self_.motion.position);
    const float receding_mps = enemy.mean_velocity.dot(direction);
    const float speed_mps = std::max(own_.top_speed_mps, 1e-3F);
    // Height means nothing where there is no down, or no way up.
    const Vec3 gravity = scene_.GravityOn(self_);
    const float height_m =
        gravity.isZero() || self_.vehicle->planar ? 0 : line.dot(scene_.Zenith(gravity));
    const float climb_s = std::max(0.0F, height_m - range_m) / std::max(own_.climb_mps, 1e-3F);
    const v1::Performance& limits = self_.vehicle->sheet.performance();

    const bool in_range = gap_m < std::max(range_m, enemy.vehicle->weapon_range_m);
    const bool fleeing = std::min(enemy.motion.velocity.dot(direction), receding_mps) >
                         kSurvey.fleeing_share * speed_mps;
    // A fighter aircraft that draws off is making room to turn, and will be back.
    const bool extends = enemy.vehicle->is_fighter() && enemy.vehicle->fights_in_passes &&
                         self_.vehicle->fights_in_passes &&
                         gap_m < kSurvey.extension_s * self_.vehicle->cruise_mps;
    return {
        .intercept_s = extends ? gap_m / self_.vehicle->cruise_mps
                               : std::max(climb_s, std::max(0.0F, gap_m - range_m) /
                                                       std::max(speed_mps - receding_mps, 1e-3F)),
        .approach_s =
            std::max(climb_s, line.norm() / std::max(speed_mps - receding_mps / 2,
                                                     speed_mps / kSurvey.least_closing_divisor)) +
            AngleBetween(Nose(self_.motion.world_from_body), direction) / turn_rate_,
        .home_s = TimeToHome(enemy),
        .top_speed_mps = its.top_speed_mps,
        .climb_mps = its.climb_mps,
        .height_m = height_m,
        .class_points =
            ClassPoints(flight_.doctrine().targeting(), enemy.vehicle->sheet.ship_class()),
        .health = enemy.health,
        .held_s = HeldFor(enemy.handle),
        .in_range = in_range,
        .is_fighter = enemy.vehicle->is_fighter(),
        .fleeing = fleeing,
        .above_ceiling = limits.has_ceiling_m() && at.z() > limits.ceiling_m(),
        .out_of_bounds = scene_.zones.Forbids(self_.team, at) != nullptr,
        .attacker = (flight_.IsMember(enemy.fired_on) ||
                     (ward_ != nullptr && enemy.fired_on == ward_->handle)) &&
                    Threatens(scene_, enemy, enemy.fired_on),
        .hidden = IsHidden(enemy),
        .is_home = fleeing && !Threatens(scene_, enemy, enemy.fired_on) &&
                   HasLuredOverTheBorder(enemy, direction),
        .ordered = enemy.handle == ordered_};
  }

  const Battlespace& battlespace_;
  const Scene& scene_;
  const Flight& flight_;
  Blackboard& blackboard_;
  const Ship& self_;
  Performances::Figures own_;
  float turn_rate_;
  float near_m_;
  bool armed_;
  ShipHandle ordered_;
  std::optional<std::pair<Position, float>> area_;  // In which it attacks what is on the ground.
  const Ship* ward_ = nullptr;
  std::array<const Ship*, Blackboard::kCapacity> ships_{};
  std::array<WideVec3, Blackboard::kCapacity / kWidth> offsets_;
  uint32_t fighters_ = 0;  // A bit for each on the list.
};

}  // namespace

bool Threatens(const Scene& scene, const Ship& enemy, ShipHandle ship) {
  return ship && enemy.fired_on == ship &&
         scene.clock.Since(enemy.fired_on_at_s) < kSurvey.threat_lasts_s;
}

void Survey(const Battlespace& battlespace, const Flight& flight, Blackboard& blackboard) {
  Surveyor(battlespace, flight, blackboard).Run();
}

}  // namespace sortie::pilot
