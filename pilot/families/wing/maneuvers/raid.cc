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

constexpr float kSpacingS = 9;  // For each aircraft that attacks before it.
constexpr float kLinedUp = Radians(12);
constexpr float kPatienceS = 240;  // For more height, or for a clear run.
constexpr float kRocketsS = 3;     // Before the pull-out.
constexpr float kByEye = 2;        // A bomb is aimed this much worse than a gun.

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
        Age() > kSpacingS * static_cast<float>(situation_.duty.raid.turn))
      Enter(RaidMemory::kSetUp);
    if (memory_.phase == RaidMemory::kSetUp && CanRunIn()) Enter(RaidMemory::kRunIn);
    if (memory_.phase == RaidMemory::kRunIn) WatchForEntry(random);
    if (memory_.phase == RaidMemory::kAttack && IsOver()) {
      memory_.fruitless = memory_.fired ? 0 : memory_.fruitless + 1;
      Enter(RaidMemory::kPullOut);
    }
    if (memory_.phase == RaidMemory::kPullOut && path_.climb() > Radians(is_level() ? -5 : 5) &&
        Age() > 2)
      Enter(RaidMemory::kSetUp);
    if (situation_.why != nullptr) Explain();
    if (memory_.phase == RaidMemory::kAttack) return Attack();
    if (memory_.phase == RaidMemory::kPullOut) return PullOut();
    if (memory_.phase == RaidMemory::kRunIn) return RunIn();
    // Those who space themselves out fly round the target meanwhile.
    const float wheel_m = memory_.phase == RaidMemory::kSpacing
                              ? std::max(distance_m_, plan_.wheel_m)
                              : plan_.wheel_m;
    Intent intent = Circle(situation_, Over(plan_.entry_height_m), 1.1F * wheel_m, plan_.entry_mps);
    intent.speed_mps = height_m_ < 0.95F * plan_.entry_height_m ? kFar : plan_.entry_mps;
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
        distance_m_ - plan_.entry_m - turn_m * std::lerp(0.5F, 1.0F, Ramp(OffTrack(), 0, kPi / 2));
    if (spare_m < 0) return false;
    if (Age() > kPatienceS) return true;
    const Envelope& envelope = situation_.envelope;
    const float gained_m =
        0.7F * spare_m * std::max(envelope.climb_mps, 0.0F) / envelope.best_climb_mps;
    const Position bottom = Over(situation_.doctrine.airmanship().ground_clearance_m() / 2);
    return height_m_ + gained_m > 0.93F * plan_.entry_height_m &&
           situation_.HasLine(Entry(), bottom) &&
           (is_level() ||
            situation_.HasLine(
                bottom, Moved(bottom, (track_ + Vec3::UnitZ() * 0.15F) * (10 * plan_.entry_mps))));
  }

  void WatchForEntry(Random& random) {
    const float closing_m = target_ != nullptr ? target_->motion.velocity.dot(track_) * 12 : 0;
    if (distance_m_ + closing_m > plan_.entry_m) return;
    const float least_m =
        is_level() ? 0 : std::lerp(plan_.release_height_m, plan_.entry_height_m, 0.7F);
    if (OffTrack() > kLinedUp || height_m_ < least_m) return Enter(RaidMemory::kSetUp);
    Enter(RaidMemory::kAttack);
    memory_.run = track_;
    memory_.released = 0;
    memory_.overruled = memory_.fired = false;
    const bool is_bomb = is_level() || is_dive();
    memory_.error =
        Flat(random.InCube() + random.InCube()) *
        (Radians(situation_.doctrine.gunnery().aim_error_deg()) * (is_bomb ? kByEye : 1));
  }

  int Salvo() const { return is_level() || target_ == nullptr ? 4 : is_dive() ? 1 : 2; }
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
                    20.0F);
  }

  bool IsOver() {
    if (memory_.released >= Salvo()) return true;
    if (is_level()) {
      const Intent::Delivery delivery = DeliveryOf(0);
      return Bombsight(situation_, delivery).miss().dot(memory_.run) > 3 * Blast();
    }
    if (memory_.overruled && !memory_.fired) {
      if (height_m_ > 1.3F * PullOutAt()) {
        memory_.steepness = std::max(0.8F * memory_.steepness, 0.4F);
      } else {
        memory_.margin = std::min(1.15F * memory_.margin, 3.0F);
      }
    }
    return memory_.overruled || height_m_ < PullOutAt() ||
           (!is_dive() && AngleBetween(line_, path_.ahead) > Radians(45));
  }

  Intent RunIn() const {
    const bool is_near = distance_m_ < plan_.wheel_m;
    const Vec3 lead =
        target_ != nullptr
            ? Vec3(Flat(target_->motion.velocity) * std::min(distance_m_ / path_.speed_mps, 20.0F))
            : Vec3::Zero();
    const bool must_climb = height_m_ < 0.95F * plan_.entry_height_m;
    Intent intent = FlyTo(situation_, Moved(Over(plan_.entry_height_m), lead), plan_.entry_m / 4,
                          is_near || must_climb ? plan_.entry_mps : situation_.envelope.cruise_mps);
    auto& course = std::get<Intent::Course>(intent.way);
    const float way_m = std::max(distance_m_ - plan_.wheel_m, 6 * path_.speed_mps);
    if (course.turn == 0)
      course.climb = ClimbToClear(situation_, path_.heading(),
                                  std::clamp(std::atan2(plan_.entry_height_m - height_m_, way_m),
                                             -Radians(12), Radians(20)),
                                  std::min(distance_m_, 20 * path_.speed_mps));
    if (must_climb && !is_near)
      intent.speed_mps = std::max(intent.speed_mps, situation_.envelope.best_climb_mps);
    intent.air_brakes = is_dive() && distance_m_ < plan_.entry_m + 2 * path_.speed_mps;
    if (is_level() && is_near && OffTrack() < 2 * kLinedUp) course.heading = LevelHeading(track_);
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
      intent.delivery = DeliveryOf(3 * Blast());
      return intent;
    }
    // The nearer the pull-out, the less exact a shot it will take.
    const float left_s =
        (height_m_ - PullOutAt()) / std::max(-situation_.motion().velocity.z(), 1.0F);
    if (is_dive()) {
      const float fast = Ramp(path_.speed_mps / situation_.envelope.max_speed_mps, 0.72F, 0.82F);
      const float urgency = std::max(Ramp(left_s, 1.6F, 2 * situation_.think_interval_s()), fast);
      intent.way = Intent::Dive{};
      intent.delivery =
          DeliveryOf(urgency > 0 ? std::lerp(2.0F, 3 * Blast(), Square(Square(urgency))) : 0);
      intent.air_brakes = true;
      return intent;
    }
    const float down = std::atan2(height_m_, distance_m_);
    if (down + path_.climb() > Radians(5) && left_s > kRocketsS) {
      intent.way =
          Intent::Course{.heading = IntoWind(situation_, track_), .climb = -down - Radians(5)};
      return intent;
    }
    intent.way = Intent::Aim{target_ != nullptr ? target_->handle : ShipHandle{}};
    if (memory_.loadout.method == Strike::METHOD_ROCKETS)
      intent.delivery =
          DeliveryOf(left_s < kRocketsS ? std::lerp(20.0F, 3.0F, Ramp(left_s, 0.3F, 2)) : 0);
    return intent;
  }

  Intent PullOut() const {
    if (is_level())
      return {.way = Intent::Course{.heading = memory_.run, .gentle = true}, .guns_quiet = true};
    const bool is_steep = path_.climb() < -Radians(30);
    const Vec3 right = RightOf(memory_.run);
    return {.way = Intent::Lift{right.cross(path_.ahead)},
            .max_load = path_.climb() > Radians(12) ? 1 : PullOutLoad(situation_, path_.speed_mps),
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
  constexpr float kSwitchShare =
      0.12F;  // Of the range, by which it can change its target in a dive.
  const Position mark = target != nullptr ? situation.PositionOf(*target)
                                          : situation.duty.raid.point.value_or(memory.mark);
  const bool has_moved =
      Distance(mark, memory.mark) > kSwitchShare * Distance(situation.position(), mark);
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
