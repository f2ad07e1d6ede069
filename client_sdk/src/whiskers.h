#pragma once

#include "client_sdk/src/roster.h"
#include "sortie/world.h"

namespace sortie::sdk {

// Casts the rays that were asked for on `asked_on_tick`, from where the ships are now.
void CastWhiskers(const v1::Whiskers& asked, uint64_t asked_on_tick, const Roster& roster,
                  const CastRay& cast_ray, v1::Whiskers* answer);

}  // namespace sortie::sdk
