#include "pilot/families/wing/routes/arcs.h"

namespace sortie::pilot::wing {
namespace {

struct ArcsTuning {
  // It flies its best climb speed, within these multiples of the stall speed. Slower has no lift to
  // turn with; faster turns wide.
  float least_speed = 1.6F;
  float most_speed = 1.9F;
  // The least load of its tightest turn. Less gives one with no power to spare no turn at all.
  float least_g = 1.08F;
  // An arc is this much of the tightest turn, and at least this long. Longer misses narrow ways;
  // shorter takes more of them, and leaves no time to roll.
  float step = Radians(22.5F);
  float least_step_s = 2.5F;
  // The share of the wind that is taken to be behind it in a turn. Less is blown wide; more stays
  // out of valleys on a windy day.
  float tail_wind_share = 0.7F;
  // Thrust goes with the air's density to this power. Less counts on a climb that it will not have.
  float thrust_lapse = 1.2F;
  // It slows with this share of its drag, and trades speed for height at this gradient, getting
  // this share of its worth. More turns or climbs sooner than it can.
  float slowing_share = 0.8F;
  float zoom_gradient = 0.12F;
  float zoom_share = 0.7F;
  // It climbs for as long as it has this gradient, and by at most this. Less of the first or more
  // of the second tries for what it cannot get over.
  float least_gradient = 0.005F;
  float most_climb_m = 8000;
  // Ends are alike within this share of an arc, and one of this many headings. Coarser loses narrow
  // ways; finer searches the same ground again.
  float alike_share = 0.7F;
  int alike_headings = 24;
};
constexpr ArcsTuning kArcs;

float AsideOf(float load) { return std::sqrt(Square(std::max(load, kArcs.least_g)) - 1); }

}  // namespace

Arcs::Arcs(const Situation& situation, const Effort& effort)
    : air_(situation.scene.air),
      wind_(Flat(situation.air.wind)),
      height_m_(static_cast<float>(situation.position().z())),
      density_(air_.Density(height_m_)),
      climb_share_(effort.climb) {
  const Envelope& envelope = situation.envelope;
  const v1::Performance& limits = situation.vehicle().sheet.performance();
  sheet_ceiling_m_ = limits.has_ceiling_m() ? limits.ceiling_m() : kFar;
  speed_mps_ =
      std::min(std::clamp(envelope.best_climb_mps, kArcs.least_speed * envelope.stall_mps(),
                          kArcs.most_speed * envelope.stall_mps()),
               envelope.top_speed_mps);
  const auto wing_g = [&](float speed_mps) {
    return std::min(effort.wing * envelope.MaxLoad(speed_mps), effort.most_g);
  };
  const auto radius_m = [&](float speed_mps, float aside_g) {
    return Square(speed_mps + kArcs.tail_wind_share * wind_.norm()) / (kG * aside_g);
  };
  aside_g_ = AsideOf(
      std::min(wing_g(speed_mps_), Mix(1, envelope.SustainedLoad(speed_mps_), effort.sustained)));
  radius_m_ = radius_m(speed_mps_, aside_g_);
  step_m_ = std::max(kArcs.step * radius_m_, kArcs.least_step_s * speed_mps_);
  thrust_ = envelope.Thrust(speed_mps_);
  level_drag_ = envelope.Drag(speed_mps_, 1);
  turn_drag_ = envelope.Drag(speed_mps_, std::hypot(aside_g_, 1.0F)) - level_drag_;

  const float now_mps = situation.path().speed_mps;
  const float spare_m = (Square(now_mps) - Square(speed_mps_)) / (2 * kG);
  first_radius_m_ = std::max(radius_m(now_mps, AsideOf(wing_g(now_mps))), radius_m_);
  slowing_m_ = std::max(std::abs(spare_m) / (kArcs.slowing_share * level_drag_), 1.0F);
  zoom_m_ = spare_m > 0 ? kArcs.zoom_share * spare_m : spare_m;
}

float Arcs::Thinning(float height_m) const {
  return std::clamp(air_.Density(height_m) / density_, 0.1F, 1.0F);
}

float Arcs::RadiusAt(float height_m) const { return radius_m_ / Thinning(height_m); }

float Arcs::RadiusAt(const ArcEnd& end) const {
  return std::max(RadiusAt(end.at.z()),
                  Mix(first_radius_m_, radius_m_, Ramp(end.length_m, 0, slowing_m_)));
}

float Arcs::Gradient(float height_m, float turn) const {
  const float excess = thrust_ * std::pow(Thinning(height_m), kArcs.thrust_lapse) - level_drag_ -
                       turn_drag_ * Square(turn);
  constexpr float kSteepest = 0.6F;
  return std::min(excess > 0 ? climb_share_ * excess : excess, kSteepest);
}

float Arcs::Ceiling() const {
  constexpr float kStepM = 250;
  float ceiling_m = height_m_;
  while (ceiling_m < height_m_ + kArcs.most_climb_m &&
         Gradient(ceiling_m, 0) > kArcs.least_gradient)
    ceiling_m += kStepM;
  return std::min(ceiling_m, sheet_ceiling_m_);
}

ArcEnd Arcs::Start(const Situation& situation, const Vec3& here, float after_s) const {
  const Vec3& velocity = situation.motion().velocity;
  const float ground_mps = std::max(Flat(velocity).norm(), 1.0F);
  const Path& path = situation.path();
  const float left_mps2 = -kG * situation.air.load * path.top.dot(path.level_right());
  ArcEnd start{here, HeadingOf(velocity)};
  const float turn = std::clamp(left_mps2 / Square(ground_mps) * RadiusAt(start), -1.0F, 1.0F);
  start = After(start, turn, ground_mps * after_s);
  start.at.z() = here.z() + velocity.z() * after_s;
  return start;
}

ArcEnd Arcs::After(const ArcEnd& from, float turn, float length_m) const {
  const float half = turn * length_m / RadiusAt(from) / 2;
  const Vec3 chord = Along(from.heading + half);
  const float air_m =
      length_m * speed_mps_ / std::max(speed_mps_ + wind_.dot(chord), speed_mps_ / 2);
  const auto zoomed_m = [&](float gone_m) {
    return Sign(zoom_m_) * std::min(std::abs(zoom_m_), kArcs.zoom_gradient * gone_m);
  };
  const float climb_m = Gradient(from.at.z(), turn) * air_m + zoomed_m(from.length_m + length_m) -
                        zoomed_m(from.length_m);
  return {from.at + chord * (length_m * CosineAndSineShare(Square(half)).second) +
              Vec3::UnitZ() * climb_m,
          from.heading + 2 * half, turn, from.length_m + length_m};
}

uint64_t Arcs::KeyOf(const ArcEnd& end) const {
  const auto cell = [&](float m) {
    return static_cast<uint64_t>(std::llround(m / (kArcs.alike_share * step_m_))) & 0xFFFFFFU;
  };
  const int64_t heading =
      std::llround(end.heading / (2 * kPi) * kArcs.alike_headings) % kArcs.alike_headings;
  return cell(end.at.x()) << 32U | cell(end.at.y()) << 8U |
         static_cast<uint64_t>((heading + kArcs.alike_headings) % kArcs.alike_headings);
}

}  // namespace sortie::pilot::wing
