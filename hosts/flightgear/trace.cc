#include "hosts/flightgear/trace.h"

#include "absl/strings/str_format.h"

namespace sortie::flightgear {

Trace::Trace(std::string path) : path_(std::move(path)) {
  if (!is_on()) return;
  file_.open(path_);
  file_ << "time_s,name,latitude_deg,longitude_deg,altitude_m,ground_m,flightgear_ground_m,"
           "north_mps,east_mps,up_mps,pitch,roll,yaw,throttle,health,state\n";
  if (!file_) throw std::runtime_error("--trace " + path_ + ": the file cannot be written");
}

void Trace::Add(const Row& row) {
  const auto& [place, attitude, velocity, spin] = row.state;
  file_ << absl::StrFormat(
      "%.4f,%s,%.8f,%.8f,%.2f,%.2f,%s,%.3f,%.3f,%.3f,%.3f,%.3f,%.3f,%.3f,%.2f,%s\n", row.time_s,
      row.name, place.x, place.y, place.z, row.ground_m,
      row.flightgear_ground_m ? absl::StrFormat("%.2f", *row.flightgear_ground_m) : "",
      velocity.x(), -velocity.y(), velocity.z(), row.controls.pitch, row.controls.roll,
      row.controls.yaw, row.controls.throttle, row.health, row.doing);
}

void Trace::Close() {
  if (!is_on()) return;
  file_.close();
  if (!file_)
    throw std::runtime_error("--trace " + path_ + ": the file is not whole; is the disk full?");
}

}  // namespace sortie::flightgear
