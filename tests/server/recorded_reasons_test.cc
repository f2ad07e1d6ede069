// What a recording still tells when it is opened by a build that flies differently.
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "server/recording/file_writer.h"
#include "server/recording/format.h"
#include "server/recording/reader.h"
#include "server/session/session.h"
#include "tests/support/protocol.h"
#include "tests/support/servers.h"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kConvoyStrike = "mission " SORTIE_SOURCE_DIR "/examples/convoy_strike.json";

class RecordedReasons : public ::testing::Test {
 protected:
  // It may add exchanges to go before the one that it is given.
  using Edit = std::function<void(v1::Exchange&, std::vector<v1::Exchange>& before)>;

  void Record(const std::string& game) {
    ASSERT_EQ(RunProgram("sortie-arena", game + " --record " + ours).status, 0);
  }

  // Returns the path of an edited copy, which has the same name in a directory of its own.
  std::string Copy(uint32_t format, const Edit& edit) {
    const std::string folder = dir / std::to_string(++copies);
    std::filesystem::create_directory(folder);
    const std::string path = folder + "/flight.sortie";
    server::RecordingReader reader(ours);
    server::FileWriter writer(std::make_unique<std::ofstream>(path));
    v1::Record record;
    const auto write = [&] {
      std::string bytes;
      server::AppendWord(record.ByteSizeLong(), bytes);
      writer.Write(bytes + record.SerializeAsString(), record.has_end());
    };
    *record.mutable_header() = reader.header();
    record.mutable_header()->set_build("0.0.1+other");
    write();
    while (v1::Exchange* exchange = reader.Next()) {
      if (format == 1) exchange->clear_decisions();
      std::vector<v1::Exchange> exchanges;
      if (edit) edit(*exchange, exchanges);
      exchanges.push_back(*exchange);
      for (v1::Exchange& one : exchanges) {
        record.mutable_exchange()->Swap(&one);
        write();
      }
    }
    record.mutable_end();
    write();
    std::fstream(path).seekp(server::kRecordingMagic.size()).put(static_cast<char>(format));
    return path;
  }

  // As from a build whose first `ships` yaw differently from the second second on.
  static Edit YawingMoreBy(float yaw, int ships) {
    return [=](v1::Exchange& exchange, auto& /*before*/) {
      if (exchange.request().tick().time_s() < 1.999) return;
      v1::Controls& commands = *exchange.mutable_response()->mutable_reply()->mutable_commands();
      for (int row = 0; row < ships; ++row) commands.set_yaw(row, commands.yaw(row) + yaw);
    };
  }

  static std::string Why(const std::string& file, int ship, int at_s) {
    return RunProgram("sortie-replay", absl::StrCat("why --ship ", ship, " --at ", at_s, " ", file))
        .out;
  }

  // From `start` up to the end of its clause.
  static std::string Sentence(const std::string& text, const std::string& start) {
    const size_t at = text.find(start);
    EXPECT_NE(at, std::string::npos) << start << " is not in " << text;
    return at == std::string::npos ? start : text.substr(at, text.find_first_of(":\n", at) - at);
  }

  TempDir dir;
  std::string ours = dir / "flight.sortie";
  int copies = 0;
};

std::string Gist(const auto& why) {
  return absl::StrCat(why.state(), "|", why.state_reason(), "|", why.maneuver(), "|",
                      why.maneuver_reason(), "|", why.has_target_id(), "|", why.target_id(), "|",
                      why.target_reason(), "|", why.response(), "|", why.hold_fire_reason(), "|",
                      why.role(), "|", why.squad_id());
}

class RecordedGame : public RecordedReasons, public ::testing::WithParamInterface<std::string> {};

TEST_P(RecordedGame, StoresWhatExplanationsSayOnEveryTickForFewBytes) {
  Record(GetParam());
  pilot::Workers workers;
  server::Session unrecorded({}, workers);
  server::RecordingReader reader(ours);
  std::map<uint64_t, v1::Decision> stored;
  std::set<std::string> gists;
  while (v1::Exchange* exchange = reader.Next()) {
    v1::FlyRequest& request = *exchange->mutable_request();
    const v1::Controls& commands = exchange->response().reply().commands();
    if (request.has_tick()) *request.mutable_tick()->mutable_explain_ids() = commands.ship_ids();
    ASSERT_TRUE(unrecorded.Handle(request, exchange->has_response()).ok());
    if (!exchange->response().has_reply()) continue;
    for (const v1::Decision& change : exchange->decisions())
      stored[change.ship_id()].MergeFrom(change);
    const v1::Reply& reply = unrecorded.response()->reply();
    ASSERT_EQ(reply.commands().SerializeAsString(), commands.SerializeAsString());
    for (const v1::Explanation& why : reply.explanations())
      ASSERT_EQ(Gist(stored[why.ship_id()]), *gists.insert(Gist(why)).first);
  }
  EXPECT_GT(gists.size(), 10);
  EXPECT_LT(std::filesystem::file_size(Copy(2, {})),
            1.25 * std::filesystem::file_size(Copy(1, {})));
}

INSTANTIATE_TEST_SUITE_P(Games, RecordedGame,
                         ::testing::Values("battle --ships 4 --seconds 20",
                                           "battle --ships 2 --vehicle fighter --seconds 40",
                                           std::string(kConvoyStrike) + " --seconds 240"));

