#include "pilot/families/wing/maneuvers/raid.h"

#include "pilot/core/explain.h"
#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/bombsight.h"
#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/families/wing/maneuvers/raid_plan.h"
#include "sortie/v1/explanation.pb.h"

namespace sortie::pilot::wing {
namespace {

using v1::Strike;

struct RaidTuning {
  // It waits this long for each aircraft that attacks before it. Shorter, and they crowd one dive.
  float spacing_s = 9;
  // The longest that it waits for more height, or for a clear run. Shorter, and it runs in too low.
  float patience_s = 240;
  // It circles at this multiple of the plan's radius. Under 1, it lacks the room to turn in.
  float orbit_ratio = 1.1F;
  // It climbs while under this share of the entry height. Lower, and it enters low.
  float climb_below_share = 0.95F;

  // It runs in with this share of the room to turn in, if it points at the target already. Less,
  // and it has no time to line up.
  float least_turn_share = 0.5F;
  // It counts on this share of its best climb on the way, to reach this share of the entry height.
  // More of the first or less of the second, and it arrives too low.
  float climb_share = 0.7F;
  float run_in_height_share = 0.93F;
  // The way out must be clear at this gradient for so long. Steeper or shorter, and it pulls out
  // towards a hill.
  float exit_slope = 0.15F;
  float exit_s = 10;
  // It leads a moving target by at most this much. Longer, and a bend in the road puts it off line.
  float longest_lead_s = 20.0F;
  // It takes at least this long to reach the entry height, within these angles. Quicker or steeper,
  // and it enters at the wrong speed.
  float height_time_s = 6;
  float steepest_descent = Radians(12);
  float steepest_climb = Radians(20);
  // It climbs over ground that is this far ahead. Shorter, and it must climb more steeply.
  float terrain_look_s = 20;
  // Air brakes come out this long before a bombing dive. Earlier, and it is slow at the top.
  float air_brakes_s = 2;

  // The entry moves with this much of the target's travel. If it is off, so is the dive's angle.
  float entry_lead_s = 12;
  // It attacks within this of the line to the target, and above this share of the way from release
  // to entry height. Looser, and it has no time to aim; tighter, and it goes round often.
  float lined_up = Radians(12);
  float least_entry_share = 0.7F;
  // Of the range, by which it can change its target in a dive. More, and it cannot aim in time.
  float switch_share = 0.12F;
  // A bomb is aimed this much worse than a gun.
  float bomb_error_ratio = 2;
  // Stores for one pass: level or at a point, in a dive, and rockets. More leaves fewer passes.
  int area_salvo = 4;
  int dive_salvo = 1;
  int rocket_salvo = 2;
  // It accepts a bomb's miss of so many blast radii, each at least this large. More wastes bombs;
  // less wastes passes.
  float widest_miss_blasts = 3;
  float least_blast_m = 20.0F;
  // In a dive it accepts only this miss at first. That widens from so long before the pull-out, or
  // between these shares of its speed limit. Earlier drops wider; later, it may not drop at all.
  float best_bomb_miss_m = 2.0F;
  float hurry_s = 1.6F;
  float hurry_speed_share = 0.72F;
  float drop_speed_share = 0.82F;
  // Rockets may go from this long before the pull-out. Earlier, and they go from further off.
  float rockets_s = 3;
  // The miss that it accepts widens from the first to the second, between these times before the
  // pull-out. Wider wastes rockets; narrower wastes passes.
  float best_rocket_miss_m = 3.0F;
  float worst_rocket_miss_m = 20.0F;
  float rocket_hurry_s = 2;
  float rocket_last_s = 0.3F;
  // It pushes over until its path is this near to the target, and then aims. Wider, and it rolls
  // over to aim.
  float push_over_within = Radians(5);
  // A pass with guns or rockets ends with the target this far off its path. Wider, and it turns
  // after it near the ground.
  float break_off_angle = Radians(45);

  // If avoidance ends a pass above this multiple of the pull-out height, the speed was at fault,
  // and the next dive is shallower by this ratio, down to the least. Smaller ratios cost accuracy.
  float overspeed_height_ratio = 1.3F;
  float steepness_ratio = 0.8F;
  float least_steepness = 0.4F;
  // Otherwise the margin on the pull-out grows by this ratio, up to the most. More, and it fires
  // from far off; less, and more passes are lost.
  float margin_ratio = 1.15F;
  float most_margin = 3.0F;
  // In a steeper dive than this, it pulls out with the throttle closed. Shallower, and it leaves
  // slowly.
  float idle_dive = Radians(30);
  // It stops pulling above this climb. Steeper, and it zooms its speed away.
  float pull_to_climb = Radians(12);
  // The pull-out ends above this climb, or as far below level after level bombing, and no sooner
  // than this. Less, and it turns while it is still low.
  float end_climb = Radians(5);
  float least_pull_out_s = 2;
};
constexpr RaidTuning kRaid;

class Raider {
 public:
  Raider(const Situation& situation, const Ship* target, RaidMemory& memory)
      : situation_(situation),
        path_(situation.path()),
        target_(target),
        memory_(memory),
        line_(Between(situation.position(), memory.mark)),
        height_m_(-line_.z()),
        distance_m_(Flat(line_).norm()),
        track_(UnitOr(Flat(line_), path_.heading())),
        plan_(situation, memory, height_m_, track_) {}

