// Pilots' memories, from the host and to it.
#pragma once

#include "server/session/context.h"
#include "sortie/v1/tick.pb.h"

namespace sortie::server {

// Throws Refusal.
void LoadMemory(const v1::Memory& memory, Context& context);
// They come with the next tick that is flown.
void AskForMemories(const v1::Tick& tick, Context& context);
// Once the reply has its events and problems. `keeps_fresh` is Open.keep_memories.
void WriteMemories(bool keeps_fresh, Context& context, v1::Reply& reply);

}  // namespace sortie::server
