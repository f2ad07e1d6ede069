#include "pilot/airfield/open_ground.h"

#include "pilot/airfield/swath.h"

namespace sortie::pilot {
namespace {

struct OpenGroundTuning {
  // It looks at so many ranges, up to this share of its glide, on so many bearings, and along so
  // many directions at each. Fewer miss a valley's floor; more cost time on one tick.
  int ranges = 7;
  float furthest_share = 0.8F;
  int bearings = 18;
  int directions = 8;
  // Its glide is judged from the lowest ground within this multiple of its height, and this much
  // more. Less sees no valley beyond the ridge that it is over.
  float probe_heights = 4;
  float probe_m = 1500;
  // A stretch is this wide, is sampled at so many steps, and may slope this much along and across,
  // and be out of true by this share of a step. More of the last three breaks the gear.
  float half_width_m = 20;
  int samples = 10;
  float most_slope = 0.05F;
  float most_cross_slope = 0.06F;
  float most_bend = 0.02F;
  // Nothing may stand this far above it. More lets in low walls.
  float clear_above_m = 4;
  // As metres of error in height: for the worst of each, for each m/s of tailwind, and for the
  // furthest range. Less of one lets the others decide.
  float bend_cost_m = 300;
  float slope_cost_m = 100;
  float tailwind_cost_s = 10;
  float range_cost_m = 60;
  // Going straight on, it takes this long to lower its nose. Less dives at the ground.
  float nose_down_s = 3;
  // The ground is sought this far down. Less finds none from a height.
  float deepest_m = 3e4F;
};
constexpr OpenGroundTuning kOpenGround;

// Of what is under a point, at the height of the glider.
std::optional<Position> GroundUnder(const Level& level, const Position& point) {
  const float depth_m = level.Raycast(point, -Vec3::UnitZ(), kOpenGround.deepest_m);
  if (depth_m >= kOpenGround.deepest_m) return std::nullopt;
  return Moved(point, Vec3::UnitZ() * -depth_m);
}

struct Stretch {
  Position start = Position::Zero();
  Position end = Position::Zero();
  float cost_m = kFar;
};

// From under `over`, if it is flat and clear.
std::optional<Stretch> Survey(const Level& level, const Position& over, const Vec3& heading,
                              float length_m) {
  const float step_m = length_m / static_cast<float>(kOpenGround.samples);
  const Vec3 aside = RightOf(heading) * kOpenGround.half_width_m;
  Stretch stretch;
  std::optional<Swath> swath;
  float worst_slope = 0;
  float worst_bend = 0;
  float last_slope = 0;
  for (int i = 0; i <= kOpenGround.samples; ++i) {
    const Position point = Moved(over, heading * (step_m * static_cast<float>(i)));
    const std::optional<Position> ground = GroundUnder(level, point);
    if (!ground) return std::nullopt;
    const float slope = i > 0 ? Between(stretch.end, *ground).z() / step_m : 0;
    worst_slope = std::max(worst_slope, std::abs(slope));
    if (i > 1) worst_bend = std::max(worst_bend, std::abs(slope - last_slope));
    if (worst_slope > kOpenGround.most_slope || worst_bend > kOpenGround.most_bend)
      return std::nullopt;
    const std::optional<Position> beside = GroundUnder(level, Moved(point, aside));
    if (!beside || std::abs(Between(*ground, *beside).z()) >
                       kOpenGround.most_cross_slope * kOpenGround.half_width_m)
      return std::nullopt;
    const Position above = Moved(*ground, Vec3::UnitZ() * kOpenGround.clear_above_m);
    if (i == 0) {
      // From inside a hill, a ray may find a floor that lies under it.
      if (level.GroundHeight(point) > above.z()) return std::nullopt;
      stretch.start = *ground;
      swath.emplace(level, above, kOpenGround.half_width_m);
    } else if (!swath->To(above)) {
      return std::nullopt;
    }
    last_slope = slope;
    stretch.end = *ground;
  }
  stretch.cost_m = kOpenGround.bend_cost_m * worst_bend / kOpenGround.most_bend +
                   kOpenGround.slope_cost_m * worst_slope / kOpenGround.most_slope;
  return stretch;
}

Vec3 HeadingOf(const Ship& ship) { return UnitOr(Flat(ship.motion.velocity), Vec3::UnitX()); }

Vec3 RoundCompass(const Vec3& first, float step, int steps) {
  return Turned(first, 2 * kPi * step / static_cast<float>(steps));
}

// How far it could glide to the lowest ground that is near.
float GlideRange(const Glider& glider) {
  const Level& level = glider.scene.level;
  const Position& here = glider.ship.motion.position;
  float height_m = HeightOverGround(glider.ship, level);
  if (height_m == kFar) return 0;
  const float probe_m = kOpenGround.probe_heights * height_m + kOpenGround.probe_m;
  for (int i = 0; i < kOpenGround.bearings; ++i) {
    const Vec3 way = RoundCompass(Vec3::UnitX(), static_cast<float>(i), kOpenGround.bearings);
    if (const auto ground = GroundUnder(level, Moved(here, way * probe_m)))
      height_m = std::max(height_m, Between(*ground, here).z());
  }
  return std::max(height_m + glider.zoom_m, 0.0F) / glider.drag;
}

}  // namespace

float HeightOverGround(const Ship& ship, const Level& level) {
  const std::optional<Position> ground = GroundUnder(level, ship.motion.position);
  return ground ? Between(*ground, ship.motion.position).z() : kFar;
}

std::optional<Runway> FindOpenGround(const Glider& glider, float length_m) {
  const Ship& ship = glider.ship;
  const float range_m = kOpenGround.furthest_share * GlideRange(glider);
  if (range_m == 0) return std::nullopt;
  std::optional<Runway> best;
  float least_m = kFar;
  // Those at one range are alike, so only the best of them is tried for a way down.
  for (int range = 1; range <= kOpenGround.ranges; ++range) {
    const float share = static_cast<float>(range) / static_cast<float>(kOpenGround.ranges);
    Stretch chosen;
    for (int i = 0; i < kOpenGround.bearings; ++i) {
      const Vec3 way = RoundCompass(HeadingOf(ship), static_cast<float>(i), kOpenGround.bearings);
      for (int j = 0; j < kOpenGround.directions; ++j) {
        const Vec3 heading = RoundCompass(way, static_cast<float>(j), kOpenGround.directions);
        const float cost_m =
            kOpenGround.tailwind_cost_s * glider.scene.WindAt(ship).dot(heading) +
            kOpenGround.range_cost_m * share +
            glider.drag * glider.turn_m *
                (AngleBetween(HeadingOf(ship), way) + share * AngleBetween(way, heading));
        if (cost_m >= chosen.cost_m) continue;
        const std::optional<Stretch> stretch =
            Survey(glider.scene.level, Moved(ship.motion.position, way * (share * range_m)),
                   heading, length_m);
        if (!stretch || cost_m + stretch->cost_m >= chosen.cost_m) continue;
        chosen = *stretch;
        chosen.cost_m += cost_m;
      }
    }
    if (chosen.cost_m >= least_m) continue;

    const Runway runway = StretchBetween(chosen.start, chosen.end);
    const std::optional<GlidePlan> plan = PlanGlide(glider, runway, nullptr);
    if (!plan || chosen.cost_m + plan->cost_m >= least_m) continue;
    least_m = chosen.cost_m + plan->cost_m;
    best = runway;
  }
  return best;
}

std::optional<Runway> GroundAhead(const Glider& glider, float length_m, bool must_be_flat) {
  const Level& level = glider.scene.level;
  const Position& here = glider.ship.motion.position;
  const float height_m = HeightOverGround(glider.ship, level);
  if (height_m == kFar) return std::nullopt;
  const Vec3 heading = HeadingOf(glider.ship);
  const float aim_m = glider.AimOn(StretchBetween(here, Moved(here, heading * length_m)));
  const Position over =
      Moved(here, heading * (std::max(height_m + glider.zoom_m, 0.0F) / glider.FinalSlope(heading) +
                             kOpenGround.nose_down_s * glider.speed_mps - aim_m));
  if (const std::optional<Stretch> stretch = Survey(level, over, heading, length_m))
    return StretchBetween(stretch->start, stretch->end);
  if (must_be_flat) return std::nullopt;
  const Position start = GroundUnder(level, over).value_or(Moved(over, Vec3::UnitZ() * -height_m));
  return StretchBetween(start, Moved(start, heading * length_m));
}

Runway StretchBetween(const Position& start, const Position& end) {
  return {.start = start,
          .along = Between(start, end).normalized(),
          .length_m = LevelDistance(start, end),
          .half_width_m = kOpenGround.half_width_m,
          .circuit_side = -1};
}

std::shared_ptr<const Airfield> AsAirfield(const Runway& stretch) {
  return std::make_shared<const Airfield>(
      Airfield{.team = 0, .runways = {stretch}, .net = TaxiNet({}, {})});
}

}  // namespace sortie::pilot
