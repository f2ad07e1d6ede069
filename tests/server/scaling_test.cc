// Ten times the job should take about ten times the CPU. The bounds leave room for caches and for a
// busy machine, and each test prints what it measured.
#include <functional>

#include "tests/server/stage.h"

namespace sortie::testing {
namespace {

constexpr int kFewShips = 300;
constexpr double kAimForTenTimes = 13;
constexpr double kMostForTenTimes = 20;

// Rows of 50, 200 m apart.
Stage::Point OnGrid(int i, double x_m = 0, double z_m = 500) {
  const int row = i / 50;
  return {x_m + 200.0 * (i % 50), 200.0 * row, z_m};
}

// "lookout" is a scout with eyes.
void DefineScalingTypes(Stage& stage) {
  v1::Change lookout = Request("tick { ", kDefineScout, " }").tick().changes(0);
  lookout.mutable_define_vehicle()->set_name("lookout");
  v1::Senses& senses = *lookout.mutable_define_vehicle()->mutable_type()->mutable_senses();
  senses.set_eyes(true);
  senses.set_range_m(1000);
  stage.Change() = lookout;
  stage.Change("define_vehicle { name: 'mark' text: 'hull { radius_m: 3 }' }");
  stage.Change("define_vehicle { name: 'truck' text: 'hull { radius_m: 3 } surface {}' }");
  stage.Change("define_vehicle { name: 'rock' text: 'hull { radius_m: 3 } obstacle {}' }");
  stage.Change("define_vehicle { name: 'dart' text: 'hull { radius_m: 1 } missile {}' }");
  stage.Change(
      "define_vehicle { name: 'plane' text: 'hull { length_m: 10 width_m: 11 height_m: 3 } "
      "fixed_wing { stall_speed_mps: 50 max_g: 7 wheels {} } "
      "weapons { gun { muzzle_speed_mps: 850 range_m: 700 } }' }");
}

void SpawnUnpiloted(Stage& stage, const char* vehicle, uint32_t team, const Stage::Point& at,
                    double x_mps = 0) {
  stage.Spawn(vehicle, team, at, x_mps).set_flown_by(v1::FLOWN_BY_HOST);
}

// Of the cheapest of three half seconds.
double SteadyCpu(
    Stage& stage, const std::function<void()>& each_tick = [] {}) {
  const v1::Reply& first = stage.Tick();
  EXPECT_EQ(first.problems_size(), 0) << first.problems(0).message();
  EXPECT_GT(first.commands().ship_ids_size(), 0);
  double least_s = 1e9;
  for (int round = 0; round < 3; ++round) {
    stage.cpu_s = 0;
    for (int tick = 0; tick < 30; ++tick) {
      each_tick();
      stage.Tick();
    }
    least_s = std::min(least_s, stage.cpu_s);
  }
  return least_s;
}

void ExpectCpuRatio(double base_s, double other_s, double most) {
  std::printf("%.2f ms, then %.2f ms: %.1f times\n", 1e3 * base_s, 1e3 * other_s, other_s / base_s);
  EXPECT_LT(other_s / base_s, most);
}

// `cost` returns the CPU time for so many ships.
void ExpectLinearCost(const std::function<double(Stage&, int)>& cost) {
  std::array<double, 2> cpu_s = {1e9, 1e9};
  // A busy machine only ever adds time, so a doubtful result is measured again.
  for (int round = 0; round < 3 && (round == 0 || cpu_s[1] > kAimForTenTimes * cpu_s[0]); ++round) {
    for (size_t i = 0; i < cpu_s.size(); ++i) {
      Stage stage;
      DefineScalingTypes(stage);
      cpu_s[i] = std::min(cpu_s[i], cost(stage, i == 0 ? kFewShips : 10 * kFewShips));
    }
  }
  ExpectCpuRatio(cpu_s[0], cpu_s[1], kMostForTenTimes);
}

void PlaceZones(Stage& stage, const char* kind, int ships) {
  for (int i = 0; i < ships / 3; ++i) {
    stage.Change("place_zone { name: '", i, "' kind: ", kind,
                 " team: 2 sphere_radius: 20 position ", Stage::Text(OnGrid(3 * i, 100, 540)), "}");
  }
}

void SpawnTwoSides(Stage& stage, int ships) {
  for (int i = 0; i < ships; ++i) stage.Spawn("lookout", 1 + i % 2, OnGrid(i));
}

// For comparison: what this has over ten is the processor's caches.
TEST(TenTimesTheShips, WithNothingElse) {
  ExpectLinearCost([](Stage& stage, int ships) {
    for (int i = 0; i < ships; ++i) stage.Spawn("scout", 1, OnGrid(i));
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, WithOneEnemySeenAndTheRestOutOfSight) {
  ExpectLinearCost([](Stage& stage, int ships) {
    for (int i = 0; i < ships; ++i) {
      stage.Spawn("lookout", 1, OnGrid(i));
      SpawnUnpiloted(stage, "mark", 2, OnGrid(i, i == 0 ? -100 : 50'000));
    }
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, HiddenByTheHostOnEveryTick) {
  ExpectLinearCost([](Stage& stage, int ships) {
    for (int i = 0; i < ships; ++i)
      stage.Spawn(i % 4 < 2 ? "scout" : "lookout", 1 + i % 2, OnGrid(i));
    const auto hide = [&] {
      for (int i = 0; i < ships; ++i) {
        v1::SetVisibility& change = *stage.Change().mutable_set_visibility();
        change.set_ship_id(i);
        change.set_team(2 - i % 2);
        change.set_visibility(v1::SetVisibility::VISIBILITY_HIDDEN);
      }
    };
    hide();
    return SteadyCpu(stage, hide);
  });
}

TEST(TenTimesTheShips, AndTheClouds) {
  ExpectLinearCost([](Stage& stage, int ships) {
    SpawnTwoSides(stage, ships);
    PlaceZones(stage, "KIND_CLOUD", ships);
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, AndTheKeepOutZones) {
  ExpectLinearCost([](Stage& stage, int ships) {
    SpawnTwoSides(stage, ships);
    PlaceZones(stage, "KIND_KEEP_OUT", ships);
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, AndTheSearchlightsWhichAllMove) {
  ExpectLinearCost([](Stage& stage, int ships) {
    SpawnTwoSides(stage, ships);
    return SteadyCpu(stage, [&] { PlaceZones(stage, "KIND_SEARCHLIGHT", ships); });
  });
}

TEST(TenTimesTheShips, AndTheAlliedTeams) {
  ExpectLinearCost([](Stage& stage, int ships) {
    const int teams = ships / 30;
    for (int i = 0; i < ships; ++i)
      stage.Spawn("lookout", i % 2 == 0 ? 1 + i / 2 % teams : 999, OnGrid(i));
    for (int a = 1; a <= teams; ++a) {
      for (int b = 1; b < a; ++b)
        stage.Change("set_relation { team: ", a, " other_team: ", b, " relation: RELATION_ALLY }");
    }
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, AndTheAirfields) {
  ExpectLinearCost([](Stage& stage, int ships) {
    for (int i = 0; i < ships; ++i) stage.Spawn("scout", 1, OnGrid(i));
    for (int i = 0; i < ships / 3; ++i) {
      stage.Change("place_airfield { name: '", i, "' team: ", 1 + i % 2, " parking { position ",
                   Stage::Text(OnGrid(3 * i, 0, 0)), "} }");
    }
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, WaitingForAParkingPlace) {
  ExpectLinearCost([](Stage& stage, int ships) {
    std::string places;
    for (int i = 0; i < 20; ++i)
      places += "parking { position " + Stage::Text(OnGrid(i, 0, 0)) + "} ";
    stage.Change("place_airfield { name: 'pads' ", places, "}");
    for (int i = 0; i < ships; ++i) stage.Spawn("scout", 1, OnGrid(i));
    // The last to be spawned get the places.
    for (int i = ships - 1; i >= 0; --i) {
      stage.Change("give_orders { ship_id: ", i, " orders { land {} } }");
      if (i == ships - 20) stage.Tick();
    }
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, AmongRocksAndMissilesThatAreNoDanger) {
  ExpectLinearCost([](Stage& stage, int ships) {
    for (int i = 0; i < ships; ++i) {
      stage.Spawn("scout", 1, OnGrid(i));
      SpawnUnpiloted(stage, "rock", 0, OnGrid(i, 100));
      SpawnUnpiloted(stage, "dart", 2, OnGrid(i, 0, 700), 50);
    }
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, OverGroundUnits) {
  ExpectLinearCost([](Stage& stage, int ships) {
    for (int i = 0; i < ships; ++i) {
      stage.Spawn("plane", 1, OnGrid(i, 0, 3000), 120);
      SpawnUnpiloted(stage, "truck", 2, OnGrid(i, 0, 0));
    }
    return SteadyCpu(stage);
  });
}

TEST(TenTimesTheShips, WhenAllGroundUnitsAreDestroyedInOneTick) {
  ExpectLinearCost([](Stage& stage, int ships) {
    for (int i = 0; i < ships; ++i) stage.Spawn("scout", 1, OnGrid(i));
    double least_s = 1e9;
    for (int round = 1; round <= 3; ++round) {
      for (int i = 0; i < ships; ++i) SpawnUnpiloted(stage, "truck", 2, OnGrid(i, 0, 0));
      for (int tick = 0; tick < 30; ++tick) stage.Tick();
      for (int i = 0; i < ships; ++i) stage.Destroy(round * ships + i);
      stage.cpu_s = 0;
      EXPECT_EQ(stage.Tick().problems_size(), 0);
      least_s = std::min(least_s, stage.cpu_s);
    }
    return least_s;
  });
}

TEST(UsualCost, ADoorReindexesOnlyItselfAfterPiecesWereStreamedIn) {
  constexpr int kPieces = 20'000;
  std::array<double, 2> cpu_s{};
  for (const bool streamed : {false, true}) {
    Stage stage;
    for (int i = 0; i < 100; ++i) stage.Spawn("scout", 1, OnGrid(7 * i, 0, 15), 5);
    for (int i = 0; i < kPieces; ++i) {
      stage.Box(absl::StrCat(i), OnGrid(i * 7919 % kPieces, 0, 0));
      if (streamed && i % 100 == 99) stage.Tick();
    }
    for (int tick = 0; tick < (streamed ? 0 : kPieces / 100); ++tick) stage.Tick();
    const pilot::Level& level = stage.session.world().level();
    EXPECT_LT(level.indexed_count(), 20 * kPieces);
    double x_m = 0;
    const auto swing = [&] { stage.Move("77", {x_m += 0.1, 100, 0}); };
    swing();
    stage.Tick();
    const size_t before = level.indexed_count();
    cpu_s[streamed ? 1 : 0] = SteadyCpu(stage, swing);
    EXPECT_EQ(level.indexed_count() - before, 90);
  }
  ExpectCpuRatio(cpu_s[0], cpu_s[1], 3);
}

TEST(UsualCost, OfAnAircraftWithTheGreatestGroundClearance) {
  for (const double height_m : {1000, 4000}) {
    std::vector<double> cpu_s;
    for (const int clearance_m : {60, 10'000}) {
      Stage stage;
      DefineScalingTypes(stage);
      v1::FlyRequest hills = Request(
          "shape_chunk { name: 'hills' height_field { columns: 150 row_spacing: 100 "
          "column_spacing: 100 } }");
      for (int i = 0; i < 150 * 150; ++i)
        hills.mutable_shape_chunk()->mutable_height_field()->add_heights(
            static_cast<float>(i * 37 % 41));
      stage.Send(hills);
      stage.Change("place_piece { position { x: -2500 y: 7500 } instance { shape: 'hills' } }");
      stage.Change("define_doctrine { name: 'd' doctrine { airmanship { ground_clearance_m: ",
                   clearance_m, " } } }");
      for (int i = 0; i < 100; ++i)
        stage.Spawn("plane", 1, OnGrid(5 * i, 0, height_m), 120).set_doctrine("d");
      cpu_s.push_back(SteadyCpu(stage));
    }
    ExpectCpuRatio(cpu_s[0], cpu_s[1], 3);
  }
}

// A runway, and so many taxiways of 7 points each way, which all cross.
void PlaceGridAirfield(Stage& stage, const std::string& name, int ways) {
  v1::Airfield& airfield = *stage.Change().mutable_place_airfield();
  airfield.set_name(name);
  v1::Runway& runway = *airfield.add_runways();
  runway.set_name("09");
  Stage::Write({0, -100, 0}, runway.mutable_start());
  Stage::Write({2000, -100, 0}, runway.mutable_end());
  for (int way = 0; way < 2 * ways; ++way) {
    v1::Taxiway& taxiway = *airfield.add_taxiways();
    for (int point = 0; point < 7; ++point) {
      const double along_m = 10.0 * ways * point;
      const double across_m = 60.0 * (way % ways);
      Stage::Write(
          way < ways ? Stage::Point{along_m, across_m, 0} : Stage::Point{across_m, along_m, 0},
          taxiway.add_points());
    }
  }
  for (int place = 0; place < 4 * ways; ++place)
    Stage::Write({15.0 * place, 20, 0}, airfield.add_parking()->mutable_position());
}

TEST(TenTimesTheJunctions, OfAnAirfield) {
  std::vector<double> cpu_s;
  std::vector<size_t> nodes;
  for (const int ways : {18, 60}) {
    Stage stage;
    double least_s = 1e9;
    for (int round = 0; round < 5; ++round) {
      PlaceGridAirfield(stage, "field", ways);
      stage.cpu_s = 0;
      ASSERT_EQ(stage.Tick().problems_size(), 0);
      least_s = std::min(least_s, stage.cpu_s);
    }
    cpu_s.push_back(least_s);
    nodes.push_back(stage.session.world().FindAirfield("field")->net.nodes().size());
    // The crossings, the far ends, the runway's ends, and the parking places with their feet.
    EXPECT_EQ(nodes.back(), ways * ways + 2 * ways + 2 + 5 * ways + 1);
  }
  ASSERT_GT(nodes[1], 8 * nodes[0]);
  ExpectCpuRatio(cpu_s[0], cpu_s[1], kMostForTenTimes);
}

TEST(TenTimesThePieces, InBatchesWhileTheirShapeIsIndexed) {
  std::vector<double> cpu_s;
  for (const int pieces : {5000, 50'000}) {
    Stage stage;
    stage.Tick();
    v1::FlyRequest shape = Request(
        "shape_chunk { name: 's' height_field { columns: 100 row_spacing: 1 column_spacing: 1 } }");
    shape.mutable_shape_chunk()->mutable_height_field()->mutable_heights()->Resize(10'000, 0);
    stage.Send(shape);
    stage.cpu_s = 0;
    for (int i = 0; i < pieces; ++i) {
      v1::Piece& piece = *stage.Change().mutable_place_piece();
      piece.set_name(absl::StrCat(i));
      piece.mutable_instance()->set_shape("s");
      Stage::Write(OnGrid(i), piece.mutable_position());
      if (i % 50 == 49) stage.SendAhead();
    }
    cpu_s.push_back(stage.cpu_s);
    for (int tick = 0; tick < 4; ++tick) stage.Tick();
    EXPECT_EQ(stage.session.world().level().piece_count(), pieces);
  }
  ExpectCpuRatio(cpu_s[0], cpu_s[1], 30);
}

}  // namespace
}  // namespace sortie::testing
