#pragma once

#include <cstdint>

#include "sortie/v1/service.pb.h"

namespace sortie::server {

// About how many bytes a world will take on with this message, counting what it needs only while it
// builds. What the message removes is not taken off.
uint64_t ExpectedGrowth(const v1::FlyRequest& request);

}  // namespace sortie::server
