#pragma once

#include <array>
#include <map>

#include "pilot/space/box_tree.h"
#include "pilot/space/zone.h"

namespace sortie::pilot {

// A world's zones, indexed by kind and by place.
class Zones {
 public:
  // Using a name again replaces it.
  void Place(Zone zone);
  // Returns false for an unknown name.
  bool Remove(const std::string& name);
  // Null for an unknown name.
  const Zone* Find(const std::string& name) const;
  template <class Visit>
  void VisitAll(Visit visit) const {
    for (const auto& [name, entry] : by_name_) visit(entry.zone);
  }
  size_t count(v1::Zone::Kind kind) const { return counts_[kind]; }
  size_t size() const { return by_name_.size(); }
  bool empty() const { return by_name_.empty(); }

  // Call between edits and the questions below.
  void Commit();

  // The keep-in or keep-out zone that a team may not be at that point for. Of several, the one that
  // was placed first.
  const Zone* Forbids(uint32_t team, const Position& point) const;
  // Whether a keep-in or keep-out zone names that team.
  bool HasFenceFor(uint32_t team) const { return fences_.contains(team); }
  bool AnyHolds(v1::Zone::Kind kind, const Position& point) const;
  // Of all the spheres of gravity together.
  Vec3 PullAt(const Position& point) const;
  // The nearest that is for that team, or null.
  const Zone* RallyPoint(uint32_t team, const Position& near) const;
  // Those that the move may cross. The visitor returns whether to go on.
  void VisitAlong(v1::Zone::Kind kind, const Position& from, const Vec3& move,
                  absl::FunctionRef<bool(const Zone&)> visit) const;

 private:
  struct Entry {
    Zone zone;
    uint64_t serial;
    uint32_t item = 0;  // In its kind's tree.
  };
  struct Kind {
    std::vector<const Entry*> entries;
    BoxTree tree;
    size_t moves = 0;  // Since the tree was built.
    bool stale = false;
  };

  void Drop(v1::Zone::Kind kind);
  void Rebuild(v1::Zone::Kind kind);

  std::map<std::string, Entry> by_name_;
  std::array<Kind, v1::Zone::Kind_ARRAYSIZE> kinds_;
  std::map<uint32_t, int> fences_;                         // How many name each team.
  std::map<uint32_t, std::vector<const Entry*>> keep_in_;  // By team.
  std::array<size_t, v1::Zone::Kind_ARRAYSIZE> counts_{};
  uint64_t placed_ = 0;
};

}  // namespace sortie::pilot