TEST_F(RecordedReasons, AnotherBuildGivesEveryShipsDecisionsAsFlown) {
  Record("duel --seconds 4");
  const std::string theirs = Copy(2, YawingMoreBy(0.5, 2));
  const Output verify = RunProgram("sortie-replay", "verify " + theirs);
  EXPECT_EQ(verify.status, 1);
  EXPECT_THAT(verify.err, HasSubstr("0.0.1+other"));
  for (const int ship : {1, 2}) {
    EXPECT_EQ(Why(theirs, ship, 1), Why(ours, ship, 1));
    const std::string whole = Why(ours, ship, 3);
    const std::string stored = Why(theirs, ship, 3);
    for (const char* start : {"It has been", "Its manoeuvre is", "Its target is"})
      EXPECT_THAT(stored, HasSubstr(Sentence(whole, start)));
    EXPECT_THAT(stored, AllOf(Not(HasSubstr("It wants")), HasSubstr("From 2.00 s on")));
  }
  const Output html = RunProgram("sortie-replay", "html " + theirs);
  EXPECT_EQ(html.status, 0);
  EXPECT_THAT(html.err, HasSubstr("decisions as they were recorded"));
}

TEST_F(RecordedReasons, OneShipThatFliesDifferentlyCostsNoOtherItsDetail) {
  Record("duel --seconds 4");
  for (const uint32_t format : {1, 2})
    EXPECT_EQ(Why(Copy(format, YawingMoreBy(0.5, 1)), 2, 3), Why(ours, 2, 3)) << format;
}

TEST_F(RecordedReasons, WhatWasStoredCountsOverWhatIsRecomputed) {
  Record("duel --seconds 2");
  const auto with = [&](const std::string& text) {
    v1::Decision other;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &other));
    return Why(Copy(2,
                    [&](v1::Exchange& exchange, auto& /*before*/) {
                      for (v1::Decision& decision : *exchange.mutable_decisions())
                        decision.MergeFrom(other);
                    }),
               1, 1);
  };
  EXPECT_THAT(with("state_reason: 'it was\\033 so worded'"),
              AllOf(HasSubstr("because it was  so worded."), HasSubstr("It wants")));
  EXPECT_THAT(with("maneuver: 'old_trick'"),
              AllOf(HasSubstr("\"old trick\""), Not(HasSubstr("It wants"))));
}

TEST_F(RecordedReasons, FormatOneInfersDetailOnlyWhileTheCommandsAreNear) {
  Record("duel --seconds 4");
  EXPECT_THAT(Why(Copy(1, YawingMoreBy(0.001, 2)), 1, 3),
              AllOf(HasSubstr("are inferred"), HasSubstr("It wants"),
                    HasSubstr(Sentence(Why(ours, 1, 3), "It has been"))));
  const std::string far = Copy(1, YawingMoreBy(0.5, 2));
  EXPECT_EQ(Why(far, 1, 1), Why(ours, 1, 1));
  EXPECT_THAT(Why(far, 1, 3),
              AllOf(HasSubstr("From 2.00 s on, the pilots' reasons can no longer be recomputed"),
                    HasSubstr("are inferred"), HasSubstr("Its target is ship 2"),
                    Not(HasSubstr("It wants"))));
}

TEST_F(RecordedReasons, TheFirstReleasesBattleHasReasonsForEveryShip) {
  for (const int ship : {1, 2, 3, 4}) {
    EXPECT_THAT(
        Why(SORTIE_SOURCE_DIR "/tests/released/0.1.0/battle.sortie", ship, 5),
        AllOf(HasSubstr("are inferred"), HasSubstr("It has been"), HasSubstr("Its target is")));
  }
}

TEST_F(RecordedReasons, ChangesSentAheadOfTheirTickAreShownLikeItsOwn) {
  Record(std::string(kConvoyStrike) + " --seconds 2");
  const std::string ahead = Copy(2, {});
  int moved = 0;
  v1::Tick held;
  const std::string plain = Copy(2, [&](v1::Exchange& exchange, auto& /*before*/) {
    v1::FlyRequest& request = *exchange.mutable_request();
    if (request.has_changes()) {
      moved += request.changes().changes_size();
      held.mutable_changes()->MergeFrom(request.changes().changes());
      request.mutable_changes()->clear_changes();
    } else if (request.has_tick()) {
      held.MergeFrom(request.tick());
      *request.mutable_tick() = std::exchange(held, {});
    }
  });
  EXPECT_GT(moved, 10);
  for (const std::string command : {"verify --json ", "why --ship 1 --at 1 ", "sheet --ship 1 ",
                                    "acmi -o - ", "html -o - ", "html --from 1 -o - "}) {
    const Output output = RunProgram("sortie-replay", command + ahead);
    EXPECT_EQ(output.status, 0) << command << output.err;
    EXPECT_TRUE(output.out == RunProgram("sortie-replay", command + plain).out) << command;
  }
}

TEST_F(RecordedReasons, RepliesThatBroughtMemoriesStillVerify) {
  Record("duel --seconds 2");
  const std::string file = Copy(2, [](v1::Exchange& exchange, auto& /*before*/) {
    v1::FlyRequest& request = *exchange.mutable_request();
    if (request.has_open()) request.mutable_open()->set_keep_memories(true);
    if (request.has_tick())
      *request.mutable_tick()->mutable_memory_ids() =
          exchange.response().reply().commands().ship_ids();
  });
  EXPECT_EQ(RunProgram("sortie-replay", "verify " + file).status, 0);
}

}  // namespace
}  // namespace sortie::testing
