#pragma once

#include "server/viewer/cast.h"
#include "server/viewer/lines.h"

namespace sortie::server {

// What pilots are doing, and why. It writes only what has changed.
class ReasonLines {
 public:
  // An empty state is an unknown one.
  struct Doing {
    std::string_view state;
    std::string_view reason;
    std::string_view maneuver;
    std::string_view maneuver_reason;
  };

  struct Why {
    const v1::Explanation* explanation = nullptr;  // Null when it is not known.
    const Frame* frame = nullptr;                  // That it is in.
    bool has_detail = true;
    bool is_inferred = false;
  };

  // Flush follows these, on the same tick.
  void Write(const pilot::Ship& ship, const Doing& doing, const Cast& cast, Lines& lines);
  void Flush(Lines& lines);
  void Write(const pilot::Ship& ship, const Why& why, const Moment& moment, const Cast& cast,
             Lines& lines);

 private:
  struct Told {
    uint64_t number = 0;
    size_t doing_hash = 0;
    Json why;
  };

  Told& ToldOf(const pilot::Ship& ship, const Cast& cast);

  std::vector<Told> told_;  // By slot.
  // The number of each Doing that has been spelt out, by its hash.
  absl::flat_hash_map<size_t, int64_t> doings_;
  std::string rows_;
};

}  // namespace sortie::server
