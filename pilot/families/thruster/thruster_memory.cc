// What a thruster pilot saves.
#include "pilot/core/memory_frame.h"
#include "pilot/families/thruster/thruster_pilot.h"

namespace sortie::pilot::thruster {

void ThrusterPilot::Save(const SaveFrame& frame, saved::Pilot& out) const {
  Pilot::Save(frame, out);
  controller_.estimator().watch().Save(*out.mutable_thruster());
}

void ThrusterPilot::Restore(const saved::Pilot& memory, const RestoreFrame& frame) {
  Pilot::Restore(memory, frame);
  controller_.estimator().watch().Restore(memory.thruster(), frame.conference);
}

}  // namespace sortie::pilot::thruster
