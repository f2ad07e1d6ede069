#include "pilot/space/coarse_search.h"

#include <utility>

#include "pilot/space/splitting_plane.h"

namespace sortie::pilot {
namespace {

struct CoarseSearchTuning {
  // Weighted A*: above 1, fewer cells are tried and the path is a little longer.
  double heuristic_weight = 1.2;
  // The room that an opening should have, as a share of the path's length. Less takes more planes
  // to get round a planet; more swings wider.
  double wanted_room_share = 0.125;
  // In a round that seeks room, an opening costs this share of the path's length for each time that
  // its room falls short, up to the most. Less, and the round is like the other.
  double room_toll_share = 0.1;
  double most_room_toll_share = 0.6;
  // The detour, in hull radii, that is worth flying to avoid a narrow opening.
  double narrow_toll_radii = 40;
  // A portal is first surveyed for detours of this share of the path's length, and then of this
  // many times the last. Less repeats work; more spends it on portals that are no use.
  double first_detour_share = 0.5;
  double detour_ratio = 8;
  // A leg needs this many hull radii of room, or this share of what its openings have. More splits
  // cells at every corner; less shaves them.
  float leg_room_radii = 1.2F;
  float leg_room_share = 0.93F;
  // With a roomy path in hand, the shortest is sought for as long again, and this much more.
  Work settle_work = 1000;
};
constexpr CoarseSearchTuning kCoarseSearch;

// More than any way round.
constexpr double kLastResortM = 1e10;

}  // namespace

CoarseSearch::CoarseSearch(const LevelView& level, const RouteRequest& request,
                           const Position& start, const std::optional<Position>& end, Work& work)
    : level_(level),
      hull_radius_m_(request.hull_radius_m),
      goal_(InSheet(request.goal)),
      rim_radii_m_{request.goal_radius_m - request.hull_radius_m, request.goal_radius_m,
                   request.goal_radius_m / CellGraph::kRimFaceShare},
      graph_(level.slice(), start),
      start_{{InSheet(start), hull_radius_m_, 0}, CellGraph::kFirstCell},
      end_{{InSheet(end.value_or(goal_)), hull_radius_m_, 1}, CellGraph::kFirstCell},
      advance_{start_},
      scale_m_((goal_ - start).norm() + hull_radius_m_) {
  if (!end) AddNextRim({&start_.cell, 1}, work);
}

void CoarseSearch::AddNextRim(std::span<const Index> cells, Work& work) {
  const double radius_m = rim_radii_m_[rims_++];
  if (radius_m > 0) graph_.AddRim(cells, goal_, radius_m, work);
  end_.cell = CellGraph::kWithinRim;
}

Position CoarseSearch::InSheet(Position point) const {
  if (const auto& slice = level_.slice()) point[slice->axis] = slice->at_m;
  return point;
}

size_t CoarseSearch::bytes() const {
  return sizeof(*this) + graph_.bytes() + arrivals_.capacity() * sizeof(arrivals_[0]) +
         advance_.capacity() * sizeof(Waypoint) + candidates_.capacity() * sizeof(Candidate) +
         (survey_ ? survey_->bytes() : 0) + TableBytes<decltype(clear_legs_)>(clear_legs_.size());
}

CoarsePath CoarseSearch::path() const {
  CoarsePath path{tightener_->points(), goal_};
  if (end_.cell != CellGraph::kWithinRim) path.points.push_back(goal_);
  return path;
}

void CoarseSearch::Step(Work& work) {
  const Work before = work++;
  switch (stage_) {
    case Stage::kBeginRound:
      BeginRound(work);
      break;
    case Stage::kFindPath:
      survey_ ? Survey(work) : TakeCandidate(work);
      break;
    case Stage::kTraceLegs:
      TraceLegs(work);
      break;
    case Stage::kTighten:
      if (!tightener_->Step(work)) status_ = kept_is_tight_ ? Status::kFoundTight : Status::kFound;
      break;
  }
  spent_ += work - before;
  if (!kept_.empty() && !tightener_ && spent_ > settle_at_) BeginTightening();
}

void CoarseSearch::BeginRound(Work& work) {
  stage_ = Stage::kFindPath;
  seeks_room_ = !seeks_room_ && kept_.empty();
  arrivals_.assign(graph_.cell_count(), std::nullopt);
  candidates_.clear();
  work += static_cast<Work>(arrivals_.size() / 100);
  Arrive(origin().cell, {origin().opening, 0, origin().cell}, work);
}

double CoarseSearch::Toll(float room_m) const {
  if (!PortalSurvey::Fits(room_m, hull_radius_m_)) return kLastResortM;
  const double narrow_m = PortalSurvey::IsWide(room_m, hull_radius_m_)
                              ? 0
                              : kCoarseSearch.narrow_toll_radii * hull_radius_m_;
  if (!seeks_room_) return narrow_m;
  const double shortfall = kCoarseSearch.wanted_room_share * scale_m_ / room_m - 1;
  return narrow_m + scale_m_ * std::clamp(kCoarseSearch.room_toll_share * shortfall, 0.0,
                                          kCoarseSearch.most_room_toll_share);
}

void CoarseSearch::Offer(Index portal, Index from, Work& work) {
  const CellGraph::Portal& way = graph_.portal(portal);
  if (arrivals_[way.Beyond(from)]) return;
  const Position& here = arrivals_[from]->opening.position;
  const Position& target = end_.opening.position;
  const Position point =
      way.opening ? way.opening->position : BestCrossing(way.polygon, way.plane, here, target);
  const double cost = arrivals_[from]->cost + (point - here).norm() +
                      (way.opening ? Toll(way.opening->room_m) : way.detour_m);
  candidates_.push_back(
      {cost + kCoarseSearch.heuristic_weight * (target - point).norm(), cost, portal, from});
  std::push_heap(candidates_.begin(), candidates_.end());
  if (!way.opening) ++work;
}

void CoarseSearch::Arrive(Index cell, const Arrival& arrival, Work& work) {
  arrivals_[cell] = arrival;
  if (cell != end_.cell) {
    for (const Index portal : graph_.PortalsOf(cell)) Offer(portal, cell, work);
    return;
  }
  waypoints_.clear();
  if (cell != CellGraph::kWithinRim) waypoints_.push_back(end_);
  for (; cell != origin().cell; cell = arrivals_[cell]->before)
    waypoints_.push_back({arrivals_[cell]->opening, cell});
  waypoints_.push_back(origin());
  std::ranges::reverse(waypoints_);
  BeginLegs(work);
}

void CoarseSearch::TakeCandidate(Work& work) {
  if (candidates_.empty()) return RunOut(work);
  std::pop_heap(candidates_.begin(), candidates_.end());
  const Candidate candidate = candidates_.back();
  candidates_.pop_back();
  const CellGraph::Portal& portal = graph_.portal(candidate.portal);
  const Index cell = portal.Beyond(candidate.from);
  if (arrivals_[cell]) return;
  if (portal.opening) return Arrive(cell, {*portal.opening, candidate.cost, candidate.from}, work);

  surveyed_ = candidate;
  const double wanted_room_m =
      cell == CellGraph::kWithinRim ? 0 : kCoarseSearch.wanted_room_share * scale_m_;
  survey_.emplace(
      level_, portal,
      PortalSurvey::Query{arrivals_[candidate.from]->opening.position, end_.opening.position,
                          hull_radius_m_, static_cast<float>(wanted_room_m),
                          std::max(kCoarseSearch.first_detour_share * scale_m_,
                                   kCoarseSearch.detour_ratio * portal.detour_m)});
}

void CoarseSearch::Survey(Work& work) {
  const PortalSurvey::Status status = survey_->Step(work);
  if (status == PortalSurvey::Status::kSearching) return;
  CellGraph::Portal& portal = graph_.portal(surveyed_.portal);
  if (status == PortalSurvey::Status::kClosed) {
    graph_.Close(surveyed_.portal);
  } else {
    if (status == PortalSurvey::Status::kOpen) {
      portal.opening = {InSheet(survey_->opening()), survey_->room_m(), openings_++};
    } else {
      portal.detour_m = survey_->query().detour_m;
    }
    Offer(surveyed_.portal, surveyed_.from, work);
  }
  survey_.reset();
}

// There is no way to the end. With walls near the goal, there may still be one to its rim.
void CoarseSearch::RunOut(Work& work) {
  if (!kept_.empty()) return BeginTightening();
  const auto rim_m = static_cast<float>(rim_radii_m_[1]);
  // With no wall within its radius, all of that is on the end's side.
  if (rims_ == rim_radii_m_.size() ||
      (rims_ == 0 && level_.Nearest(goal_, rim_m).distance_m >= rim_m)) {
    status_ = Status::kUnreachable;
    return;
  }
  std::vector<Index> reached;
  for (Index cell = CellGraph::kFirstCell; cell < arrivals_.size(); ++cell) {
    if (arrivals_[cell]) reached.push_back(cell);
  }
  AddNextRim(reached, work);
  stage_ = Stage::kBeginRound;
}

void CoarseSearch::SplitCell(Index cell, const Plane& plane, Work& work) {
  const Index behind = graph_.Split(cell, plane, work);
  for (Waypoint* end : {&start_, &end_, &advance_.back()}) {
    if (end->cell == cell && plane.Height(end->opening.position) < 0) end->cell = behind;
  }
  stage_ = Stage::kBeginRound;
}

// Returns whether a ray passes along it. Rays find most of what is in the way, for far less than a
// trace.
bool CoarseSearch::CastLeg(size_t leg, Work& work) {
  const Opening& from = waypoints_[leg].opening;
  const Opening& to = waypoints_[leg + 1].opening;
  if (clear_legs_.contains({from.number, to.number})) return true;
  const auto plane = PlaneOnRay(level_, from.position, to.position, hull_radius_m_, work);
  if (plane) SplitCell(waypoints_[leg].cell, *plane, work);
  return !plane;
}

void CoarseSearch::BeginLegs(Work& work) {
  stage_ = Stage::kTraceLegs;
  leg_ = 0;
  if (seeks_room_) return;
  scale_m_ = hull_radius_m_;
  for (size_t i = 0; i + 1 < waypoints_.size(); ++i) {
    scale_m_ += (waypoints_[i + 1].opening.position - waypoints_[i].opening.position).norm();
    CastLeg(i, work);
  }
}

void CoarseSearch::PassLeg() {
  ++leg_;
  if (seeks_room_) advance_.push_back(waypoints_[leg_]);
}

void CoarseSearch::TraceLegs(Work& work) {
  if (leg_ + 1 >= waypoints_.size()) return KeepPath(work);
  const Opening& from = waypoints_[leg_].opening;
  const Opening& to = waypoints_[leg_ + 1].opening;
  if (!trace_) {
    if (clear_legs_.contains({from.number, to.number})) return PassLeg();
    if (seeks_room_ && !CastLeg(leg_, work)) return;
    float radius_m = kCoarseSearch.leg_room_radii * hull_radius_m_;
    for (const Opening* end : {&from, &to}) {
      if (end->number > end_.opening.number)
        radius_m = std::min(radius_m, kCoarseSearch.leg_room_share * end->room_m);
    }
    trace_.emplace(LegTrace::End{from.position, from.room_m}, LegTrace::End{to.position, to.room_m},
                   radius_m);
  }
  const LegTrace::Status status = trace_->Step(level_, work);
  if (status == LegTrace::Status::kTracing) return;
  if (status == LegTrace::Status::kClear) {
    clear_legs_.emplace(from.number, to.number);
    PassLeg();
  } else {
    const Plane plane = PlaneAtTouch(level_, from.position, to.position, trace_->centre(),
                                     trace_->radius_m(), work);
    SplitCell(waypoints_[leg_].cell, plane, work);
  }
  trace_.reset();
}

void CoarseSearch::KeepPath(Work& work) {
  ++work;
  std::vector<Position> points;
  bool is_tight = false;
  for (const auto& [opening, cell] : seeks_room_ ? advance_ : waypoints_) {
    points.push_back(opening.position);
    is_tight = is_tight || (opening.number > end_.opening.number &&
                            !PortalSurvey::Fits(opening.room_m, hull_radius_m_));
  }
  if (kept_.empty() ||
      std::pair(is_tight, LengthOf(points)) < std::pair(kept_is_tight_, LengthOf(kept_))) {
    kept_ = std::move(points);
    kept_is_tight_ = is_tight;
  }
  if (!seeks_room_) return BeginTightening();
  settle_at_ = 2 * spent_ + kCoarseSearch.settle_work;
  stage_ = Stage::kBeginRound;
}

void CoarseSearch::BeginTightening() {
  if (rims_ == rim_radii_m_.size() && !kept_is_tight_) status_ = Status::kUndecided;
  stage_ = Stage::kTighten;
  tightener_.emplace(level_, hull_radius_m_, kept_);
}

}  // namespace sortie::pilot
