#include "server/session/session.h"
#include "tests/support/protocol.h"

namespace sortie::testing {
namespace {

// Ships 1 and 2 are enemies. Each entry is one tick's text, and each reply is returned.
std::vector<v1::Reply> RepliesTo(const std::vector<std::string>& ticks) {
  pilot::Workers workers;
  server::Session session({}, workers);
  EXPECT_TRUE(
      session.Handle(Request("open { protocol_version: 1 axes { preset: PRESET_UNITY } }"), true)
          .ok());
  std::vector<v1::Reply> replies;
  for (const std::string& text : ticks) {
    const std::string first =
        replies.empty() ? absl::StrCat(kDefineScout, SpawnScout(1), SpawnScout(2, 2)) : "";
    EXPECT_TRUE(session
                    .Handle(Request("tick { time_s: ", replies.size() / 10.0, " ", first, text,
                                    StatesOf({1, 2}), "}"),
                            true)
                    .ok());
    replies.push_back(session.response()->reply());
  }
  return replies;
}

TEST(SteeringColumns, ARowDoesJustWhatTheOrderDoes) {
  const std::string go_to =
      "changes { give_orders { ship_id: 1 orders { id: 9 go_to { position { y: 500 } } } } }";
  std::vector<std::string> as_orders = {go_to};
  std::vector<std::string> as_rows = {go_to};
  for (int i = 0; i < 30; ++i) {
    // The first replaces another kind of order. Later ones are sound, not finite, or name nobody.
    const std::string speed = i == 12 ? "nan" : absl::StrCat(i - 10);
    const bool faces = i % 10 < 6;
    const int aim_at = i == 23 ? 77 : i >= 20 ? 2 : 1;
    as_orders.push_back(absl::StrCat(
        "changes { give_orders { ship_id: 1 orders { id: ", 100 + i,
        " steer { velocity { x: 3 z: ", speed, " } ", faces ? "facing { x: -2 y: 1 } " : "",
        aim_at != 1 ? absl::StrCat("aim_at_id: ", aim_at) : "", " } } } }"));
    as_rows.push_back(absl::StrCat(
        "steering { ship_ids: 1 order_ids: ", 100 + i, " velocities: [3, 0, ", speed,
        "] facings: ", faces ? "[-2, 1, 0]" : "[0, 0, 0]", " aim_at_ids: ", aim_at, " }"));
  }
  as_orders.push_back(go_to);
  as_rows.push_back(go_to);

  const std::vector<v1::Reply> wanted = RepliesTo(as_orders);
  const std::vector<v1::Reply> replies = RepliesTo(as_rows);
  std::vector<std::pair<uint64_t, v1::Outcome>> outcomes;
  for (size_t i = 0; i < replies.size(); ++i) {
    EXPECT_EQ(replies[i].SerializeAsString(), wanted[i].SerializeAsString()) << "tick " << i;
    for (const v1::Event& event : replies[i].events()) {
      if (event.has_order_outcome())
        outcomes.emplace_back(event.order_outcome().order_id(), event.order_outcome().outcome());
    }
  }
  EXPECT_THAT(outcomes, ::testing::ElementsAre(::testing::Pair(9, v1::OUTCOME_CANCELLED),
                                               ::testing::Pair(112, v1::OUTCOME_REFUSED),

                                               ::testing::Pair(129, v1::OUTCOME_CANCELLED)));
}

TEST(SteeringColumns, OnlyIdsAndVelocitiesAreNeeded) {
  const v1::Reply reply =
      RepliesTo({"steering { ship_ids: [1, 2] velocities: [0, 0, 20, 0, 20, 0] }"})[0];
  EXPECT_EQ(reply.problems_size(), 0);
  EXPECT_GT(reply.commands().throttle(0), 0.9);
  EXPECT_GT(reply.commands().strafe_up(1), 0.9);
}

TEST(SteeringColumns, OneOfTheWrongLengthIsNamed) {
  for (const auto& [text, field] : std::vector<std::pair<std::string, std::string>>{
           {"", "velocities"},
           {"velocities: [1, 2, 3] order_ids: [1, 2]", "order_ids"},
           {"velocities: [1, 2, 3] facings: 1", "facings"},
           {"velocities: [1, 2, 3] aim_at_ids: [2, 2]", "aim_at_ids"}}) {
    const v1::Reply reply = RepliesTo({"steering { ship_ids: 1 " + text + " }"})[0];
    ASSERT_EQ(reply.problems_size(), 1) << text;
    EXPECT_EQ(reply.problems(0).field(), "steering." + field);
    EXPECT_EQ(reply.commands().ship_ids_size(), 2);
  }
}

}  // namespace
}  // namespace sortie::testing
