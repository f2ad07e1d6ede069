#include "server/session/whisker_reader.h"

#include "server/session/columns.h"
#include "server/session/unknown_fields.h"

namespace sortie::server {
namespace {

constexpr int kBlindTicksToReport = 20;
constexpr int kUnansweredTicksToReport = 120;

}  // namespace

bool WhiskerReader::HasWholeColumns(const v1::Whiskers& whiskers) {
  const int rows = whiskers.ship_ids_size();
  Problems& problems = context_.problems;
  if (const auto unknown = FindUnknownIn(whiskers)) problems.ReportLasting(*unknown);
  return HasLength("whiskers.offsets", whiskers.offsets_size(), rows, 3, problems) &&
         HasLength("whiskers.directions", whiskers.directions_size(), rows, 3, problems) &&
         HasLength("whiskers.lengths", whiskers.lengths_size(), rows, 1, problems) &&
         HasLength("whiskers.distances", whiskers.distances_size(), rows, 1, problems);
}

void WhiskerReader::ReadRow(const v1::Whiskers& whiskers, int row, const pilot::Ship& ship) {
  const Frame& frame = context_.frame;
  const Position offset = frame.Vector(Triple(whiskers.offsets(), row));
  const Position direction = frame.Direction(Triple(whiskers.directions(), row));
  const double length_m = whiskers.lengths(row) * frame.unit_m();
  const double distance_m = whiskers.distances(row) * frame.unit_m();
  if (!IsWithin(offset, kMaxSizeM) || !(std::abs(direction.norm() - 1) < 0.1) ||
      !(length_m > 0 && length_m <= kMaxSizeM) || std::isnan(distance_m)) {
    return context_.problems.ReportLasting(
        BadValue("whiskers",
                 "has a ray that is not finite or has no unit direction; send back the reply's "
                 "rays, with a distance for each"),
        ship.id);
  }
  Watch& watch = watches_[ship.handle.slot];
  if (watch.ship != ship.handle) watch = {ship.handle};
  ++watch.rays;
  const pilot::Whisker whisker{offset.cast<float>(), direction.normalized().cast<float>(),
                               static_cast<float>(length_m)};
  const double free_m = distance_m < 0 ? length_m : std::min(distance_m, length_m);
  if (!context_.world.TakeWhisker(ship.handle, whisker, static_cast<float>(free_m)))
    ++watch.blind_rays;
}

void WhiskerReader::Read(const v1::Whiskers& whiskers) {
  unanswered_ticks_ =
      whiskers.ship_ids().empty() && context_.world.wants_whiskers() ? unanswered_ticks_ + 1 : 0;
  if (unanswered_ticks_ >= kUnansweredTicksToReport) {
    context_.problems.ReportLasting({v1::Problem::CODE_BLIND_WHISKERS, "whiskers",
                                     "the pilots ask for whiskers, but none come back; cast "
                                     "Reply.whiskers and send them in Tick.whiskers"});
  }
  if (!HasWholeColumns(whiskers) || whiskers.ship_ids().empty()) return;

  watches_.resize(context_.world.ships().size());
  for (int row = 0; row < whiskers.ship_ids_size(); ++row) {
    // The ship may have gone since it asked.
    const pilot::Ship* ship = context_.world.Find(whiskers.ship_ids(row));
    if (ship != nullptr && context_.world.HasMoved(ship->handle)) ReadRow(whiskers, row, *ship);
  }
  for (Watch& watch : watches_) {
    if (watch.rays == 0) continue;
    watch = {watch.ship, 0, 0, 2 * watch.blind_rays > watch.rays ? watch.blind_ticks + 1 : 0};
    if (watch.blind_ticks < kBlindTicksToReport) continue;
    context_.problems.ReportLasting(
        {v1::Problem::CODE_BLIND_WHISKERS, "whiskers.distances",
         "its whiskers keep reporting zero or its own hull, so it flies blind; start each ray from "
         "the ship's current "
         "position, skip the ship's own body, and report a miss as the ray's length"},
        context_.world.ships()[watch.ship.slot].id);
  }
}

}  // namespace sortie::server
