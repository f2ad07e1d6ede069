#include "client_sdk/src/order_book.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace sortie::sdk {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

// Hold and Follow stand for the continuous kinds: one has a point, and the other ends with a ship.
class ContinuousOrders : public ::testing::Test {
 protected:
  static bool IsHoldOrFollow(const Order& order) {
    return std::holds_alternative<Hold>(order.task) || std::holds_alternative<Follow>(order.task);
  }

  OrderId HoldAt(double x, ShipId ship = 1) { return book.Give(ship, Hold{Vec3{x, 0, 0}}, false); }

  // The ids of the orders in the tick, with 0 for a cancellation.
  std::vector<OrderId> Send() {
    book.SendWaiting();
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

  Outbox outbox;
  News news;
  OrderId last_id = 0;
  OrderBook book{outbox, news, last_id, /*of_squads=*/false, IsHoldOrFollow};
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
  book.Restore();
  EXPECT_THAT(Send(), ElementsAre(newest));
  book.Cancel(1);
  EXPECT_THAT(Outcomes(), ElementsAre(Pair(newest, Outcome::kCancelled)));
}

TEST_F(ContinuousOrders, AMessageThatIsUsedAgainKeepsNothingOfItsLastOrder) {
  Order full = Hold{Vec3{1, 2, 3}, Vec3{1, 0, 0}};
  full.speed_mps = 5;
  full.never_trigger_ids = {7};
  full.hold_fire = true;
  OrderBook squads(outbox, news, last_id, /*of_squads=*/true);
  squads.Give(9, full, true);
  Send();
  const v1::Order* used = &outbox.spare_orders.at(0)->give_orders().orders(0);
  book.Give(1, Hold{}, false);
  book.SendWaiting();
  const v1::GiveOrders& sent = outbox.tick().changes(0).give_orders();
  EXPECT_EQ(&sent.orders(0), used);
  v1::GiveOrders bare;
  bare.set_ship_id(1);
  bare.add_orders()->set_id(last_id);
  bare.mutable_orders(0)->mutable_hold();
  EXPECT_EQ(sent.SerializeAsString(), bare.SerializeAsString());
}

TEST_F(ContinuousOrders, AnOutcomeEndsOnlyTheOrderThatItNames) {
  const OrderId old = HoldAt(1);
  Send();
  const OrderId newest = HoldAt(2);
  Report(old, v1::OUTCOME_UNREACHABLE);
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
  book.Restore();
  EXPECT_THAT(Send(), ElementsAre(last));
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
