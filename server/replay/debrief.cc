#include "server/replay/commands.h"
#include "server/replay/page_writer.h"
#include "server/replay/sampler.h"
#include "server/viewer/chronicle.h"

namespace sortie::server {
namespace {

constexpr double kSampleEveryS = 0.1;

// States are exact to the tick, and the rest is sampled.
void WriteReasons(const Replay& replay, const Sampler& sampler, Chronicle& chronicle) {
  for (const uint64_t id : replay.recorded()->commands().ship_ids()) {
    const pilot::Ship* ship = replay.world().Find(id);
    if (ship == nullptr || !ship->present) continue;
    const Reasons reasons = replay.ReasonsOf(id);
    const v1::Explanation& why =
        reasons.why != nullptr ? *reasons.why : v1::Explanation::default_instance();
    chronicle.reasons.Write(
        *ship, {why.state(), why.state_reason(), why.maneuver(), why.maneuver_reason()},
        sampler.cast(), chronicle.lines);
    if (!sampler.due() && !chronicle.IsHighlighted(id)) continue;
    chronicle.reasons.Write(
        *ship, {reasons.why, &replay.frame(), reasons.has_detail(), reasons.is_inferred()},
        replay.moment(), sampler.cast(), chronicle.lines);
  }
  chronicle.reasons.Flush(chronicle.lines);
}

void Drain(Lines& lines, PageWriter& page) {
  for (MeshLines& mesh : std::exchange(lines.meshes, {})) {
    while (!mesh.is_done()) page.Add(mesh.Next());
  }
  page.Add(std::exchange(lines.text, {}));
}

}  // namespace

void WriteDebrief(Replay& replay, const TimeSpan& span, const std::string& title,
                  std::ostream& out) {
  replay.ExplainOnly([](uint64_t /*id*/) { return true; });
  PageWriter page(out);
  Chronicle chronicle(SIZE_MAX);
  for (Sampler sampler(replay, span, kSampleEveryS); sampler.Next();) {
    chronicle.Write(replay.moment(), sampler.cast(), {.is_sampled = sampler.due()});
    if (replay.recorded() != nullptr) WriteReasons(replay, sampler, chronicle);
    Drain(chronicle.lines, page);
  }
  chronicle.lines.Add(
      "end",
      {{"title", title},
       {"notes", Json::array({replay.DescribeDivergence(), replay.reader().DescribeEnding()})}});
  Drain(chronicle.lines, page);
  page.Finish();
}

}  // namespace sortie::server
