#pragma once

#include <vector>

#include "pilot/core/math.h"

namespace sortie::pilot {

// A line on the ground for an aircraft to follow. Places on it are metres from its start.
class TaxiPath {
 public:
  void Clear();
  // Where the line would double back, it swings round a loop of `turn_m` instead.
  void Add(const Position& point, float turn_m);
  // With no loop.
  void Append(const Position& point);

  bool empty() const { return points_.size() < 2; }
  float length_m() const { return empty() ? 0 : at_m_.back(); }
  const std::vector<Position>& points() const { return points_; }
  float PlaceOf(size_t point) const { return at_m_[point]; }

  // Beyond the end it goes straight on.
  Position At(float place_m) const;
  Vec3 HeadingAt(float place_m) const;
  // The place between the two that is nearest to a point.
  float Nearest(const Position& point, float from_m, float to_m) const;

 private:
  size_t LegAt(float place_m) const;

  std::vector<Position> points_;
  std::vector<float> at_m_;
};

}  // namespace sortie::pilot
