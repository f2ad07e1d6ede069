#include "pilot/airfield/glide.h"

#include "pilot/airfield/swath.h"

namespace sortie::pilot {
namespace {

struct GlideTuning {
  // Its turns are planned at this load, with this share of the wind behind it, and cost this
  // multiple of the height. Tighter, and a transport cannot fly them.
  float load = 1.13F;
  float wind_share = 0.5F;
  float turn_drag = 1.15F;
  // The share of its spare speed that becomes height. More counts on what drag will take.
  float zoom_share = 0.6F;
  // The final is this multiple of its glide, and steeper by these with gear and with flaps. Less
  // leaves nothing in hand; more cannot be flown without gaining speed.
  float final_ratio = 1.25F;
  float gear_drag = 0.035F;
  float flaps_drag = 0.015F;
  // A headwind is taken to leave this share of its speed. Near 0, a gale asks for a vertical dive.
  float least_speed_share = 0.4F;
  // It aims this share along the runway, and at most this long. More overruns; less falls short.
  float aim_share = 0.12F;
  float aim_s = 4;
  // The final that it likes, and the shortest; longer ones are tried at this ratio, so many times.
  // Shorter leaves no time to put an error right.
  float liked_final_s = 22;
  float least_final_s = 5;
  float final_ratio_step = 1.25F;
  int finals = 17;
  // It also tries the last one, changed by multiples of this. Coarser leaves more to the flaps.
  float nudge_s = 0.7F;
  // In metres of error in height: for each that it is short, for each metre of final under and over
  // the liked one, for each by which that changes, and for a change of side. Less of the last two
  // dithers.
  float short_cost = 3;
  float short_final_cost = 0.07F;
  float long_final_cost = 0.025F;
  float change_cost = 0.02F;
  float side_cost_m = 60;
  // An error counts only beyond this, and for this share while it has laps to fly. Less of the
  // first or more of the second moves the circle at every turn.
  float fair_m = 15;
  float circling_share = 0.12F;
  // It may have this share too much of the height that it has left, and this much more. More
  // overshoots; less gives up a site that it could have made.
  float spare_share = 0.25F;
  float spare_m = 30;
  // It may be short by this share of the final's height, and by this once it has begun. More falls
  // short; less gives up a runway that it would reach with its gear up for longer.
  float short_share = 0.05F;
  float begun_short_share = 0.4F;
  // It may be this far inside the circle, in radii, and this far past its end. Less loses the plan
  // for a small error; more plans turns that it cannot fly.
  float inside_share = 0.8F;
  float past_end = Radians(12);
  // It needs no turn to begin with if it is this near to its track. Less plans a whole circle for a
  // small error.
  float on_track = Radians(20);
  // The room that it wants below, at most this share of its height, and to each side. Less passes
  // close to the ground; more finds no way in hills.
  float room_m = 50;
  float room_share = 0.3F;
  float aside_m = 40;
  // Once it has begun, this share of that will do. Near 1, a small error loses it its way down.
  float begun_room_share = 0.4F;
  // The chords by which a turn is tried. Longer cut inside it.
  float chord = Radians(30);
};
constexpr GlideTuning kGlide;

Position RoundTurn(const Position& from, const Vec3& heading, float turn, float radius_m) {
  return Moved(from, (heading * std::sin(std::abs(turn)) +
                      RightOf(heading) * (Sign(turn) * (1 - std::cos(turn)))) *
                         radius_m);
}

// One way down, and the height that it takes.
class Descent {
 public:
  Descent(const Glider& glider, const Runway& runway, float side, float final_m)
      : glider_(glider),
        runway_(runway),
        heading_(UnitOr(Flat(glider.ship.motion.velocity), runway.heading())),
        plan_{side, final_m, glider.turn_m} {}

