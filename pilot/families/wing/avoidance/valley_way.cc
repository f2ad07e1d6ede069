#include "pilot/families/wing/avoidance/valley_way.h"

#include <queue>

#include "absl/container/flat_hash_set.h"
#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/families/wing/routes/arcs.h"

namespace sortie::pilot::wing {
namespace {

struct ValleyWayTuning {
  // What it asks of the aircraft, and its margin in the doctrine's clearances. They must be bolder
  // than a route's, or a route has no way out; any bolder, and the aircraft cannot follow.
  Arcs::Effort effort = {.wing = 0.8F, .sustained = 0.9F, .most_g = 2.5F, .climb = 0.88F};
  float clearances = 1.4F;
  // The most work of a search, in rays. Less finds no end to a long canyon; more makes slow ticks.
  int most_work = 2500;
  // An arc is judged by how far it is free ahead of it, up to this many turn radii, and a turn
  // costs this many arcs. Less of the first sees a bend late; less of the second zigzags.
  float look_radii = 3;
  float turn_cost = 0.3F;
  // It begins to climb only after this long. Less counts on height that it will not have.
  float pull_s = 2;
  // It climbs at up to this angle, and raises its nose by this much at a time. Steeper runs out of
  // speed; a greater step leaves no lift for the turn.
  float climb = Radians(25);
  float climb_step = Radians(8);
  // It keeps at least this share of the arcs' speed, and gathers no more than this multiple of it.
  // Slower has no lift to turn with; faster turns wide.
  float least_speed = 0.98F;
  float most_speed = 1.1F;
  // It is on the way within these shares of the clearance, to the side and below, and this angle.
  // More trusts a way that it may not make; less searches again sooner.
  float off_share = 0.5F;
  float under_share = 0.25F;
  float off_angle = Radians(10);
};
constexpr ValleyWayTuning kValleyWay;

struct ValleyStep {
  ArcEnd end;
  int parent;
};

// Goes as deep as it can by the most open arcs, and backs out of dead ends. Returns the chain, with
// its circle.
std::vector<ArcEnd> SearchValley(Corridor& corridor, const Arcs& arcs, const ArcEnd& start,
                                 const Margin& full, float climbs_from_m) {
  const Margin first = corridor.MarginAt(start.at, full);
  const float highest_m = std::max(corridor.Roof(start.at) - full.beside_m, start.at.z());
  const auto after = [&](const ArcEnd& from, float turn) {
    ArcEnd end = arcs.After(from, turn, arcs.step_m());
    const float climbing = Ramp(climbs_from_m, end.length_m, from.length_m);
    end.at.z() = std::min(Mix(from.at.z(), end.at.z(), climbing), highest_m);
    return end;
  };
  std::vector<ValleyStep> steps = {{start, -1}};
  std::priority_queue<std::pair<float, int>> open;
  open.emplace(0, 0);
  absl::flat_hash_set<uint64_t> seen;
  while (!open.empty() && corridor.work() < kValleyWay.most_work) {
    const int index = open.top().second;
    open.pop();
    const auto [end, parent] = steps[index];
    if (parent >= 0) {
      const ArcEnd& from = steps[parent].end;
      const Margin margin =
          first.Grown(from.length_m, std::max(arcs.Gradient(from.at.z(), 1), 0.0F), full);
      if (!corridor.IsClear(from.at, end.at, margin) || !seen.insert(arcs.KeyOf(end)).second)
        continue;
      const float side = corridor.SideToCircle(end.at, end.heading, arcs.RadiusAt(end), full);
      if (side != 0 && side * end.turn >= 0) {
        std::vector<ArcEnd> chain;
        for (int i = index; i >= 0; i = steps[i].parent) chain.push_back(steps[i].end);
        std::ranges::reverse(chain);
        while (side * (chain.back().heading - end.heading) < 2 * kPi) {
          chain.push_back(after(chain.back(), side));
          chain.back().at.z() = end.at.z();
        }
        return chain;
      }
    }
    for (const float turn : {0.0F, 0.5F, -0.5F, 1.0F, -1.0F}) {
      if (std::abs(turn - end.turn) > 1) continue;
      const ArcEnd next = after(end, turn);
      if (seen.contains(arcs.KeyOf(next))) continue;
      const float look_m = kValleyWay.look_radii * arcs.RadiusAt(next);
      const float free_m =
          look_m * corridor.FreeShare(next.at, next.at + Along(next.heading) * look_m);
      open.emplace(next.length_m + free_m / kValleyWay.look_radii -
                       kValleyWay.turn_cost * arcs.step_m() * Square(turn),
                   static_cast<int>(steps.size()));
      steps.push_back({next, index});
    }
  }
  return {};
}

}  // namespace

std::optional<ValleyWay> ValleyWay::Find(const Situation& situation, const PointMass& from) {
  const Position& here = situation.self.motion.position;
  Corridor corridor(situation, here);
  const Arcs arcs(situation, kValleyWay.effort);
  const Path& path = from.path();
  const Vec3 velocity = path.ahead * path.speed_mps + situation.air.wind;
  ArcEnd start{corridor.Local(here) + from.moved(), HeadingOf(velocity)};
  if (corridor.FreeShare(corridor.Local(here), start.at) < 1) return std::nullopt;
  start.at.z() += std::min(velocity.z(), 0.0F) * kValleyWay.pull_s / 2;
  const float left_mps2 = -kG * std::tan(std::clamp(path.bank(), -kPi / 3, kPi / 3));
  start.turn = std::clamp(left_mps2 * arcs.RadiusAt(start) / velocity.squaredNorm(), -1.0F, 1.0F);
  const float pull_s =
      kValleyWay.pull_s * Ramp(path.ahead.z(), std::max(arcs.Gradient(start.at.z(), 0), 1e-3F), 0);

  ValleyWay way;
  way.route_.origin = corridor.Global(Vec3::Zero());
  for (const ArcEnd& end :
       SearchValley(corridor, arcs, start, Margin::Of(situation, kValleyWay.clearances),
                    pull_s * path.speed_mps))
    way.route_.points.push_back({end.at, end.heading, end.length_m, end.at.z()});
  if (way.route_.empty()) return std::nullopt;
  way.least_mps_ = kValleyWay.least_speed * arcs.speed_mps();
  way.most_mps_ = std::max(kValleyWay.most_speed * arcs.speed_mps(), path.speed_mps);
  return way;
}

Setpoint ValleyWay::SetpointAt(const Situation& situation, const Vec3& moved, const Path& path,
                               AirRoute::Fix& fix) const {
  const Vec3 at = Local(situation) + moved;
  fix = route_.Locate(at, fix);
  Intent::Course course = route_.CourseAt(fix, at.z(), path, situation);
  course.climb = std::min(kValleyWay.climb, std::max(path.climb(), 0.0F) + kValleyWay.climb_step);
  course.min_speed_mps = least_mps_;
  return {.lift = LiftFor(course, path, kFar, situation.envelope, situation.scene.gravity),
          .holds_height = true,
          .speed_mps = most_mps_};
}

bool ValleyWay::IsJoined(const Situation& situation, const Vec3& moved, const Path& path,
                         const AirRoute::Fix& fix) const {
  const AirRoute::Point point = route_.At(fix.along_m, fix);
  const float off =
      LeftTurn(point.heading, HeadingOf(path.ahead * path.speed_mps + situation.air.wind));
  const float clearance_m = Margin::Of(situation, 1).beside_m;
  return route_.LeftAfter(fix) > 0 && std::abs(off) < kValleyWay.off_angle &&
         std::abs(fix.left_m) < kValleyWay.off_share * clearance_m &&
         (Local(situation) + moved).z() >
             point.least_height_m - kValleyWay.under_share * clearance_m;
}

}  // namespace sortie::pilot::wing
