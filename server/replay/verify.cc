#include "server/replay/commands.h"

namespace sortie::server {

Verdict Verify(Replay& replay) {
  Verdict verdict;
  while (replay.Next()) {
    ++verdict.ticks;
    verdict.flown_ticks += replay.recorded() != nullptr ? 1 : 0;
    if (replay.matches()) continue;
    ++verdict.mismatches;
    if (!verdict.first_mismatch_s) verdict.first_mismatch_s = replay.time_s();
  }
  return verdict;
}

}  // namespace sortie::server
