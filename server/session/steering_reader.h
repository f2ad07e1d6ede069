#pragma once

#include "server/session/context.h"
#include "sortie/v1/tick.pb.h"

namespace sortie::server {

// Gives each row's order. Those that are refused are reported.
void ReadSteering(const v1::Steering& steering, Context& context);

}  // namespace sortie::server
