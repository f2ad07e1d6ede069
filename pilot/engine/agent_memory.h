// What the engine keeps for one ship, into its pilot's memory and out of it.
#pragma once

#include "pilot/core/memory_frame.h"
#include "pilot/engine/chain_of_command.h"

namespace sortie::pilot {

// Safe for different ships at once, while no pilot runs.
void SaveAgent(const Agent& agent, const SaveFrame& frame, const Contacts& contacts,
               saved::Pilot& out);

struct Surroundings {
  const Scene& scene;
  Contacts& contacts;
  std::shared_ptr<const Airfield> airfield;  // The one in the memory's strip, or null.
  // Whether it is the first of its squad to remember, and so speaks for the others.
  bool restores_squad;
};
// The agent's pilot is a new one.
void RestoreAgent(const saved::Pilot& memory, const RestoreFrame& frame,
                  const Surroundings& surroundings, Ship& ship, Agent& agent);

// Changes with every decision that the pilot must not forget, and seldom otherwise.
uint64_t DigestOf(const Agent& agent);

}  // namespace sortie::pilot