  // Returns whether its turns can be flown.
  bool Lay() {
    const float turn_m = plan_.turn_m;
    for (int tries = 0; tries < 4; ++tries) {
      const Position start = RoundTurn(here(), heading_, first_turn_, turn_m);
      const Vec3 out = Flat(Between(plan_.CentreOn(runway_), start));
      if (out.norm() < kGlide.inside_share * turn_m) return false;
      const float outside_m = std::max(out.norm(), turn_m);
      track_ = Turned(RightOf(out) * plan_.side, plan_.side * std::acos(turn_m / outside_m));
      straight_m_ = std::sqrt(Square(outside_m) - Square(turn_m));
      const float off = TurnTo(Turned(heading_, first_turn_), track_);
      if (std::abs(off) < kGlide.on_track) return Measure();
      first_turn_ += off;
    }
    return false;
  }

  const GlidePlan& plan() const { return plan_; }
  float final_height_m() const { return final_height_m_; }
  float most_surplus_m() const {
    if (plan_.circles) return kFar;
    return kGlide.spare_share * (before_circle_m_ + TurnLoss(last_turn_) + final_height_m_) +
           kGlide.spare_m;
  }

  // With that share of the room that it wants.
  bool IsClear(float share) const {
    const float turn_m = plan_.turn_m;
    Swath swath(glider_.scene.level, here(), share * kGlide.aside_m);
    const auto under = [&](Position point, float height_m) {
      point.z() = runway_.start.z() + height_m -
                  share * std::min(kGlide.room_m, kGlide.room_share * std::max(height_m, 0.0F));
      return point;
    };
    const auto round = [&](const Position& from, const Vec3& heading, float turn, float height_m) {
      const int chords = static_cast<int>(std::ceil(std::abs(turn) / kGlide.chord));
      for (int i = 1; i <= chords; ++i) {
        const float part = turn * static_cast<float>(i) / static_cast<float>(chords);
        swath.To(under(RoundTurn(from, heading, part, turn_m), height_m - TurnLoss(part)));
      }
    };
    const float height_m = Between(runway_.start, here()).z();
    round(here(), heading_, first_turn_, height_m + glider_.zoom_m);
    const Position meets =
        Moved(RoundTurn(here(), heading_, first_turn_, turn_m), track_ * straight_m_);
    const float arc = last_turn_ + (plan_.circles ? 2 * kPi : 0);
    const float last_m = final_height_m_ + TurnLoss(arc);
    if (!swath.To(under(meets, std::max(height_m + glider_.zoom_m - before_circle_m_, last_m))))
      return false;
    swath.Skip(under(meets, last_m));
    round(meets, track_, plan_.side * arc, last_m);
    swath.To(under(runway_.At({-plan_.final_m, 0, 0}), final_height_m_));
    return swath.Skip(runway_.At({glider_.AimOn(runway_), 0, kGlide.room_share * kGlide.room_m}));
  }

 private:
  const Position& here() const { return glider_.ship.motion.position; }
  float TurnLoss(float turn) const {
    return kGlide.turn_drag * glider_.drag * plan_.turn_m * std::abs(turn);
  }

  bool Measure() {
    last_turn_ = plan_.side * TurnTo(track_, runway_.heading());
    last_turn_ = last_turn_ < -kGlide.past_end ? last_turn_ + 2 * kPi : std::max(last_turn_, 0.0F);
    const Vec3 wind = glider_.scene.WindAt(glider_.ship);
    const float ground_mps = std::max(
        std::sqrt(std::max(Square(glider_.speed_mps) - Square(wind.dot(RightOf(track_))), 0.0F)) +
            wind.dot(track_),
        kGlide.least_speed_share * glider_.speed_mps);
    // In the turns, the wind helps by as much as they go its way.
    const Vec3 turned =
        Flat(Between(here(), runway_.At({-plan_.final_m, 0, 0}))) - track_ * straight_m_;
    before_circle_m_ =
        TurnLoss(first_turn_) + glider_.drag * straight_m_ * glider_.speed_mps / ground_mps;
    final_height_m_ =
        glider_.FinalSlope(runway_.heading()) * (plan_.final_m + glider_.AimOn(runway_));
    plan_.surplus_m = Between(runway_.start, here()).z() + glider_.zoom_m - before_circle_m_ -
                      TurnLoss(last_turn_) + glider_.drag * wind.dot(turned) / glider_.speed_mps -
                      final_height_m_;
    const float laps =
        std::floor((plan_.surplus_m + kGlide.short_share * final_height_m_) / TurnLoss(2 * kPi));
    plan_.circles = laps > 0;
    plan_.ends = !plan_.circles && std::abs(first_turn_) + last_turn_ < kPi;
    plan_.surplus_m -= std::max(laps, 0.0F) * TurnLoss(2 * kPi);
    return true;
  }

