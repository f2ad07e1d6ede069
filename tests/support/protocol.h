// For tests that speak the protocol itself.
#pragma once

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "sortie/v1/service.pb.h"

namespace sortie::testing {

inline constexpr const char* kOpen = "open { protocol_version: 1 }";

inline constexpr const char* kDefineScout = R"(changes { define_vehicle { name: "scout" type {
    hull { length_m: 6 width_m: 4 height_m: 2 }
    thrusters { cruise_speed_mps: 30 throttle { accel_mps2: 20 } strafe_right { accel_mps2: 15 }
                strafe_up { accel_mps2: 15 } pitch { rate_dps: 90 } yaw { rate_dps: 90 }
                roll { rate_dps: 90 } }
    weapons { gun { muzzle_speed_mps: 300 range_m: 250 } } } } } )";

// From the text format.
template <class... Text>
v1::FlyRequest Request(const Text&... text) {
  v1::FlyRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(absl::StrCat(text...), &request));
  return request;
}

inline std::string SpawnScout(uint64_t id, int team = 1) {
  return absl::StrCat("changes { spawn { ship_id: ", id, " vehicle: 'scout' team: ", team, " } } ");
}

// Ships at rest, 100 m apart along X by id.
inline std::string StatesOf(const std::vector<uint64_t>& ids) {
  std::string text = "states { ";
  for (const uint64_t id : ids) {
    absl::StrAppend(
        &text, "ship_ids: ", id, " positions: [", 100 * id,
        ", 0, 0] orientations: [0, 0, 0, 1] velocities: [0, 0, 0] angular_velocities: [0, 0, 0] ");
  }
  return text + "} ";
}

}  // namespace sortie::testing
