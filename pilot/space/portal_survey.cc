#include "pilot/space/portal_survey.h"

namespace sortie::pilot {
namespace {

struct PortalSurveyTuning {
  // The room, in hull radii, of an opening that is taken gladly, and of one that is taken at all.
  // More of either refuses gaps that a ship can fly; less sends it where it sticks.
  float wide_radii = 1.45F;
  float narrow_radii = 1.15F;
  // More room is probed for at sizes this many times apart, down to so many hull radii. Closer
  // sizes take more probes.
  float roomy_ratio = 4;
  float least_roomy_radii = 2.2F;
  // A search for a wide opening stops to probe after so many steps. Fewer probe flat walls in vain.
  int probe_after_steps = 20;
  // Probes lie in so many directions, at these multiples of the room. Fewer miss a way round.
  int probe_directions = 8;
  std::array<double, 3> probe_ratios = {1.2, 3.3, 6};
  // Room is worth a detour of this many times itself. Less, and paths creep over the facets of a
  // planet; more passes by a good door.
  double roomy_detour_ratio = 6;
};
constexpr PortalSurveyTuning kPortalSurvey;

}  // namespace

bool PortalSurvey::Fits(float room_m, float hull_radius_m) {
  return room_m >= kPortalSurvey.narrow_radii * hull_radius_m;
}

bool PortalSurvey::IsWide(float room_m, float hull_radius_m) {
  return room_m >= kPortalSurvey.wide_radii * hull_radius_m;
}

PortalSurvey::PortalSurvey(const LevelView& level, const CellGraph::Portal& portal,
                           const Query& query)
    : level_(level),
      polygon_(portal.polygon),
      plane_(portal.plane),
      query_(query),
      crossing_(BestCrossing(polygon_, plane_, query.from, query.to)) {
  Begin(Stage::kWide, kPortalSurvey.wide_radii * query.hull_radius_m,
        LengthVia(query.from, crossing_, query.to) + query.detour_m);
}

PortalSurvey::Status PortalSurvey::Begin(Stage stage, float room_m, double longest_m) {
  stage_ = stage;
  search_.emplace(level_, polygon_,
                  OpeningSearch::Query{plane_, query_.from, query_.to, room_m, longest_m});
  return Status::kSearching;
}

// Tries points round one, the shortest way first. It proves nothing, but on a curved surface it is
// far cheaper than cutting away every facet.
bool PortalSurvey::Probe(const Position& centre, float room_m, Work& work) {
  const double longest_m =
      LengthVia(query_.from, centre, query_.to) + kPortalSurvey.roomy_detour_ratio * room_m;
  std::vector<std::pair<double, Position>> probes = {{0, centre}};
  const Position across = plane_.normal.unitOrthogonal();
  const Position up = plane_.normal.cross(across);
  for (int i = 0; i < kPortalSurvey.probe_directions; ++i) {
    const double angle = 2 * std::numbers::pi * i / kPortalSurvey.probe_directions;
    const Position direction = across * std::cos(angle) + up * std::sin(angle);
    for (const double ratio : kPortalSurvey.probe_ratios) {
      const Position aim = centre + direction * (ratio * room_m);
      const Position point = BestCrossing(polygon_, plane_, aim, aim);
      const double length_m = LengthVia(query_.from, point, query_.to);
      const auto is_near = [&](const auto& probe) {
        return Distance(probe.second, point) < room_m / 2;
      };
      if (length_m <= longest_m && std::ranges::none_of(probes, is_near))
        probes.emplace_back(length_m, point);
    }
  }
  work += kPortalSurvey.probe_directions;
  std::ranges::stable_sort(probes, {}, &std::pair<double, Position>::first);
  for (const auto& [length_m, point] : probes) {
    work += 2;
    if (level_.Nearest(point, room_m).distance_m < room_m || level_.GroundHeight(point) > point.z())
      continue;
    opening_ = point;
    room_m_ = room_m;
    return true;
  }
  return false;
}

bool PortalSurvey::ProbeRound(const Position& centre, Work& work) {
  const float least_m = kPortalSurvey.least_roomy_radii * query_.hull_radius_m;
  for (float room_m = query_.wanted_room_m; room_m > least_m; room_m /= kPortalSurvey.roomy_ratio) {
    if (Probe(centre, room_m, work)) return true;
  }
  return Probe(centre, least_m, work);
}

PortalSurvey::Status PortalSurvey::Step(Work& work) {
  using Found = OpeningSearch::Status;
  ++work;
  if (++steps_ == kPortalSurvey.probe_after_steps && stage_ == Stage::kWide &&
      ProbeRound(crossing_, work))
    return Status::kOpen;
  const Found found = search_->Step(work);
  if (found == Found::kSearching) return Status::kSearching;
  if (found == Found::kTooFar) return Status::kTooFar;
  if (found == Found::kClosed) {
    if (stage_ == Stage::kWide)
      return Begin(Stage::kAny, query_.hull_radius_m / OpeningSearch::kClosedRatio, kFar);
    return stage_ == Stage::kAny ? Status::kClosed : Status::kOpen;
  }
  opening_ = search_->opening();
  room_m_ = search_->query().room_m;
  if (stage_ == Stage::kAny)
    return Begin(Stage::kNarrow, kPortalSurvey.narrow_radii * query_.hull_radius_m, kFar);
  if (stage_ == Stage::kWide) ProbeRound(search_->opening(), work);
  return Status::kOpen;
}

}  // namespace sortie::pilot
