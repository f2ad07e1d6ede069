#include "client_sdk/src/ledger.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client_sdk/src/level_copy.h"
#include "client_sdk/src/news.h"
#include "client_sdk/src/restoration.h"

namespace sortie::sdk {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

class LedgerOfALevel : public ::testing::Test {
 protected:
  void Place(const std::string& name, double x) {
    v1::Piece piece;
    piece.mutable_sphere()->set_radius(1);
    ASSERT_TRUE(level.Place(name, {{x, 0, 0}}, piece).ok());
  }

  // Each piece as a server would get it, with its place from the first origin.
  std::vector<std::pair<std::string, double>> Restore(Ledger::Snapshot snapshot) {
    std::vector<std::pair<std::string, double>> pieces;
    origin_x = 0;
    Restoration restoration(std::move(snapshot), 1);
    while (const auto request = restoration.Next()) {
      largest_bytes = std::max(largest_bytes, request->ByteSizeLong());
      for (const v1::Change& change : request->changes().changes()) {
        origin_x += change.shift_origin().origin().x();
        const v1::Piece& piece = change.place_piece();
        if (change.has_place_piece())
          pieces.emplace_back(piece.name(), origin_x + piece.position().x());
      }
    }
    return pieces;
  }

  Outbox outbox;
  Ledger ledger;
  LevelCopy level{outbox, ledger, 1};
  double origin_x = 0;
  size_t largest_bytes = 0;
};

TEST_F(LedgerOfALevel, ASnapshotStaysAsItWasTaken) {
  Place("kept", 1), Place("moved", 2), Place("removed", 3);
  const Ledger::Snapshot before = ledger.TakeSnapshot();
  level.Move("moved", {{20, 0, 0}});
  level.Remove("removed");
  Place("added", 4);
  EXPECT_THAT(Restore(before), ElementsAre(Pair("kept", 1), Pair("moved", 2), Pair("removed", 3)));
  EXPECT_THAT(Restore(ledger.TakeSnapshot()),
              ElementsAre(Pair("kept", 1), Pair("moved", 20), Pair("added", 4)));
}

TEST_F(LedgerOfALevel, ALargeOneIsCheapToTakeAndGoesInSmallMessages) {
  for (int i = 0; i < 50'000; ++i) Place(std::to_string(i), i);
  EXPECT_FALSE(outbox.has_before_tick()) << "with no stream, nothing else is kept";
  EXPECT_EQ(outbox.tick().changes_size(), 0);
  const Ledger::Snapshot before = ledger.TakeSnapshot();
  level.Move("7", {});
  const Ledger::Snapshot after = ledger.TakeSnapshot();
  EXPECT_LT(after.pages.size(), 100);
  size_t copied = 0;
  for (size_t i = 0; i < after.pages.size(); ++i) copied += after.pages[i] != before.pages[i];
  EXPECT_EQ(copied, 1);
  EXPECT_EQ(Restore(after).size(), 50'000);
  EXPECT_LT(largest_bytes, 250'000);
}

TEST_F(LedgerOfALevel, ANewServerHasTheSameFirstOrigin) {
  Place("first", 10), Place("second", 20);
  ledger.ShiftOrigin({1000, 0, 0});
  level.Move("first", {{5, 0, 0}});
  ledger.ShiftOrigin({500, 0, 0});
  EXPECT_THAT(Restore(ledger.TakeSnapshot()), ElementsAre(Pair("first", 1005), Pair("second", 20)));
  EXPECT_EQ(origin_x, 1500);
}

TEST_F(LedgerOfALevel, EditsThatTheServerLeftOutAreTakenBackHoweverLateItAnswers) {
  outbox.Open();
  const auto end_tick = [&] {
    level.SendMoves();
    outbox.SetNextNumber(outbox.next_number() + 1);
    ledger.SetNextTick(outbox.next_number());
  };
  const auto refuse = [&](const char* name, uint64_t tick) {
    v1::Omission omission;
    omission.set_kind(v1::Omission::KIND_PIECE);
    omission.set_name(name);
    omission.set_tick(tick);
    level.Omit(omission);
    level.NoteAnswered(tick);
  };
  Place("crate", 0), Place("far", 3e8), Place("door", 1), end_tick();
  for (const double x : {5.0, 2e8, 3e8}) level.Move("crate", {{x, 0, 0}}), end_tick();
  level.Move("door", {{2e8, 0, 0}}), end_tick();
  level.Move("door", {{2, 0, 0}}), end_tick();
  refuse("far", 1), refuse("crate", 3), refuse("crate", 4), refuse("door", 5);
  EXPECT_THAT(Restore(ledger.TakeSnapshot()), ElementsAre(Pair("crate", 5), Pair("door", 2)));
}

TEST(UntakenEvents, AreBoundedAndTheHostIsToldOnce) {
  News news;
  for (OrderId id = 1; id <= 300'000; ++id) {
    news.tick = id / 100;
    news.Tell({.order_id = id});
  }
  EXPECT_EQ(news.events.size(), 100'000);
  EXPECT_EQ(news.events.back().order_id, 300'000);
  EXPECT_THAT(news.problems,
              ElementsAre(::testing::Field(&Problem::code, Problem::Code::kTooMany)));
}

TEST(UntakenEvents, AreAllKeptWhenTheyComeAtOnce) {
  News news;
  for (OrderId id = 1; id <= 150'000; ++id) news.Tell({.order_id = id});
  EXPECT_EQ(news.events.size(), 150'000);
}

}  // namespace
}  // namespace sortie::sdk