  Intent Fly(Random& random) {
    if (memory_.phase == RaidMemory::kSpacing &&
        Age() > kRaid.spacing_s * static_cast<float>(situation_.duty.raid.turn))
      Enter(RaidMemory::kSetUp);
    if (memory_.phase == RaidMemory::kSetUp && CanRunIn()) Enter(RaidMemory::kRunIn);
    if (memory_.phase == RaidMemory::kRunIn) WatchForEntry(random);
    if (memory_.phase == RaidMemory::kAttack && IsOver()) {
      memory_.fruitless = memory_.fired ? 0 : memory_.fruitless + 1;
      Enter(RaidMemory::kPullOut);
    }
    if (memory_.phase == RaidMemory::kPullOut &&
        path_.climb() > (is_level() ? -kRaid.end_climb : kRaid.end_climb) &&
        Age() > kRaid.least_pull_out_s)
      Enter(RaidMemory::kSetUp);
    if (situation_.why != nullptr) Explain();
    if (memory_.phase == RaidMemory::kAttack) return Attack();
    if (memory_.phase == RaidMemory::kPullOut) return PullOut();
    if (memory_.phase == RaidMemory::kRunIn) return RunIn();
    // Those who space themselves out fly round the target meanwhile.
    const float wheel_m = memory_.phase == RaidMemory::kSpacing
                              ? std::max(distance_m_, plan_.wheel_m)
                              : plan_.wheel_m;
    Intent intent = Circle(situation_, Over(plan_.entry_height_m), kRaid.orbit_ratio * wheel_m,
                           plan_.entry_mps);
    intent.speed_mps =
        height_m_ < kRaid.climb_below_share * plan_.entry_height_m ? kFar : plan_.entry_mps;
    return intent;
  }

 private:
  bool is_level() const { return memory_.loadout.method == Strike::METHOD_LEVEL_BOMBING; }
  bool is_dive() const { return memory_.loadout.method == Strike::METHOD_DIVE_BOMBING; }
  float Age() const { return situation_.Since(memory_.since_s); }
  Position Over(float height_m) const { return Moved(memory_.mark, Vec3::UnitZ() * height_m); }
  Position Entry() const { return Moved(Over(plan_.entry_height_m), track_ * -plan_.entry_m); }
  float OffTrack() const { return AngleBetween(Flat(situation_.motion().velocity), track_); }

  void Enter(RaidMemory::Phase phase) {
    memory_.phase = phase;
    memory_.since_s = situation_.now_s();
  }

  bool CanRunIn() const {
    const float turn_m = plan_.wheel_m - plan_.entry_m;
    const float spare_m =
        distance_m_ - plan_.entry_m -
        turn_m * std::lerp(kRaid.least_turn_share, 1.0F, Ramp(OffTrack(), 0, kPi / 2));
    if (spare_m < 0) return false;
    if (Age() > kRaid.patience_s) return true;
    const Envelope& envelope = situation_.envelope;
    const float gained_m =
        kRaid.climb_share * spare_m * std::max(envelope.climb_mps, 0.0F) / envelope.best_climb_mps;
    const Position bottom = Over(situation_.doctrine.airmanship().ground_clearance_m() / 2);
    return height_m_ + gained_m > kRaid.run_in_height_share * plan_.entry_height_m &&
           situation_.HasLine(Entry(), bottom) &&
           (is_level() ||
            situation_.HasLine(bottom, Moved(bottom, (track_ + Vec3::UnitZ() * kRaid.exit_slope) *
                                                         (kRaid.exit_s * plan_.entry_mps))));
  }

  void WatchForEntry(Random& random) {
    const float closing_m =
        target_ != nullptr ? target_->motion.velocity.dot(track_) * kRaid.entry_lead_s : 0;
    if (distance_m_ + closing_m > plan_.entry_m) return;
    const float least_m = is_level() ? 0
                                     : std::lerp(plan_.release_height_m, plan_.entry_height_m,
                                                 kRaid.least_entry_share);
    if (OffTrack() > kRaid.lined_up || height_m_ < least_m) return Enter(RaidMemory::kSetUp);
    Enter(RaidMemory::kAttack);
    memory_.run = track_;
    memory_.released = 0;
    memory_.overruled = memory_.fired = false;
    const bool is_bomb = is_level() || is_dive();
    memory_.error = Flat(random.InCube() + random.InCube()) *
                    (Radians(situation_.doctrine.gunnery().aim_error_deg()) *
                     (is_bomb ? kRaid.bomb_error_ratio : 1));
  }

