#include "hosts/jsbsim/trace.h"

#include <stdexcept>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

std::string Cell(const std::string& text) { return absl::StrReplaceAll(text, {{",", ";"}}); }

}  // namespace

Trace::Trace(const std::string& file) : name_(file), file_(file) {
  Write(
      "run,time,id,x,y,z,tas_mps,alpha_deg,beta_deg,load_g,bank_deg,pitch_deg,heading_deg,"
      "p_dps,q_dps,r_dps,stick_pitch,stick_roll,stick_yaw,throttle,fire,health,"
      "state,maneuver,response,pilot_airspeed_mps,pilot_alpha_deg,pilot_load_g,wanted_load_g,"
      "available_load_g,stall_speed_mps,best_turn_speed_mps,best_climb_speed_mps,"
      "vx,vy,vz,thrust_n,on_ground,brake_left,brake_right,flaps,afterburner\n");
}

void Trace::Append(const Row& row, std::string& rows) {
  const Reading& now = row.reading;
  absl::StrAppendFormat(&rows, "%d,%.4f,%d,%.3f,%.3f,%.3f,%.3f,%.3f,%.3f,%.3f,", row.run,
                        row.time_s, row.id, now.position.x(), now.position.y(), now.position.z(),
                        now.airspeed_mps, now.alpha_rad / kDegreeRad, now.beta_rad / kDegreeRad,
                        now.load_g);
  for (const double angle : {now.bank_rad, now.pitch_rad, now.heading_rad, now.roll_rate_rps,
                             now.pitch_rate_rps, now.yaw_rate_rps}) {
    absl::StrAppendFormat(&rows, "%.3f,", angle / kDegreeRad);
  }
  const Controls& stick = row.controls;
  absl::StrAppendFormat(&rows, "%.4f,%.4f,%.4f,%.3f,%d,%.2f,", stick.pitch, stick.roll, stick.yaw,
                        stick.throttle, stick.fire, row.health);
  static const Explanation kSilence;
  const Explanation& why = row.explanation != nullptr ? *row.explanation : kSilence;
  absl::StrAppendFormat(&rows, "%s,%s,%s,", Cell(why.state), Cell(why.maneuver),
                        Cell(why.response));
  const Airwork air = why.airwork.value_or(Airwork());
  for (const float value :
       {air.airspeed_mps, air.alpha_deg, air.load_g, air.wanted_load_g, air.available_load_g,
        air.stall_speed_mps, air.best_turn_speed_mps, air.best_climb_speed_mps}) {
    if (why.airwork) absl::StrAppendFormat(&rows, "%.3f", value);
    rows += ',';
  }
  absl::StrAppendFormat(&rows, "%.3f,%.3f,%.3f,%.0f,%d,%.2f,%.2f,%.2f,%d\n", now.velocity.x(),
                        now.velocity.y(), now.velocity.z(), now.thrust_n, now.on_wheels,
                        stick.systems.brake_left, stick.systems.brake_right, stick.systems.flaps,
                        stick.boost);
}

void Trace::Write(const std::string& rows) {
  const std::lock_guard lock(mutex_);
  if (!(file_ << rows << std::flush)) throw std::runtime_error("--trace: cannot write " + name_);
}

}  // namespace sortie::jsbsim
