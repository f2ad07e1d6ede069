#include "pilot/space/zones.h"

namespace sortie::pilot {
namespace {

Bounds BoxAround(const Zone& zone) {
  const Vec3 half_m = zone.shape == v1::Zone::kBoxSize
                          ? Vec3(zone.orientation.toRotationMatrix().cwiseAbs() * zone.half_size_m)
                          : Vec3(Vec3::Constant(zone.half_size_m.x()));
  const Vec3 reach_m = half_m + Vec3::Constant(1e-4F * half_m.maxCoeff());
  return Bounds(Moved(zone.position, -reach_m), Moved(zone.position, reach_m));
}

}  // namespace

void Zones::Place(Zone zone) {
  const auto old = by_name_.find(zone.name);
  if (old != by_name_.end() && old->second.zone.kind == zone.kind &&
      old->second.zone.team == zone.team) {
    // One that only moves costs a new tree once in as many moves as the tree has zones.
    Kind& kind = kinds_[zone.kind];
    if (++kind.moves > kind.entries.size()) Drop(zone.kind);
    if (!kind.stale) kind.tree.Grow(old->second.item, BoxAround(zone));
    old->second.zone = std::move(zone);
    old->second.serial = ++placed_;
    return;
  }
  Remove(zone.name);
  Drop(zone.kind);
  ++counts_[zone.kind];
  if (zone.is_fence()) ++fences_[zone.team];
  const std::string name = zone.name;
  by_name_.emplace(name, Entry{std::move(zone), ++placed_});
}

bool Zones::Remove(const std::string& name) {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return false;
  const Zone& zone = found->second.zone;
  Drop(zone.kind);
  --counts_[zone.kind];
  if (zone.is_fence() && --fences_[zone.team] == 0) fences_.erase(zone.team);
  by_name_.erase(found);
  return true;
}

const Zone* Zones::Find(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? &found->second.zone : nullptr;
}

void Zones::Drop(v1::Zone::Kind kind) {
  kinds_[kind] = {.stale = true};
  if (kind == v1::Zone::KIND_KEEP_IN) keep_in_.clear();
}

void Zones::Commit() {
  for (size_t kind = 0; kind < kinds_.size(); ++kind) {
    if (std::exchange(kinds_[kind].stale, false)) Rebuild(static_cast<v1::Zone::Kind>(kind));
  }
}

void Zones::Rebuild(v1::Zone::Kind kind) {
  std::vector<Bounds> boxes;
  for (auto& [name, entry] : by_name_) {
    if (entry.zone.kind != kind) continue;
    entry.item = static_cast<uint32_t>(boxes.size());
    boxes.push_back(BoxAround(entry.zone));
    kinds_[kind].entries.push_back(&entry);
    if (kind == v1::Zone::KIND_KEEP_IN) keep_in_[entry.zone.team].push_back(&entry);
  }
  kinds_[kind].tree.Rebuild(boxes);
}

const Zone* Zones::Forbids(uint32_t team, const Position& point) const {
  if (fences_.empty()) return nullptr;
  const Entry* first = nullptr;
  const auto consider = [&](const Entry* entry) {
    if ((first == nullptr || entry->serial < first->serial) && entry->zone.Forbids(team, point))
      first = entry;
  };
  for (const uint32_t named : {0U, team}) {
    if (const auto found = keep_in_.find(named); found != keep_in_.end())
      std::ranges::for_each(found->second, consider);
  }
  const Kind& keep_out = kinds_[v1::Zone::KIND_KEEP_OUT];
  keep_out.tree.VisitNear(point, 0, [&](uint32_t item) {
    consider(keep_out.entries[item]);
    return 0.0;
  });
  return first != nullptr ? &first->zone : nullptr;
}

bool Zones::AnyHolds(v1::Zone::Kind kind, const Position& point) const {
  bool holds = false;
  kinds_[kind].tree.VisitNear(point, 0, [&](uint32_t item) {
    holds = kinds_[kind].entries[item]->zone.Holds(point);
    return holds ? BoxTree::kStop : 0.0;
  });
  return holds;
}

Vec3 Zones::PullAt(const Position& point) const {
  Position pull = Position::Zero();
  for (const Entry* entry : kinds_[v1::Zone::KIND_GRAVITY].entries) {
    const Position radii = (entry->zone.position - point) / entry->zone.half_size_m.x();
    const double out = std::max(radii.norm(), 1.0);
    pull += radii * (entry->zone.gravity_mps2 / (out * out * out));
  }
  return pull.cast<float>();
}

const Zone* Zones::RallyPoint(uint32_t team, const Position& near) const {
  const Kind& points = kinds_[v1::Zone::KIND_RALLY_POINT];
  const Zone* nearest = nullptr;
  double nearest_m = kFar;
  points.tree.VisitNear(near, nearest_m, [&](uint32_t item) {
    const Zone& zone = points.entries[item]->zone;
    const double distance_m = (zone.position - near).norm();
    if ((zone.team == 0 || zone.team == team) && distance_m < nearest_m) {
      nearest = &zone;
      nearest_m = distance_m;
    }
    return nearest_m;
  });
  return nearest;
}

void Zones::VisitAlong(v1::Zone::Kind kind, const Position& from, const Vec3& move,
                       absl::FunctionRef<bool(const Zone&)> visit) const {
  kinds_[kind].tree.VisitAlong(from, Moved(from, move), 0, [&](uint32_t item) {
    return visit(kinds_[kind].entries[item]->zone);
  });
}

}  // namespace sortie::pilot
