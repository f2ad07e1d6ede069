#include "client_sdk/src/order_book.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "client_sdk/src/restoration.h"

namespace sortie::sdk {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

void SendWaiting(OrderBook& book) {
  for (const auto form : {OrderBook::Form::kChange, OrderBook::Form::kRow}) book.SendWaiting(form);
}

// Hold and Follow stand for the continuous kinds: one has a point, and the other ends with a ship.
class ContinuousOrders : public ::testing::Test {
 protected:
  static bool IsHoldOrFollow(const Order& order) {
    return std::holds_alternative<Hold>(order.task) || std::holds_alternative<Follow>(order.task);
  }

  OrderId HoldAt(double x, ShipId ship = 1) { return book.Give(ship, Hold{Vec3{x, 0, 0}}, false); }

  // The ids of the orders in the tick, with 0 for a cancellation.
  std::vector<OrderId> Send() {
    SendWaiting(book);
    tick = outbox.tick();
    outbox.ClearTick();
    std::vector<OrderId> ids;
    for (const v1::Change& change : tick.changes())
      ids.push_back(change.give_orders().orders().empty() ? 0
                                                          : change.give_orders().orders(0).id());
    return ids;
  }

  const v1::Order& LastSent() const { return tick.changes().rbegin()->give_orders().orders(0); }

  void Report(OrderId id, v1::Outcome outcome) {
    v1::Event event;
    event.set_ship_id(1);
    event.mutable_order_outcome()->set_order_id(id);
    event.mutable_order_outcome()->set_outcome(outcome);
    book.Take(event);
  }

  std::vector<std::pair<OrderId, Outcome>> Outcomes() const {
    std::vector<std::pair<OrderId, Outcome>> outcomes;
    for (const Event& event : news.events) outcomes.emplace_back(event.order_id, event.outcome);
    return outcomes;
  }

  // The same, for what a new stream is told.
  std::vector<OrderId> SendAfresh() {
    outbox.Close();
    outbox.Open();
    Restoration restoration(ledger.TakeSnapshot(), 1);
    while (const auto request = restoration.Next()) {
      for (const v1::Change& change : request->changes().changes()) outbox.AddChange() = change;
    }
    book.BeginStream();
    return Send();
  }

  void SetUp() override { outbox.Open(); }

