#pragma once

#include "server/session/context.h"
#include "sortie/v1/airfield.pb.h"

namespace sortie::server {

// Both throw Refusal for a bad value.
void Apply(const v1::Airfield& change, Context& context);
void Apply(const v1::RemoveAirfield& change, Context& context);

}  // namespace sortie::server
