// When memories go to the host, and what becomes of bad ones.
#include <zlib.h>

#include <random>

#include "absl/strings/escaping.h"
#include "tests/server/moving_game.h"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<uint64_t> RememberedIn(const v1::Reply& reply) {
  std::vector<uint64_t> ids;
  for (const v1::Memory& memory : reply.memories()) ids.push_back(memory.ship_id());
  return ids;
}

std::string Packed(const saved::Pilot& contents) {
  std::string bytes;
  server::PackMemory(contents, bytes);
  return bytes;
}

// Ship 1 taxis, 2 returns to land, and drones 3 and 4 attack drone 9 as a squad.
class MemoryExchange : public ::testing::Test {
 protected:
  void SetUp() override {
    game.Spawn(1, "fighter", {40, 150, 1.5});
    game.Spawn(2, "fighter", {-3000, 2000, 500});
    game.Spawn(3, "drone", {0, 5000, 100}).strength[0] = 12;
    game.Spawn(4, "drone", {0, 5030, 100});
    game.Spawn(9, "drone", {450, 5000, 100}, "team: 2 flown_by: FLOWN_BY_HOST");
    game.Set("changes { set_squad { squad_id: 7 member_ids: [3, 4] } }");
    game.Order("ship_id: 1", "take_off {}");
    game.Order("ship_id: 2", "land {}");
    game.Order("squad_id: 7", "attack { target_id: 9 }");
    game.Fly(6);
    game.heard.clear();
  }

  MovingGame game{absl::StrCat(kDefineDrone, kDefineFighter, PlaceField("home", 0))};
};

TEST_F(MemoryExchange, AMemoryComesInTheReplyThatBringsItsEvent) {
  game.Set("changes { set_health { ship_id: 2 health: 0.01 } }");
  int events = 0;
  for (int tick = 0; tick < 10; ++tick) {
    const v1::Reply& reply = game.Step();
    for (const v1::Event& event : reply.events()) {
      events += event.has_bail_out() ? 1 : 0;
      EXPECT_THAT(RememberedIn(reply), ::testing::Contains(event.ship_id()));
    }
  }
  EXPECT_EQ(events, 1);
}

TEST_F(MemoryExchange, OneComesWithATeleport) {
  game.Set("changes { teleport { ship_id: 2 } } changes { teleport { ship_id: 9 } }");
  const std::vector<uint64_t> ships = RememberedIn(game.Step());
  EXPECT_THAT(ships, ::testing::Contains(2));
  EXPECT_THAT(ships, ::testing::Not(::testing::Contains(9)));
}

TEST_F(MemoryExchange, OneThatWaitsForItsShipIsGivenBackAndThenTakenUp) {
  const std::string bytes = game.memories.at(1);
  const MovingGame::Body body = game.bodies.extract(1).mapped();
  game.MoveWorld({});
  game.Fly(6);
  EXPECT_EQ(Packed(game.AskFor(1)), bytes);
  game.bodies[1] = body;
  game.Fly(1);
  EXPECT_EQ(game.Why(1).state(), "taxi");
  EXPECT_THAT(game.heard, ::testing::Not(::testing::Contains(::testing::StartsWith("1 CALL"))));
}

TEST_F(MemoryExchange, ABadOneCostsThatPilotItsMemoryAndNothingElse) {
  const std::string good = game.memories.at(1);
  std::string flipped = good;
  flipped[good.size() / 2] ^= 4;
  std::string newer = good;
  newer[0] = static_cast<char>(server::kMemoryVersion + 1);
  const std::string checked = newer.substr(0, 4) + newer.substr(8);
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size());
  for (unsigned byte = 0; byte < 4; ++byte) newer[4 + byte] = static_cast<char>(sum >> 8 * byte);
  saved::Pilot endless = game.AskFor(1);
  endless.mutable_wing()->mutable_power()->set_weights(0, INFINITY);

  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "damaged"},
      {good.substr(0, good.size() - 1), "damaged"},
      {flipped, "damaged"},
      {Packed(endless), "damaged"},
      {newer, "newer server"},
      {game.memories.at(3), "another kind of vehicle"},
      {std::string(server::kMaxMemoryBytes + 1, 'x'), "longer than"}};
  for (const auto& [bytes, words] : cases) {
    game.memories[1] = bytes;
    game.heard.clear();
    game.MoveWorld({});
    const v1::Reply& reply = game.Step();
    EXPECT_THAT(game.heard,
                ElementsAre("1 CODE_BAD_MEMORY", "1 CALL_REQUEST_TAXI", "1 CALL_CLEARED_TO_TAXI"));
    ASSERT_EQ(reply.problems_size(), 1);
    EXPECT_THAT(reply.problems(0).message(), HasSubstr(words));
    EXPECT_EQ(reply.commands().ship_ids_size(), 4);
  }
}

