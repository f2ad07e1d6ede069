// The protocol's column for each of the pilot's axes.
#pragma once

#include <array>

#include "sortie/v1/controls.pb.h"

namespace sortie::server {

inline const google::protobuf::RepeatedField<float>& ControlColumn(const v1::Controls& c,
                                                                   int axis) {
  return *std::array{&c.throttle(), &c.strafe_right(), &c.strafe_up(),
                     &c.roll(),     &c.pitch(),        &c.yaw()}[axis];
}

inline google::protobuf::RepeatedField<float>& ControlColumn(v1::Controls* c, int axis) {
  return *std::array{c->mutable_throttle(), c->mutable_strafe_right(), c->mutable_strafe_up(),
                     c->mutable_roll(),     c->mutable_pitch(),        c->mutable_yaw()}[axis];
}

}  // namespace sortie::server
