#include "pilot/core/stick_history.h"

#include <gtest/gtest.h>

namespace sortie::pilot {
namespace {

TEST(StickHistory, ItKeepsItsOrderAsItGrows) {
  for (int before = 1; before < 20; ++before) {
    StickHistory<> history;
    const int end = before + 12;
    for (int tick = 0; tick < end; ++tick) {
      const float steps = tick < before ? 2 : 20;
      history.Add(tick, PerAxis::Constant(static_cast<float>(tick)), steps,
                  StickHistory<>::EntriesFor(steps));
    }
    for (int tick = std::max(before - 4, 0); tick < end; ++tick)
      EXPECT_EQ(history.Mean(tick, tick + 1)[0], tick) << before;
  }
}

TEST(StickHistory, ItsOldestEntryStandsForThoseThatAreForgotten) {
  StickHistory<> history;
  history.Add(0, PerAxis::Ones(), 2, StickHistory<>::EntriesFor(2));
  EXPECT_EQ(history.Mean(-1, 1)[0], 0.5F);
  for (int tick = 1; tick < 50; ++tick)
    history.Add(tick, PerAxis::Ones(), 2, StickHistory<>::EntriesFor(2));
  EXPECT_EQ(history.Mean(10, 11)[0], 1);
}

}  // namespace
}  // namespace sortie::pilot