  int Salvo() const {
    return is_level() || target_ == nullptr ? kRaid.area_salvo
           : is_dive()                      ? kRaid.dive_salvo
                                            : kRaid.rocket_salvo;
  }
  float PullOutAt() const {
    return PullOutHeight(situation_, memory_, path_.speed_mps, std::max(-path_.climb(), 0.0F));
  }

  Intent::Delivery DeliveryOf(float within_m) const {
    const float range_m = plan_.release_height_m / (is_level() ? 0.5F : std::sin(plan_.dive));
    return {memory_.loadout.weapon,
            target_ != nullptr ? target_->handle : ShipHandle{},
            memory_.mark,
            memory_.error * range_m,
            memory_.run,
            Salvo(),
            within_m,
            is_level()};
  }

  float Blast() const {
    return std::max(situation_.vehicle()
                        .sheet.weapons(static_cast<int>(memory_.loadout.weapon))
                        .bombs()
                        .blast_m(),
                    kRaid.least_blast_m);
  }

  bool IsOver() {
    if (memory_.released >= Salvo()) return true;
    if (is_level()) {
      const Intent::Delivery delivery = DeliveryOf(0);
      return Bombsight(situation_, delivery).miss().dot(memory_.run) >
             kRaid.widest_miss_blasts * Blast();
    }
    if (memory_.overruled && !memory_.fired) {
      if (height_m_ > kRaid.overspeed_height_ratio * PullOutAt()) {
        memory_.steepness =
            std::max(kRaid.steepness_ratio * memory_.steepness, kRaid.least_steepness);
      } else {
        memory_.margin = std::min(kRaid.margin_ratio * memory_.margin, kRaid.most_margin);
      }
    }
    return memory_.overruled || height_m_ < PullOutAt() ||
           (!is_dive() && AngleBetween(line_, path_.ahead) > kRaid.break_off_angle);
  }

  Intent RunIn() const {
    const bool is_near = distance_m_ < plan_.wheel_m;
    const Vec3 lead = target_ != nullptr
                          ? Vec3(Flat(target_->motion.velocity) *
                                 std::min(distance_m_ / path_.speed_mps, kRaid.longest_lead_s))
                          : Vec3::Zero();
    const bool must_climb = height_m_ < kRaid.climb_below_share * plan_.entry_height_m;
    Intent intent = FlyTo(situation_, Moved(Over(plan_.entry_height_m), lead), plan_.entry_m / 4,
                          is_near || must_climb ? plan_.entry_mps : situation_.envelope.cruise_mps);
    auto& course = std::get<Intent::Course>(intent.way);
    const float way_m =
        std::max(distance_m_ - plan_.wheel_m, kRaid.height_time_s * path_.speed_mps);
    if (course.turn == 0)
      course.climb = ClimbToClear(situation_, path_.heading(),
                                  std::clamp(std::atan2(plan_.entry_height_m - height_m_, way_m),
                                             -kRaid.steepest_descent, kRaid.steepest_climb),
                                  std::min(distance_m_, kRaid.terrain_look_s * path_.speed_mps));
    if (must_climb && !is_near)
      intent.speed_mps = std::max(intent.speed_mps, situation_.envelope.best_climb_mps);
    intent.air_brakes =
        is_dive() && distance_m_ < plan_.entry_m + kRaid.air_brakes_s * path_.speed_mps;
    if (is_level() && is_near && OffTrack() < 2 * kRaid.lined_up)
      course.heading = LevelHeading(track_);
    intent.guns_quiet = true;
    return intent;
  }

  // Brings the line along which a bomb would hit over the target.
  Vec3 LevelHeading(const Vec3& run) const {
    Intent::Delivery delivery = DeliveryOf(0);
    delivery.run = run;
    const Vec3 going = UnitOr(Flat(situation_.motion().velocity), run);
    const float aside_m = Bombsight(situation_, delivery).miss().dot(RightOf(going));
    return Turned(path_.heading(), -std::atan(aside_m / std::max(distance_m_, plan_.entry_m / 2)));
  }