  Outbox outbox;
  Ledger ledger;
  News news;
  OrderId last_id = 0;
  OrderBook book{outbox, ledger, news, last_id, /*of_squads=*/false, IsHoldOrFollow};
  v1::Tick tick;
};

TEST_F(ContinuousOrders, OnlyEachShipsNewestIsSent) {
  for (int x = 1; x < 100; ++x) HoldAt(x);
  const OrderId other = HoldAt(5, /*ship=*/2);
  const OrderId newest = HoldAt(100);
  EXPECT_THAT(Send(), ElementsAre(newest, other));
  EXPECT_EQ(tick.changes(0).give_orders().orders(0).hold().position().x(), 100);
  EXPECT_THAT(Send(), IsEmpty());
}

TEST_F(ContinuousOrders, ReplacedOnesLeaveNothingBehind) {
  OrderId newest = 0;
  for (int x = 0; x < 100; ++x) {
    newest = HoldAt(x);
    EXPECT_THAT(Send(), ElementsAre(newest));
  }
  EXPECT_THAT(SendAfresh(), ElementsAre(newest));
  book.Cancel(1);
  EXPECT_THAT(Outcomes(), ElementsAre(Pair(newest, Outcome::kCancelled)));
}

TEST_F(ContinuousOrders, ASteerIsARowUnlessThatWouldLoseSomeOfIt) {
  OrderBook ships(outbox, ledger, news, last_id, /*of_squads=*/false);
  OrderBook squads(outbox, ledger, news, last_id, /*of_squads=*/true);
  Order peaceful = Steer{};
  peaceful.hold_fire = true;
  const OrderId bare = ships.Give(1, Steer{.velocity = {1, 2, 3}}, false);
  const OrderId full = ships.Give(2, Steer{{4, 5, 6}, Vec3{0, 1, 0}, 7}, false);
  const std::vector<OrderId> changes = {
      ships.Give(3, peaceful, false), ships.Give(4, Steer{.facing = Vec3{}}, false),
      ships.Give(5, Steer{.aim_at_id = 5}, false), squads.Give(6, Steer{}, false)};
  SendWaiting(ships);
  SendWaiting(squads);
  EXPECT_THAT(Send(), ::testing::UnorderedElementsAreArray(changes));
  EXPECT_THAT(tick.steering().ship_ids(), ElementsAre(1, 2));
  EXPECT_THAT(tick.steering().order_ids(), ElementsAre(bare, full));
  EXPECT_THAT(tick.steering().velocities(), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(tick.steering().facings(), ElementsAre(0, 0, 0, 0, 1, 0));
  EXPECT_THAT(tick.steering().aim_at_ids(), ElementsAre(1, 7));

  SendWaiting(ships);
  EXPECT_THAT(Send(), IsEmpty());
  EXPECT_THAT(tick.steering().ship_ids(), IsEmpty());
}

TEST_F(ContinuousOrders, ANewServerIsToldTheLastGoodSteer) {
  OrderBook ships(outbox, ledger, news, last_id, /*of_squads=*/false);
  const OrderId good = ships.Give(1, Steer{{10, 0, 0}}, false);
  OrderId bad = 0;
  for (int round = 0; round < 100; ++round) bad = ships.Give(1, Steer{{NAN, 0, 0}}, false);
  EXPECT_THAT(SendAfresh(), ElementsAre(good, bad));
  ships.Give(1, Steer{{20, 0, 0}}, false);
  EXPECT_THAT(SendAfresh(), IsEmpty()) << "a good one waits for the tick instead";
  EXPECT_THAT(Outcomes(), IsEmpty());
}

TEST_F(ContinuousOrders, TheHostHearsThatAPilotGaveUpOneThatItHasReplacedSince) {
  const OrderId old = HoldAt(1);
  Send();
  const OrderId newest = HoldAt(2);
  Report(old, v1::OUTCOME_ABORTED);
  EXPECT_THAT(Outcomes(), ElementsAre(Pair(old, Outcome::kAborted)));
  EXPECT_THAT(Send(), ElementsAre(newest));
}

TEST_F(ContinuousOrders, AnOutcomeEndsOnlyTheOrderThatItNames) {
  const OrderId old = HoldAt(1);
  Send();
  const OrderId newest = HoldAt(2);
  Report(old, v1::OUTCOME_REFUSED);
  EXPECT_THAT(Send(), ElementsAre(newest));
  Report(newest, v1::OUTCOME_ABORTED);
  EXPECT_THAT(Outcomes(), ElementsAre(Pair(newest, Outcome::kAborted)));
}

TEST_F(ContinuousOrders, TheyKeepTheirPlaceAmongOtherOrders) {
  const OrderId first = HoldAt(1);
  const OrderId engage = book.Give(1, Engage{}, false);
  const OrderId appended = book.Give(1, Hold{}, true);
  const OrderId last = HoldAt(2);
  EXPECT_THAT(Send(), ElementsAre(first, engage, appended, last));
  Report(first, v1::OUTCOME_CANCELLED);
  Report(engage, v1::OUTCOME_CANCELLED);
  EXPECT_THAT(Outcomes(),
              ElementsAre(Pair(first, Outcome::kCancelled), Pair(engage, Outcome::kCancelled)));
  EXPECT_THAT(SendAfresh(), ElementsAre(last));
}

TEST_F(ContinuousOrders, OneThatWaitsFollowsAShiftOfTheOrigin) {
  book.Give(1, Hold{Vec3{100, 0, 0}, Vec3{1, 0, 0}}, false);
  book.ShiftOrigin({30, 0, 0});
  Send();
  EXPECT_EQ(LastSent().hold().position().x(), 70);
  EXPECT_EQ(LastSent().hold().facing().x(), 1);
}

TEST_F(ContinuousOrders, OneThatWaitsForgetsAShipThatHasGone) {
  Order order = Hold{};
  order.never_trigger_ids = {7, 8};
  book.Give(1, order, false);
  book.NoteRemoved(7, true);
  Send();
  EXPECT_THAT(LastSent().never_trigger_ids(), ElementsAre(8));
  book.Give(1, order, false);  // Another ship has that id now.
  Send();
  EXPECT_THAT(LastSent().never_trigger_ids(), ElementsAre(7, 8));
}

TEST_F(ContinuousOrders, OnlyTheNewestsLeaderEndsIt) {
  book.Give(1, Follow{7}, false);
  Send();
  const OrderId newest = book.Give(1, Follow{8}, false);
  book.NoteRemoved(7, true);
  EXPECT_THAT(Outcomes(), IsEmpty());
  book.NoteRemoved(8, true);
  EXPECT_THAT(Outcomes(), ElementsAre(Pair(newest, Outcome::kTargetDestroyed)));
  EXPECT_THAT(Send(), ElementsAre(0));
}

}  // namespace
}  // namespace sortie::sdk