TEST_F(MemoryExchange, OnlyAShipWithAPilotHasOne) {
  game.Load(9, game.memories.at(3));
  game.Load(77, game.memories.at(3));
  game.next.add_memory_ids(9);
  game.next.add_memory_ids(78);
  game.Step();
  EXPECT_THAT(game.heard,
              ElementsAre("9 CODE_BAD_MEMORY", "77 CODE_UNKNOWN_ID", "78 CODE_UNKNOWN_ID"));
  EXPECT_FALSE(game.memories.contains(9));
}

TEST_F(MemoryExchange, AHandOverDropsOneThatWaits) {
  saved::Pilot gone = game.AskFor(2);
  gone.mutable_strip()->set_phase(saved::Strip::BAILED_OUT);
  game.Load(2, Packed(gone));
  game.Set(
      "changes { hand_over { ship_id: 2 flown_by: FLOWN_BY_HOST } } "
      "changes { hand_over { ship_id: 2 } }");
  game.Step();
  EXPECT_EQ(game.Why(2).state(), "hold");
  game.Load(2, Packed(gone));
  game.Step();
  EXPECT_EQ(game.Why(2).state(), "bail_out");
}

// Gives each field an absurd value, or none, with that chance.
void Scramble(google::protobuf::Message& message, double chance, std::mt19937& random) {
  using Field = google::protobuf::FieldDescriptor;
  constexpr std::array kFloats = {0.0F, -1.0F, 1e-30F, 3e38F, -3e38F, 1e9F, -1e5F, 0.5F};
  const auto& values = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const Field* field = message.GetDescriptor()->field(i);
    const bool is_hit = std::bernoulli_distribution(chance)(random);
    const float number = kFloats[random() % kFloats.size()];
    const uint32_t whole = random() % 4 == 0 ? ~0U : random() % 17;
    const int rows = field->is_repeated() ? values.FieldSize(message, field) : 0;
    const int row = rows > 0 ? static_cast<int>(random() % rows) : 0;
    const Field::CppType type = field->cpp_type();
    if (is_hit && (random() % 6 == 0 || type == Field::CPPTYPE_STRING)) {
      values.ClearField(&message, field);
    } else if (type == Field::CPPTYPE_MESSAGE && rows > 0) {
      Scramble(*values.MutableRepeatedMessage(&message, field, row), chance, random);
    } else if (field->is_repeated()) {
      if (!is_hit || rows == 0) continue;
      if (type == Field::CPPTYPE_FLOAT) values.SetRepeatedFloat(&message, field, row, number);
      if (type == Field::CPPTYPE_UINT32) values.SetRepeatedUInt32(&message, field, row, whole);
    } else if (type == Field::CPPTYPE_MESSAGE) {
      if (is_hit || values.HasField(message, field))
        Scramble(*values.MutableMessage(&message, field), chance, random);
    } else if (is_hit) {
      if (type == Field::CPPTYPE_FLOAT) values.SetFloat(&message, field, number);
      if (type == Field::CPPTYPE_DOUBLE) values.SetDouble(&message, field, number * 1e269);
      if (type == Field::CPPTYPE_UINT32) values.SetUInt32(&message, field, whole);
      if (type == Field::CPPTYPE_UINT64) values.SetUInt64(&message, field, whole);
      if (type == Field::CPPTYPE_BOOL) values.SetBool(&message, field, whole % 2 == 0);
      if (type == Field::CPPTYPE_ENUM)
        values.SetEnumValue(&message, field, static_cast<int>(whole));
    }
  }
}

// Its own next memory is refused if any number in the pilot is no longer finite.
TEST_F(MemoryExchange, AbsurdValuesLeaveAPilotThatFlies) {
  const std::vector<saved::Pilot> sound = {game.AskFor(1), game.AskFor(2), game.AskFor(3),
                                           game.AskFor(4)};
  const auto bodies = game.bodies;
  std::mt19937 random(52);
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    game.bodies = bodies;
    for (uint64_t id = 1; id <= sound.size(); ++id) {
      saved::Pilot contents = sound[id - 1];
      Scramble(contents, round % 2 == 0 ? 0.1 : 0.5, random);
      contents.set_family(sound[id - 1].family());
      game.memories[id] = Packed(contents);
    }
    game.MoveWorld({});
    game.Fly(0.5);
    const v1::Controls& controls = game.Step().commands();
    ASSERT_EQ(controls.ship_ids_size(), 4);
    for (const auto* column : {&controls.throttle(), &controls.pitch(), &controls.roll()})
      EXPECT_THAT(*column, ::testing::Each(::testing::FloatNear(0, 1)));
    for (uint64_t id = 1; id <= sound.size(); ++id) EXPECT_NO_THROW(game.AskFor(id)) << id;
  }
}

