#include <google/protobuf/text_format.h>

#include <stdexcept>

#include "absl/strings/str_format.h"
#include "server/recording/format.h"
#include "server/replay/commands.h"

namespace sortie::server {
namespace {

// A ship's last state is not known to be its last until the next tick, so the sheet is taken this
// often.
constexpr double kTakeEveryS = 0.25;

}  // namespace

void WriteLearntSheet(Replay& replay, uint64_t ship_id, std::ostream& out) {
  replay.ExplainOnly([](uint64_t /*id*/) { return false; });
  std::optional<v1::VehicleType> sheet;
  bool was_there = false;
  double taken_at_s = 0;
  while (replay.Next() && !replay.diverged_at_s()) {
    const pilot::Ship* ship = replay.world().Find(ship_id);
    was_there = was_there || ship != nullptr;
    if (ship == nullptr || !replay.world().IsPiloted(ship->handle) ||
        (sheet && replay.time_s() < taken_at_s + kTakeEveryS))
      continue;
    sheet = replay.world().LearntSheet(ship->handle);
    taken_at_s = replay.time_s();
  }
  if (replay.diverged_at_s() && (!sheet || replay.reader().header().build() != BuildId()))
    throw std::runtime_error("what the pilot learnt cannot be worked out. " +
                             replay.DescribeDivergence());
  if (!sheet) {
    throw std::runtime_error(
        was_there ? absl::StrFormat("the host flies ship %d, so no pilot has learnt anything of it",
                                    ship_id)
                  : absl::StrFormat("the recording has no ship with id %d", ship_id));
  }
  std::string text;
  if (!google::protobuf::TextFormat::PrintToString(*sheet, &text))
    throw std::runtime_error("the sheet cannot be written as text");
  out << absl::StrFormat("# Ship %d, as its pilot knew it at %.1f s.\n", ship_id, taken_at_s)
      << text;
  if (!out.flush()) throw std::runtime_error("cannot write to standard output");
}

}  // namespace sortie::server
