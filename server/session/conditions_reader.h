// Squads, relations, zones and the like. Each throws Refusal for a bad value.
#pragma once

#include "server/session/context.h"
#include "sortie/v1/tick.pb.h"

namespace sortie::server {

void Apply(const v1::Attach& change, Context& context);
void Apply(const v1::SetSquad& change, Context& context);
void Apply(const v1::SetRelation& change, Context& context);
void Apply(const v1::Zone& change, Context& context);
void Apply(const v1::RemoveZone& change, Context& context);
void Apply(const v1::SetDaylight& change, Context& context);
void Apply(const v1::SetAir& change, Context& context);
void Apply(const v1::SetAmmunition& change, Context& context);
void Apply(const v1::SetFuel& change, Context& context);

}  // namespace sortie::server
