// Each index finds what a look at everything finds.
#include <gmock/gmock.h>

#include <random>

#include "pilot/engine/world.h"
#include "pilot/sense/contacts.h"
#include "pilot/space/primitives.h"
#include "proto/sheet_check.h"
#include "tests/support/protocol.h"

namespace sortie::pilot {
namespace {

class Indexes : public ::testing::Test {
 protected:
  uint32_t Below(uint32_t count) { return static_cast<uint32_t>(dice_() % count); }
  Position Anywhere() {
    Position point;
    for (int axis = 0; axis < 3; ++axis) point[axis] = Below(100'000) / 100.0;
    return point;
  }

  // `sheet` follows a hull.
  static std::shared_ptr<const Vehicle> TypeWith(const std::string& sheet) {
    v1::VehicleType type;
    EXPECT_TRUE(
        google::protobuf::TextFormat::ParseFromString("hull { radius_m: 2 } " + sheet, &type));
    EXPECT_FALSE(CompleteVehicle(type));
    return MakeVehicle(type);
  }
  void AddShip(const std::shared_ptr<const Vehicle>& vehicle, uint32_t team) {
    const auto slot = static_cast<uint32_t>(scene_.ships.size());
    scene_.ships.push_back({.motion = {.position = Anywhere()},
                            .vehicle = vehicle,
                            .handle = {slot, slot + 1},
                            .team = team,
                            .present = true,
                            .on_ground = Below(3) == 0});
  }
  void Relate(uint32_t a, uint32_t b, v1::SetRelation::Relation relation) {
    scene_.relations.Set(a, b, relation);
    if (scene_.relations.Commit()) contacts_.Regroup();
  }

  std::mt19937 dice_{17};
  Scene scene_;
  Contacts contacts_{scene_};
};

TEST_F(Indexes, OfZonesThatComeMoveAndGo) {
  std::vector<Zone> all;  // In the order of their placing.
  int forbidden = 0;
  for (int step = 0; step < 1500; ++step) {
    const uint32_t number = Below(60);
    const std::string name = std::to_string(number);
    std::erase_if(all, [&](const Zone& zone) { return zone.name == name; });
    if (Below(20) == 0) {
      scene_.zones.Remove(name);
    } else {
      all.push_back({.name = name,
                     .kind = number == 0       ? v1::Zone::KIND_KEEP_IN
                             : number % 2 == 0 ? v1::Zone::KIND_CLOUD
                                               : v1::Zone::KIND_KEEP_OUT,
                     .shape = Below(2) == 0 ? v1::Zone::kBoxSize : v1::Zone::kSphereRadius,
                     .position = Anywhere(),
                     .orientation = Rotation(Anywhere().cast<float>()),
                     .half_size_m = Anywhere().cast<float>() / 3,
                     .team = (number + 1) % 3});
      scene_.zones.Place(all.back());
    }
    scene_.zones.Commit();
    const Position point = Anywhere();
    const Vec3 move = Between(point, Anywhere());
    const uint32_t team = 1 + Below(2);
    const auto first =
        std::ranges::find_if(all, [&](const Zone& zone) { return zone.Forbids(team, point); });
    const Zone* found = scene_.zones.Forbids(team, point);
    ASSERT_EQ(found != nullptr ? found->name : "", first != all.end() ? first->name : "");
    forbidden += found != nullptr ? 1 : 0;
    int crossed = 0;
    scene_.zones.VisitAlong(v1::Zone::KIND_CLOUD, point, move, [&](const Zone& zone) {
      crossed += zone.Cross(point, move) ? 1 : 0;
      return true;
    });
    ASSERT_EQ(crossed, std::ranges::count_if(all, [&](const Zone& zone) {
                return zone.kind == v1::Zone::KIND_CLOUD && zone.Cross(point, move);
              }));
  }
  EXPECT_GT(forbidden, 100);
}

TEST_F(Indexes, OfPiecesThatComeMoveAndGo) {
  Primitives primitives(scene_.level);
  std::map<std::string, Bounds> all;
  for (int step = 0; step < 300; ++step) {
    for (uint32_t edits = Below(step % 20 == 0 ? 300 : 6); edits > 0; --edits) {
      const std::string name = std::to_string(Below(600));
      if (Below(4) == 0) {
        ASSERT_EQ(scene_.level.Remove(name), all.erase(name) > 0);
        continue;
      }
      const Position at = Anywhere();
      primitives.PlaceBox(name, {.position = at});
      all[name] = Bounds(Position(at.array() - 0.5), Position(at.array() + 0.5));
    }
    scene_.level.Commit();
    const Position point = Anywhere();
    double nearest_m = 2000;
    Bounds whole;
    for (const auto& [name, box] : all) {
      nearest_m = std::min(nearest_m, box.exteriorDistance(point));
      whole.extend(box);
    }
    ASSERT_NEAR(scene_.level.Nearest(point, 2000).distance_m, nearest_m, 0.01);
    ASSERT_TRUE(all.empty() || scene_.level.Extent().isApprox(whole));
    std::vector<NearTriangle> gathered;
    scene_.level.Gather(point, 2000, {}, gathered);
    ASSERT_EQ(gathered.size(), 12 * all.size());
  }
}

TEST_F(Indexes, OfTheEnemiesThatEachShipKnows) {
  const std::array types = {TypeWith(""), TypeWith("senses { range_m: 100 }"),
                            TypeWith("senses { range_m: 100 no_radio: true }")};
  constexpr uint32_t kShips = 300;
  // More teams than the index has bits for, though most ships are in a few.
  for (uint32_t i = 0; i < kShips; ++i) AddShip(types[Below(3)], i < 50 ? i : 1 + Below(5));
  scene_.any_grounded = true;
  size_t known = 0;
  for (int step = 0; step < 200; ++step) {
    Relate(1 + Below(3), 4 + Below(3), static_cast<v1::SetRelation::Relation>(1 + Below(3)));
    for (int i = 0; i < 5; ++i) {
      contacts_.Note(scene_.ships[Below(kShips)], scene_.ships[Below(kShips)], 60, Below(2) == 0);
      contacts_.SetOverride(1 + Below(3), scene_.ships[Below(kShips)].handle,
                            static_cast<v1::SetVisibility::Visibility>(Below(3)));
    }
    scene_.index.Rebuild(scene_.ships);
    contacts_.Reindex();
    const Ship& viewer = scene_.ships[Below(kShips)];
    const auto realm = static_cast<Realm>(Below(3));
    const Position near = Anywhere();
    std::vector<std::pair<float, uint32_t>> all;
    for (const Ship& other : scene_.ships) {
      const float gap_m = Distance(near, other.motion.position) - other.vehicle->radius_m;
      if (scene_.AreEnemies(viewer, other) && contacts_.Known(viewer, other.handle) != nullptr &&
          gap_m < 500 && (realm == Realm::kAny || other.grounded() == (realm == Realm::kGround)))
        all.emplace_back(gap_m, other.handle.slot);
    }
    std::ranges::sort(all);
    const ShipIndex::Found found = contacts_.Enemies(viewer, near, 500, 8, realm);
    ASSERT_EQ(found.size, std::min<size_t>(all.size(), 8)) << step;
    for (size_t i = 0; i < found.size; ++i) ASSERT_EQ(found.ships[i].slot, all[i].second) << step;
    known += found.size;
  }
  EXPECT_GT(known, 500);
}

TEST_F(Indexes, ATeamHearsItsOwnAlliesOnlyAndKeepsWhatItKnewWhenTheyPart) {
  for (uint32_t team = 1; team <= 6; ++team) AddShip(TypeWith("senses { range_m: 100 }"), team);
  const Ships& ships = scene_.ships;
  const auto who_knows = [&](const Ship& enemy) {
    std::string teams;
    for (const Ship& viewer : std::span(ships).first(3)) {
      if (contacts_.Known(viewer, enemy.handle) != nullptr) teams += std::to_string(viewer.team);
    }
    return teams;
  };
  Relate(1, 2, v1::SetRelation::RELATION_ALLY);
  contacts_.Note(ships[1], ships[3], 60);
  Relate(2, 3, v1::SetRelation::RELATION_ALLY);
  contacts_.Note(ships[2], ships[4], 60);
  Relate(1, 2, v1::SetRelation::RELATION_NEUTRAL);
  contacts_.Note(ships[0], ships[5], 60);
  EXPECT_THAT(who_knows(ships[3]), ::testing::StartsWith("12"));
  EXPECT_EQ(who_knows(ships[4]), "23");
  EXPECT_EQ(who_knows(ships[5]), "1");
}

TEST_F(Indexes, ASearchAsksAboutNoShipOfAnotherRealmAndNoMoreThanItMay) {
  const auto type = TypeWith("");
  for (uint32_t i = 0; i < 2000; ++i) AddShip(type, 1 + i % 2);
  scene_.index.Rebuild(scene_.ships);
  int asked = 0;
  const auto refuses = [&](ShipHandle ship) {
    EXPECT_TRUE(scene_.ships[ship.slot].grounded());
    return ++asked < 0;
  };
  scene_.index.Nearest({.asker = scene_.ships.data(),
                        .from = Anywhere(),
                        .side = ShipIndex::Side::kEnemies,
                        .accepts = refuses,
                        .realm = Realm::kGround,
                        .most_tried = 64});
  EXPECT_EQ(asked, 64);
}

}  // namespace
}  // namespace sortie::pilot
