#include "pilot/families/wing/routes/chart.h"

namespace sortie::pilot::wing {
namespace {

struct ChartTuning {
  // It reaches past both ends by this share of their distance, and at least this many turn radii.
  // Less misses a way round; more makes it coarse.
  float border_share = 0.3F;
  float border_radii = 8;
  // A cell is at most a turn radius, or this many margins. Larger misses valleys that can be flown;
  // smaller sees less far.
  float cell_margins = 4;
  // A goal that is off the chart leaves this share of it behind the start, and a new chart is drawn
  // once it has crossed the second. Less of the first cannot go back out of a valley; more of the
  // second meets mountains with no time to climb.
  float behind_share = 0.15F;
  float used_share = 0.5F;
  // A metre of height is worth this much distance. More goes a long way round a low ridge; less
  // climbs out of every valley.
  float climb_cost = 5;
  // The gradient is that of this share of the tightest turn, and at least this. Less makes every
  // climb look endless.
  float turn = 0.5F;
  float least_gradient = 0.01F;
  // It is drawn again once the aircraft has been learnt to climb this many times as well. Nearer to
  // 1 draws it over and over.
  float better_gradient = 1.5F;
  // It heads for the place this many cells on. Fewer zigzag; more point through a bend's wall.
  int cells_ahead = 2;
  // The work of comparing a cell with its neighbours, in rays.
  int settling_work = 1;
};
constexpr ChartTuning kChart;

// A knight's moves too, so that no direction is much longer than it should be.
constexpr std::array<std::pair<int, int>, 8> kChartMoves = {
    {{1, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 1}, {-1, 2}, {-1, 1}, {-2, 1}}};

float GradientFor(const Errand& errand, const Arcs& arcs) {
  return std::max(arcs.Gradient(std::max(errand.start.z(), errand.goal.z()), kChart.turn),
                  kChart.least_gradient);
}

}  // namespace

Chart::Chart(const Errand& errand, const Arcs& arcs)
    : errand_(errand),
      gradient_(GradientFor(errand, arcs)),
      ceiling_m_(std::min(errand.roof_m, std::max(arcs.Ceiling(), errand.start.z()))),
      ahead_(UnitOr(Flat(errand.goal - errand.start), Vec3::UnitX())) {
  const float radius_m = arcs.RadiusAt(errand.start.z());
  const float distance_m = Flat(errand.goal - errand.start).norm();
  const float border_m = std::max(kChart.border_share * distance_m, kChart.border_radii * radius_m);
  cell_m_ = std::min((distance_m + 2 * border_m) / kSide,
                     std::max(radius_m, kChart.cell_margins * errand.margin.beside_m));
  const float side_m = cell_m_ * (kSide - 1);
  const float behind_m = std::max((side_m - distance_m) / 2, kChart.behind_share * side_m);
  holds_goal_ = behind_m + distance_m < side_m - cell_m_;
  corner_ = Flat(errand.start) - ahead_ * behind_m + RightOf(ahead_) * (side_m / 2);
}

float Chart::ClimbCost(float from_m, float to_m) {
  return kChart.climb_cost * std::max(to_m - from_m, 0.0F);
}

Vec3 Chart::PlaceOf(int cell) const {
  const int row = cell / kSide;
  const Vec3 left(-ahead_.y(), ahead_.x(), 0);
  return corner_ +
         (ahead_ * static_cast<float>(cell % kSide) + left * static_cast<float>(row)) * cell_m_;
}

Eigen::Vector2f Chart::GridOf(const Vec3& at) const {
  const Vec3 out = (at - corner_) / cell_m_;
  return {out.dot(ahead_), ahead_.cross(out).z()};
}

bool Chart::LeavesAt(const Vec3& at) const { return !holds_goal_ && GridOf(at).x() > kSide - 3; }

bool Chart::Serves(const Vec3& at) const {
  const Eigen::Vector2f grid = GridOf(at);
  return grid.minCoeff() > 1 && grid.maxCoeff() < kSide - 2 &&
         (holds_goal_ || grid.x() < kChart.used_share * kSide);
}

bool Chart::Suits(const Arcs& arcs) const {
  return GradientFor(errand_, arcs) < kChart.better_gradient * gradient_;
}

void Chart::Seed(Corridor& corridor) {
  cells_.resize(size_t{kSide} * kSide);
  if (!holds_goal_) {
    for (int row = 0; row < kSide; ++row) Offer(corridor, row * kSide + kSide - 1, kNoCell);
    return;
  }
  const Eigen::Vector2i first = GridOf(errand_.goal).cast<int>();
  for (const int step : {0, 1, kSide, kSide + 1})
    Offer(corridor, first.y() * kSide + first.x() + step, kNoCell);
}

void Chart::Offer(Corridor& corridor, int cell, int next) {
  Cell& here = cells_[cell];
  if (here.is_settled) return;
  const Vec3 place = PlaceOf(cell);
  if (!std::exchange(here.is_sounded, true))
    here.floor_m = corridor.Ground(place, errand_.roof_m) + errand_.margin.below_m;
  if (here.floor_m >= ceiling_m_) return;
  const float goal_m = errand_.goal.z();
  const Cell on = next != kNoCell ? cells_[next] : Cell{.needs_m = goal_m, .peak_m = goal_m};
  const float step_m = Flat((next != kNoCell ? PlaceOf(next) : errand_.goal) - place).norm();
  // From over high ground, the way down may be longer than the way there.
  const float length_m =
      std::max(on.length_m, (here.floor_m - goal_m - errand_.radius_m) / Errand::kDescent) + step_m;
  const float needs_m = std::max(here.floor_m, on.needs_m - gradient_ * step_m);
  const float peak_m = std::max(here.floor_m, on.peak_m);
  // Height that it cannot have gained on the way here has to be circled for.
  const float circling_m =
      (needs_m - errand_.start.z()) / gradient_ - Flat(place - errand_.start).norm();
  const float cost_m = length_m + std::max(circling_m, 0.0F) +
                       ClimbCost(std::max(errand_.start.z(), goal_m), peak_m);
  if (cost_m >= here.cost_m) return;
  here = {here.floor_m, cost_m, length_m, needs_m, peak_m, static_cast<int16_t>(next), true};
  open_.emplace(cost_m, cell);
}

void Chart::Settle(Corridor& corridor, int cell) {
  Cell& here = cells_[cell];
  // A crest or a wall between two cells counts as the ground of this one.
  if (here.next != kNoCell && !std::exchange(here.is_linked, true)) {
    const float height_m =
        std::max(here.floor_m, cells_[here.next].floor_m) - errand_.margin.below_m / 2;
    const Vec3 from =
        AtHeight(PlaceOf(cell), std::max(height_m, std::min(errand_.start.z(), errand_.goal.z())));
    const Vec3 span = Flat(PlaceOf(here.next) - from);
    if (const float share = corridor.FreeShare(from, from + span); share < 1) {
      const Vec3 hit = from + span * share + span.normalized() / 2;
      here.floor_m = std::max(corridor.Ground(hit, errand_.roof_m),
                              corridor.Ground((hit + from + span) / 2, errand_.roof_m)) +
                     errand_.margin.below_m;
      here.floor_m = std::max(here.floor_m, from.z() + errand_.margin.below_m);
      here.cost_m = kFar;
      Offer(corridor, cell, here.next);
      here.is_linked = true;
      return;
    }
  }
  here.is_settled = true;
  corridor.Spend(kChart.settling_work);
  for (const auto& [columns, rows] : kChartMoves) {
    for (const int way : {1, -1}) {
      const int column = cell % kSide + way * columns;
      const int row = cell / kSide + way * rows;
      if (std::min(column, row) >= 0 && std::max(column, row) < kSide)
        Offer(corridor, row * kSide + column, cell);
    }
  }
}

bool Chart::Draw(Corridor& corridor, int work) {
  if (cells_.empty()) Seed(corridor);
  while (!open_.empty() && corridor.work() < work) {
    const auto [cost_m, cell] = open_.top();
    open_.pop();
    if (!cells_[cell].is_settled && cost_m == cells_[cell].cost_m) Settle(corridor, cell);
  }
  return open_.empty();
}

Chart::Advice Chart::From(const ArcEnd& end, float peak_m, float turn_radius_m) const {
  // Beyond its edge, the nearest cells will do.
  const Eigen::Vector2f grid = GridOf(end.at).cwiseMax(0).cwiseMin(kSide - 2);
  Advice best;
  for (const int step : {0, 1, kSide, kSide + 1}) {
    const int cell = static_cast<int>(grid.y()) * kSide + static_cast<int>(grid.x()) + step;
    const Cell& near = cells_[cell];
    if (!near.is_settled) continue;
    int on = cell;
    for (int i = 0; i < kChart.cells_ahead && on != kNoCell; ++i) on = cells_[on].next;
    const Vec3 towards = on != kNoCell ? PlaceOf(on) : errand_.goal;
    const Vec3 line = Flat(towards - end.at);
    const float length_m = line.norm() + near.length_m - Flat(towards - PlaceOf(cell)).norm();
    const float off = std::abs(LeftTurn(end.heading, Atan2(line.y(), line.x())));
    const float cost_m = std::max(length_m + turn_radius_m * (off - std::sin(off)),
                                  near.length_m + (near.needs_m - end.at.z()) / gradient_) +
                         ClimbCost(peak_m, near.peak_m);
    if (cost_m < best.cost_m) best = {cost_m, towards, near.peak_m};
  }
  return best;
}

}  // namespace sortie::pilot::wing