  const Glider& glider_;
  const Runway& runway_;
  Vec3 heading_;
  GlidePlan plan_;
  float first_turn_ = 0;  // To the right.
  Vec3 track_ = Vec3::UnitX();
  float straight_m_ = 0;
  float last_turn_ = 0;
  float before_circle_m_ = 0;  // The height that it loses until then.
  float final_height_m_ = 0;
};

float CostOf(const GlidePlan& plan, float liked_m, const GlidePlan* before) {
  const float change_m = before == nullptr
                             ? 0
                             : kGlide.change_cost * std::abs(plan.final_m - before->final_m) +
                                   (plan.side != before->side ? kGlide.side_cost_m : 0);
  const float error_m =
      std::max({plan.surplus_m - kGlide.fair_m, -kGlide.short_cost * plan.surplus_m, 0.0F});
  return error_m * (plan.circles ? kGlide.circling_share : 1) +
         std::max(kGlide.short_final_cost * (liked_m - plan.final_m),
                  kGlide.long_final_cost * (plan.final_m - liked_m)) +
         change_m;
}

}  // namespace

Glider::Glider(const Ship& gliding, const Scene& its_scene, float gradient)
    : ship(gliding),
      scene(its_scene),
      drag(gradient),
      speed_mps(kSpeedRatio * ship.vehicle->least_speed_mps /
                std::sqrt(scene.air.Density(ship.motion.position.z()))),
      turn_m(TurnRadius(speed_mps + kGlide.wind_share * scene.air.wind.norm(), kGlide.load)) {
  const float spare_m =
      ((ship.motion.velocity - scene.WindAt(ship)).squaredNorm() - Square(speed_mps)) / (2 * kG);
  zoom_m = std::min(spare_m, kGlide.zoom_share * spare_m);
}

float Glider::FinalSlope(const Vec3& heading) const {
  const v1::Systems& has = ship.vehicle->sheet.systems();
  return (kGlide.final_ratio * drag + (has.retractable_gear() ? kGlide.gear_drag : 0) +
          (has.flaps() ? kGlide.flaps_drag : 0)) /
         std::max(1 + scene.WindAt(ship).dot(heading) / speed_mps, kGlide.least_speed_share);
}

float Glider::AimOn(const Runway& runway) const {
  return std::min(kGlide.aim_share * runway.length_m, kGlide.aim_s * speed_mps);
}

std::optional<GlidePlan> PlanGlide(const Glider& glider, const Runway& runway,
                                   const GlidePlan* before) {
  std::optional<GlidePlan> best;
  const float least_m = kGlide.least_final_s * glider.speed_mps;
  const auto consider = [&](float side, float final_m) {
    Descent descent(glider, runway, side, std::max(final_m, least_m));
    if (!descent.Lay()) return;
    GlidePlan plan = descent.plan();
    plan.cost_m = CostOf(plan, kGlide.liked_final_s * glider.speed_mps, before);
    const float short_share = before != nullptr ? kGlide.begun_short_share : kGlide.short_share;
    if (plan.surplus_m <= descent.most_surplus_m() &&
        plan.surplus_m >= -short_share * descent.final_height_m() &&
        (!best || plan.cost_m < best->cost_m) &&
        descent.IsClear(before != nullptr ? kGlide.begun_room_share : 1))
      best = plan;
  };
  if (before != nullptr) {
    for (const float nudges : {0, -1, 1, -3, 3})
      consider(before->side, before->final_m + nudges * kGlide.nudge_s * glider.speed_mps);
  }
  float final_m = least_m;
  for (int i = 0; i < kGlide.finals; ++i, final_m *= kGlide.final_ratio_step) {
    for (const float side : {-1.0F, 1.0F}) consider(side, final_m);
  }
  return best;
}

}  // namespace sortie::pilot
