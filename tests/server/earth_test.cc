#include "hosts/arena/globe.h"
#include "server/session/frame.h"
#include "tests/server/stage.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

std::string OpenOnEarth(double latitude_deg, double longitude_deg, const std::string& more = "") {
  return absl::StrCat("open { protocol_version: 1 axes { earth { latitude_deg: ", latitude_deg,
                      " longitude_deg: ", longitude_deg, " } } ", more, " }");
}

pilot::Position AsPosition(const Vec3& v) { return {v.x, v.y, v.z}; }

// The truth is a step through space, by the ellipsoid alone.
TEST(Earth, VelocitiesAndAttitudesAgreeWithHowPlacesMove) {
  for (const Vec3& middle :
       std::vector<Vec3>{{0, 0}, {70, 180}, {-70, -179}, {64, -22}, {88, 30}}) {
    const server::Frame frame(Request(OpenOnEarth(middle.x, middle.y)).open().axes());
    for (int corner = 0; corner < 8; ++corner) {
      const btVector3 way = btVector3(1, 0, 0).rotate({0, 0, 1}, corner * 0.8);
      const Vec3 place = arena::Moved(middle, way * 700'000 + btVector3(0, 0, corner * 1500));
      SCOPED_TRACE(absl::StrCat(place.x, ", ", place.y));
      const btQuaternion attitude(btVector3(1, corner, -2).normalized(), 0.5 + corner);
      const arena::GeoState body{place, attitude, quatRotate(attitude, {200, 0, 0})};
      const State state = body.ForPilots();

      const pilot::Position point = frame.Point(AsPosition(place));
      const server::Frame here = frame.At(point);
      const pilot::Position moved = (frame.Point(AsPosition(body.After(0.01).place)) - point) * 100;
      const pilot::Position velocity = here.Vector(AsPosition(state.velocity));
      const Quat& q = state.orientation;
      const pilot::Vec3 nose = here.Orientation(q.x, q.y, q.z, q.w).value() * pilot::Vec3::UnitX();
      EXPECT_EQ(point.z(), place.z);
      EXPECT_LT((velocity - moved).norm(), 0.01);
      EXPECT_LT((nose.cast<double>() - moved.normalized()).norm(), 0.004);
      const pilot::Position back = frame.HostPoint(point);
      EXPECT_LT(arena::LineBetween(place, {back.x(), back.y(), back.z()}).length(), 1e-4);
    }
  }
}

TEST(Earth, EitherNameOfAMeridianIsOnePlace) {
  const server::Frame frame(Request(OpenOnEarth(70, -179)).open().axes());
  EXPECT_LT((frame.Point({70, 181, 5}) - frame.Point({70, -179, 5})).norm(), 1e-6);
  EXPECT_NEAR(frame.Point({70, 179, 0}).y(), 76'360, 100);
}

TEST(Earth, ABadOpeningIsRefused) {
  for (const auto& [open, words] : std::vector<std::pair<std::string, const char*>>{
           {OpenOnEarth(91, 0), "latitude_deg"},
           {OpenOnEarth(0, NAN), "longitude_deg"},
           {OpenOnEarth(0, 0, "whiskers_per_ship: 24"), "use terrain"},
           {OpenOnEarth(0, 0, "terrain { spacing_m: 0 }"), "terrain.spacing_m"},
           {OpenOnEarth(0, 0, "terrain { highest_m: inf }"), "terrain.highest_m"},
           {OpenOnEarth(0, 0, "terrain { max_megabytes: 1 }"), "terrain.max_megabytes"}}) {
    pilot::Workers workers;
    EXPECT_THAT(std::string(server::Session({}, workers).Handle(Request(open), true).message()),
                HasSubstr(words));
  }
}

TEST(Earth, WhatHasNoPlaceOnItIsAProblem) {
  for (const auto& [change, words] : std::vector<std::pair<const char*, const char*>>{
           {"shift_origin { origin { x: 1 } }", "the Earth has no origin"},
           {"set_air { origin_altitude_m: 500 }", "has its altitude"},
           {"give_orders { orders { go_to { position { x: -22 y: 64 } } } }",
            "degrees north, degrees east"},
           {"give_orders { orders { go_to { position { x: 5000 y: 300 } } } }",
            "degrees north, degrees east"},
           {"place_zone { name: 'z' kind: KIND_KEEP_OUT sphere_radius: 9 }", "within 1,500 km"},
           {"place_airfield { name: 'a' parking { position { x: 64 y: -22 } } runways { name: 'r' "
            "start { x: 64 y: -22 } end { x: 64.0001 y: -22 } } }",
            "under 50 m"}}) {
    Stage stage({}, OpenOnEarth(64, -22));
    stage.Spawn("scout", 1, {64, -22, 100});
    stage.Change(change);
    const v1::Reply& reply = stage.Tick();
    ASSERT_EQ(reply.problems_size(), 1) << change;
    EXPECT_THAT(reply.problems(0).message(), HasSubstr(words));
    EXPECT_EQ(reply.commands().ship_ids_size(), 1);
  }
}

TEST(Earth, ARunwaysWindIsByItsOwnCompass) {
  Stage stage({}, OpenOnEarth(88, 0));
  stage.Change("set_air { wind { x: 10 } }");
  stage.Change(
      "place_airfield { name: 'a' parking { position { x: 88 y: 170 } } runways { name: 'r' "
      "start { x: 88 y: 170 } end { x: 88.01 y: 170 } } }");
  ASSERT_EQ(stage.Tick().problems_size(), 0);
  const pilot::World& world = stage.session.world();
  EXPECT_NEAR(world.FindAirfield("a")->runways[0].Tailwind(world.air()), 10, 0.01);
}

TEST(Earth, AZoneLiesAlongItsOwnMeridian) {
  Stage stage({}, OpenOnEarth(70, 0));
  stage.Change(
      "place_zone { name: 'z' kind: KIND_CLOUD position { x: 70 y: 10 z: 900 } box_size { x: 9000 "
      "y: 50 z: 50 } }");
  ASSERT_EQ(stage.Tick().problems_size(), 0);
  const pilot::Zone& zone = *stage.session.world().zones().Find("z");
  const pilot::Vec3 north =
      zone.orientation.conjugate() *
      pilot::Between(zone.position, stage.session.frame().Point({70.04, 10, 900}));
  EXPECT_NEAR(north.x(), 4470, 20);
  EXPECT_NEAR(north.y(), 0, 1);
}

}  // namespace
}  // namespace sortie::testing