// Saved games hold such bytes, so these are never edited. A new version adds its own.
constexpr const char* kTaxiingInVersion1 =
    "AQAAAFa72UYIBBEAANDRzAw0QBobCQAAAAAAAERAEQAAAAAAwGJAGQAAAAAAAPg/IgAqpAEIAhACGhppdCB3YXMgb3Jk"
    "ZXJlZCB0byB0YWtlIG9mZi0AAKBBMgRob21lOgIwOUIBMn0AAKBBhQEAAMA/igFkCkgAACBCAAAWQwAAAAAAACBCAADI"
    "QgAAAAAAAAAAAADIQgAAAAAAgCLEAADIQgAAAAAAgCLEAAAAAAAAAAAAgCJEAAAAAAAAAAAiBBEHBQMqEAAASEIAALRC"
    "AAA5RAAAUkQwFDIUCgUNAACAPyIEaG9tZSoBMjABOAE6AEIWCg4KCHRha2Vfb2ZmCgAKABABIAEoAX0YGRZDhQFU7V9B"
    "kgGeBwoUAABIQgAAXEMAAOBAAACQQQAAgD8S+QEKOw2mm0Q8EjQKGAAAAAAAAEBAAAAgwAAAQMAAAAAAAAAAPxIYAADA"
    "PwAAQEAAACBAAACAQJqZGT8AAIA/CjsNj8J1PRI0ChgAAAAAAABAQAAAIMAAAEDAAAAAAAAAAD8SGAAAwD8AAEBAAAAg"
    "QAAAgECamRk/AACAPwo7DSlcDz4SNAoYAAAAAAAAQEAAACDAAABAwAAAAAAAAAA/EhgAAMA/AABAQAAAIEAAAIBAmpkZ"
    "PwAAgD8KOw2amZk+EjQKGAAAAAAAAEBAAAAgwAAAQMAAAAAAAAAAPxIYAADAPwAAQEAAACBAAACAQJqZGT8AAIA/FY/C"
    "dT0S+QEKOw2mm0Q8EjQKGAAAAAAAAMA/AADAvwAAQMDNzEw/AAAAABIYAABAPwAAwD8AAMA/AACgQJqZmT7NzEw+CjsN"
    "j8J1PRI0ChgAAAAAAADAPwAAwL8AAEDAzcxMPwAAAAASGAAAQD8AAMA/AADAPwAAoECamZk+zcxMPgo7DSlcDz4SNAoY"
    "AAAAAAAAwD8AAMC/AABAwM3MTD8AAAAAEhgAAEA/AADAPwAAwD8AAKBAmpmZPs3MTD4KOw2amZk+EjQKGAAAAAAAAMA/"
    "AADAvwAAQMDNzEw/AAAAABIYAABAPwAAwD8AAMA/AACgQJqZmT7NzEw+FY/CdT0S+QEKOw2mm0Q8EjQKGAAAAACamRk/"
    "zczMvgAAAEAAAAAAmpkZvxIYmpmZPpqZGT/NzMw+AAAAQM3MTD6amZk+CjsNj8J1PRI0ChgAAAAAmpkZP83MzL4AAABA"
    "AAAAAJqZGb8SGJqZmT6amRk/zczMPgAAAEDNzEw+mpmZPgo7DSlcDz4SNAoYAAAAAJqZGT/NzMy+AAAAQAAAAACamRm/"
    "EhiamZk+mpkZP83MzD4AAABAzcxMPpqZmT4KOw2amZk+EjQKGAAAAACamRk/zczMvgAAAEAAAAAAmpkZvxIYmpmZPpqZ"
    "GT/NzMw+AAAAQM3MTD6amZk+FY/CdT0aPQosChTNzMw9AACAQAAAAAAAAAAAAAAAABIUmpmZPgAAAEAK16M9CtejPQrX"
    "oz0VzczMPS3bD8k/Nd41+j0iLAoUzczMPQAAgD4AAAAAvHSTPOxRuD0SFJqZmT4AAIA+j8J1PKabRDzNzEw9KgoNAACg"
    "QR0AAIA/PQAAgD9FZmZmP1IKXZqZmT9lAACAP12amZk+";
