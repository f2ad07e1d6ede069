// Puts times, places and ships into the terms of pilot_memory.proto, which hold in any world, and
// takes them out again.
#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "pilot/core/memory_types.h"
#include "pilot/core/ship.h"
#include "pilot_memory.pb.h"
#include "proto/ranges.h"

namespace sortie::pilot {

inline void Store(const Vec3& vector, saved::Vector& out) {
  out.set_x(vector.x());
  out.set_y(vector.y());
  out.set_z(vector.z());
}

// With no part beyond `most`.
inline Vec3 Restored(const saved::Vector& vector, double most) {
  const auto bound = static_cast<float>(most);
  return Vec3(vector.x(), vector.y(), vector.z()).cwiseMax(-bound).cwiseMin(bound);
}

// A table pairs each value of an enum with its saved one. The first row stands in for any other.
template <class Value, class Saved, size_t kRows>
Saved ToSaved(const std::pair<Value, Saved> (&table)[kRows], Value value) {
  const auto* row = std::ranges::find(table, value, &std::pair<Value, Saved>::first);
  return (row != std::end(table) ? row : table)->second;
}
template <class Value, class Saved, size_t kRows>
Value FromSaved(const std::pair<Value, Saved> (&table)[kRows], Saved saved) {
  const auto* row = std::ranges::find(table, saved, &std::pair<Value, Saved>::second);
  return (row != std::end(table) ? row : table)->first;
}

// Folds a pilot's discrete state into one number, by which a change is noticed: FNV-1a over words.
class Digest {
 public:
  template <class... Values>
  void Add(Values... values) {
    ((value_ = (value_ ^ static_cast<uint64_t>(values)) * 0x100000001B3U), ...);
  }
  void AddText(std::string_view text) {
    for (const char letter : text) Add(letter);
  }
  uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 0xCBF29CE484222325U;
};

struct SaveFrame {
  float Ago(double time_s) const { return static_cast<float>(now_s - time_s); }
  void StorePlace(const Position& place, saved::Vector& out) const {
    Store(Between(self.motion.position, place), out);
  }
  // Null for a ship that has gone.
  const Ship* Other(ShipHandle handle) const { return Find(ships, handle); }

  const Ship& self;
  const Ships& ships;
  double now_s;
};

// Every number in a memory is finite, but may be anything else. Whoever reads one bounds it.
struct RestoreFrame {
  // For a wait, which does not count the time since the memory was saved.
  double Resumed(float ago_s) const { return now_s - std::clamp(ago_s, 0.0F, kLongestAgoS); }
  // For something that happened, or that is due within `ahead_s`.
  double Happened(float ago_s, float ahead_s = 0) const {
    return now_s - age_s - std::clamp(ago_s, -ahead_s, kLongestAgoS);
  }
  Position Place(const saved::Vector& offset) const {
    return Moved(saved_at, Restored(offset, 2 * kMaxPositionM))
        .cwiseMax(-kMaxPositionM)
        .cwiseMin(kMaxPositionM);
  }

  static constexpr float kLongestAgoS = 1e6F;

  const Ship& self;
  double now_s;
  float age_s;        // Of the memory, or 0 if that is not known.
  Position saved_at;  // Where the ship was then,
  float doubt_m;      // and by how much that may be out.
  // Null for an id that no ship has.
  absl::FunctionRef<const Ship*(ShipId)> find;
  // The ship that stands for a piece, or null.
  absl::FunctionRef<const Ship*(const std::string&)> find_piece;
  // A copy that lasts as long as the world.
  absl::FunctionRef<const char*(const std::string&)> intern;
  Conference& conference;
};

}  // namespace sortie::pilot
