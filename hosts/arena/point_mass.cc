#include "hosts/arena/point_mass.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace sortie::arena {
namespace {

constexpr int kSamplesPerPiece = 16;
constexpr int kTriesPerKnot = 1500;

// The line is cubic from knot to knot. There is one in each gate, and a free one between gates.
struct Knot {
  btVector3 point;
  btVector3 way;
  double arrives = 1;  // The lengths of its two handles, against the chords.
  double leaves = 1;
};

// By the fastest speeds that the thrust allows along the line, forwards and then backwards.
double TimeAlong(const PointMass& mass, const std::vector<Knot>& knots) {
  std::vector<double> steps_m;
  std::vector<double> bends;  // 1/m
  for (size_t i = 1; i < knots.size(); ++i) {
    const btVector3 chord = knots[i].point - knots[i - 1].point;
    const btVector3 out = knots[i - 1].way * (chord.length() * knots[i - 1].leaves);
    const btVector3 in = knots[i].way * (chord.length() * knots[i].arrives);
    for (int sample = 0; sample < kSamplesPerPiece; ++sample) {
      const double t = (sample + 0.5) / kSamplesPerPiece;
      const btVector3 slope =
          chord * (6 * t * (1 - t)) + out * ((1 - t) * (1 - 3 * t)) + in * (t * (3 * t - 2));
      const btVector3 curve = chord * (6 - 12 * t) + out * (6 * t - 4) + in * (6 * t - 2);
      const double rate = slope.length() + 1e-9;
      steps_m.push_back(rate / kSamplesPerPiece);
      bends.push_back(slope.cross(curve).length() / (rate * rate * rate) + 1e-9);
    }
  }
  std::vector<double> squares(steps_m.size() + 1, mass.top_mps * mass.top_mps);  // Of the speed.
  const auto reach = [&](size_t step, double from) {
    const double across = from * bends[step];
    const double along =
        std::sqrt(std::max(0.0, mass.accel_mps2 * mass.accel_mps2 - across * across));
    return std::min(from + 2 * along * steps_m[step], mass.accel_mps2 / bends[step]);
  };
  squares[0] = 0;
  for (size_t i = 0; i < steps_m.size(); ++i)
    squares[i + 1] = std::min(squares[i + 1], reach(i, squares[i]));
  double time_s = 0;
  for (size_t i = steps_m.size(); i-- > 0;) {
    squares[i] = std::min(squares[i], reach(i, squares[i + 1]));
    time_s += 2 * steps_m[i] / (std::sqrt(squares[i]) + std::sqrt(squares[i + 1]));
  }
  return time_s;
}

}  // namespace

// By random descent, with changes that get smaller.
double BestTime(const PointMass& mass, std::span<const btVector3> points, double radius_m,
                Dice& dice) {
  std::vector<Knot> knots = {{points[0], (points[1] - points[0]).normalized()}};
  for (size_t i = 1; i < points.size(); ++i) {
    const btVector3 in = (points[i] - points[i - 1]).normalized();
    const btVector3 out = i + 1 < points.size() ? (points[i + 1] - points[i]).normalized() : in;
    knots.push_back({(points[i - 1] + points[i]) / 2, in});
    knots.push_back({points[i], (in + out).normalized()});
  }
  double best_s = TimeAlong(mass, knots);
  const size_t tries = kTriesPerKnot * knots.size();
  for (size_t i = 0; i < tries; ++i) {
    const size_t at = dice.Below(knots.size());
    const Knot before = knots[at];
    Knot& knot = knots[at];
    const double size = 0.3 * std::pow(0.03, static_cast<double>(i) / static_cast<double>(tries));
    const btVector3 nudge = btVector3{dice.Normal(), dice.Normal(), dice.Normal()} * size;
    switch (dice.Below(3)) {
      case 0:
        knot.way = (knot.way + nudge).normalized();
        break;
      case 1:
        knot.arrives = std::clamp(knot.arrives + nudge.x(), 0.5, 2.0);
        knot.leaves = std::clamp(knot.leaves + nudge.y(), 0.5, 2.0);
        break;
      default:
        if (at > 0) knot.point += nudge * (4 * radius_m);
        if (const btVector3 off = knot.point - points[at / 2];
            at % 2 == 0 && off.length() > radius_m)
          knot.point = points[at / 2] + off.normalized() * radius_m;
    }
    const double time_s = TimeAlong(mass, knots);
    if (time_s < best_s) {
      best_s = time_s;
    } else {
      knot = before;
    }
  }
  return best_s;
}

}  // namespace sortie::arena