  Intent Attack() const {
    Intent intent{.speed_mps = plan_.entry_mps,
                  .guns_quiet = memory_.loadout.method != Strike::METHOD_STRAFE};
    if (is_level()) {
      intent.way = Intent::Course{.heading = LevelHeading(memory_.run), .gentle = true};
      intent.delivery = DeliveryOf(kRaid.widest_miss_blasts * Blast());
      return intent;
    }
    // The nearer the pull-out, the less exact a shot it will take.
    const float left_s =
        (height_m_ - PullOutAt()) / std::max(-situation_.motion().velocity.z(), 1.0F);
    if (is_dive()) {
      const float fast = Ramp(path_.speed_mps / situation_.envelope.max_speed_mps,
                              kRaid.hurry_speed_share, kRaid.drop_speed_share);
      const float urgency =
          std::max(Ramp(left_s, kRaid.hurry_s, 2 * situation_.think_interval_s()), fast);
      intent.way = Intent::Dive{};
      intent.delivery = DeliveryOf(urgency > 0 ? std::lerp(kRaid.best_bomb_miss_m,
                                                           kRaid.widest_miss_blasts * Blast(),
                                                           Square(Square(urgency)))
                                               : 0);
      intent.air_brakes = true;
      return intent;
    }
    const float down = std::atan2(height_m_, distance_m_);
    if (down + path_.climb() > kRaid.push_over_within && left_s > kRaid.rockets_s) {
      intent.way = Intent::Course{.heading = IntoWind(situation_, track_),
                                  .climb = -down - kRaid.push_over_within};
      return intent;
    }
    intent.way = Intent::Aim{target_ != nullptr ? target_->handle : ShipHandle{}};
    if (memory_.loadout.method == Strike::METHOD_ROCKETS)
      intent.delivery =
          DeliveryOf(left_s < kRaid.rockets_s
                         ? std::lerp(kRaid.worst_rocket_miss_m, kRaid.best_rocket_miss_m,
                                     Ramp(left_s, kRaid.rocket_last_s, kRaid.rocket_hurry_s))
                         : 0);
    return intent;
  }

  Intent PullOut() const {
    if (is_level())
      return {.way = Intent::Course{.heading = memory_.run, .gentle = true}, .guns_quiet = true};
    const bool is_steep = path_.climb() < -kRaid.idle_dive;
    const Vec3 right = RightOf(memory_.run);
    return {.way = Intent::Lift{right.cross(path_.ahead)},
            .max_load =
                path_.climb() > kRaid.pull_to_climb ? 1 : PullOutLoad(situation_, path_.speed_mps),
            .speed_mps = is_steep ? 0 : kFar,
            .air_brakes = is_steep && is_dive(),
            .guns_quiet = true};
  }

  void Explain() const {
    if (memory_.phase == RaidMemory::kPullOut) return;
    if (memory_.phase != RaidMemory::kAttack) Write(Entry(), situation_.why->add_route());
    if (!is_level())
      Write(Moved(Over(plan_.release_height_m),
                  track_ * (-plan_.release_height_m / std::tan(plan_.dive))),
            situation_.why->add_route());
    Write(memory_.mark, situation_.why->add_route());
  }

  const Situation& situation_;
  const Path& path_;
  const Ship* target_;
  RaidMemory& memory_;
  Vec3 line_;
  float height_m_;
  float distance_m_;
  Vec3 track_;
  RaidPlan plan_;
};

}  // namespace

Intent Raid(const Situation& situation, const Ship* target, const std::optional<Loadout>& loadout,
            RaidMemory& memory, Random& random) {
  const Position mark = target != nullptr ? situation.PositionOf(*target)
                                          : situation.duty.raid.point.value_or(memory.mark);
  const bool has_moved =
      Distance(mark, memory.mark) > kRaid.switch_share * Distance(situation.position(), mark);
  const bool is_spent = !loadout || loadout->method != memory.loadout.method;
  if (memory.phase == RaidMemory::kAttack && (has_moved || is_spent)) {
    memory.phase = RaidMemory::kPullOut;
    memory.since_s = situation.now_s();
  }
  if (loadout && memory.phase != RaidMemory::kPullOut) memory.loadout = *loadout;
  memory.mark = mark;
  return Raider(situation, target, memory).Fly(random);
}

Doing DescribeRaid(const RaidMemory& memory) {
  if (memory.phase == RaidMemory::kSpacing)
    return {"spacing", "others of its squad attack before it"};
  if (memory.phase == RaidMemory::kSetUp)
    return {"set_up", "it needs more room, more height or a clear line to run in"};
  if (memory.phase == RaidMemory::kRunIn)
    return {"run_in", "it has the room and the height for a pass"};
  if (memory.phase == RaidMemory::kPullOut) return {"pull_out", "its pass is over"};
  const char* reason = "it is lined up, and has reached the place to begin";
  if (memory.loadout.method == Strike::METHOD_DIVE_BOMBING) return {"dive_bombing", reason};
  if (memory.loadout.method == Strike::METHOD_LEVEL_BOMBING) return {"level_bombing", reason};
  return {memory.loadout.method == Strike::METHOD_ROCKETS ? "rockets" : "strafe", reason};
}

}  // namespace sortie::pilot::wing