constexpr const char* kPatrollingInVersion1 =
    "AQAAAHzwoOkIAhEAAKCemRk0QBobCQBAyiYiB4FAEQAAAAAAiLNAGQAAAAAAAFlAIgUN///vQSoAMgsKBQ0AAIA/MAE4"
    "AToAQh8KFwoGcGF0cm9sCgEyCgEwGgUNInKswyABEAEgASgDigFwChwAAPBBAACgQQAAoEEAAKBB2w9JQNsPSUDbD0lA"
    "EgkKAQASBIY1AUESCQoBABIEhjUBQRIJCgEAEgSGNQFBEgASABIAGAE1o7zuQV0AAIA/Yh10aHJ1c3RlcnMudGhyb3R0"
    "bGUuYWNjZWxfbXBzMg==";

TEST(MemoryVersion, TheFirstStillOpens) {
  MovingGame game(absl::StrCat(kDefineDrone, kDefineFighter, PlaceField("home", 0)));
  game.Spawn(1, "fighter", {40, 150, 1.5});
  game.Spawn(3, "drone", {545, 5000, 100});
  game.Order("ship_id: 1", "take_off {}");
  game.Order("ship_id: 3",
             "patrol { points { x: 200 y: 5000 z: 100 } points { x: 4000 y: 5000 z: 100 } }");
  for (const auto& [id, text] :
       {std::pair(1, kTaxiingInVersion1), std::pair(3, kPatrollingInVersion1)}) {
    std::string bytes;
    ASSERT_TRUE(absl::Base64Unescape(text, &bytes));
    game.Load(id, bytes);
  }
  EXPECT_EQ(game.AskFor(3).alone().current().points_passed(), 1U);
  EXPECT_THAT(game.heard, IsEmpty());
  EXPECT_EQ(game.Why(1).maneuver(), "to_runway");
  const pilot::World& world = game.world();
  EXPECT_NEAR(world.LearntSheet(world.Find(3)->handle).thrusters().throttle().accel_mps2(), 8, 0.2);
}

TEST(MemoryRound, BringsEachOnceInFiveSecondsWhetherOrNotTicksAreSkipped) {
  for (const int flown_every : {1, 4}) {
    MovingGame game(kDefineDrone);
    game.explains = false;
    for (uint64_t id = 1; id <= 200; ++id) game.Spawn(id, "drone", {100.0 * id, 0, 0});
    game.Fly(1);
    std::vector<uint64_t> ids;
    for (int tick = 1; tick <= 100; ++tick) {
      const std::vector<uint64_t> more = RememberedIn(game.Step(tick % flown_every == 0));
      EXPECT_LE(more.size(), 2U * flown_every + 1);
      ids.insert(ids.end(), more.begin(), more.end());
    }
    EXPECT_NEAR(static_cast<double>(ids.size()), 200, 1);
    EXPECT_GE(std::set(ids.begin(), ids.end()).size(), 199U);
  }
}

TEST(MemoryRound, IsBoundedInOneReply) {
  MovingGame game(kDefineDrone);
  game.explains = false;
  for (uint64_t id = 1; id <= 600; ++id) game.Spawn(id, "drone", {100.0 * id, 0, 0});
  EXPECT_LE(game.Step().memories_size(), 1);
  for (int tick = 0; tick < 100; ++tick) game.Step(/*fly=*/false);
  EXPECT_EQ(game.Step().memories_size(), 256);
}

TEST(MemoryRound, WithoutKeepMemoriesBringsOnlyWhatIsAskedForThoughThatTickIsSkipped) {
  pilot::Workers workers;
  server::Session session({}, workers);
  ASSERT_TRUE(session.Handle(Request(kOpen), true).ok());
  EXPECT_THAT(session.response()->greeting().capabilities(), ::testing::Contains("memories"));
  const auto tick = [&](int number, const std::string& text, bool fly) {
    EXPECT_TRUE(
        session.Handle(Request("tick { time_s: ", number, " ", text, StatesOf({1, 2}), "}"), fly)
            .ok());
    return fly ? RememberedIn(session.response()->reply()) : std::vector<uint64_t>();
  };
  EXPECT_THAT(tick(0, kDefineScout + SpawnScout(1) + SpawnScout(2, 2), true), IsEmpty());
  tick(1, "memory_ids: [2, 2] ", false);
  EXPECT_THAT(tick(2, "", true), ElementsAre(2));
  for (int number = 3; number < 15; ++number) EXPECT_THAT(tick(number, "", true), IsEmpty());
}

}  // namespace
}  // namespace sortie::testing
