#include "hosts/arena/trace.h"

#include <cmath>

#include "absl/strings/str_format.h"

namespace sortie::arena {

std::string TraceRow(int run, double time_s, const Craft& craft, const Explanation& why) {
  const btVector3& at = craft.position();
  const btVector3 nose = craft.nose();
  const btVector3& up_body = craft.pose.getBasis().getRow(2);
  const Controls& controls = craft.controls;
  return absl::StrFormat(
      "%d,%.2f,%d,%.2f,%.2f,%.2f,%.2f,%.2f,%.2f,%.1f,%.1f,%.1f,%.2f,%.3f,%.3f,%.3f,%.3f,%.2f,%.2f,"
      "%.2f,%d,%.2f,%s,%s,%s\n",
      run + 1, time_s, craft.id, at.x(), at.y(), at.z(), craft.air.true_airspeed_mps,
      craft.air.alpha_deg, craft.air.load_g, btDegrees(std::atan2(up_body.y(), up_body.z())),
      btDegrees(btAsin(nose.z())), btDegrees(std::atan2(nose.y(), nose.x())), craft.velocity.z(),
      controls.pitch, controls.roll, controls.yaw, controls.throttle, controls.systems.brake_left,
      controls.systems.brake_right, controls.systems.flaps, craft.footing.on_ground, craft.health,
      why.state, why.maneuver, why.response);
}

TraceFile::TraceFile(const std::string& path) : path_(path), file_(path) { Write(kTraceHeader); }

void TraceFile::Write(const std::string& rows) {
  if (!path_.empty() && !(file_ << rows << std::flush))
    throw std::runtime_error("cannot write the trace to " + path_);
}

}  // namespace sortie::arena
