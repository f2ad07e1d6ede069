#include "hosts/flightgear/trace.h"

#include "absl/strings/str_format.h"

namespace sortie::flightgear {

Trace::Trace(std::string path) : path_(std::move(path)) {
  if (!is_on()) return;
  file_.open(path_);
  file_ << "time_s,name,latitude_deg,longitude_deg,altitude_m,ground_m,north_mps,east_mps,up_mps,"
           "pitch,roll,yaw,throttle,health,state\n";
  if (!file_) throw std::runtime_error("--trace " + path_ + ": the file cannot be written");
}

void Trace::Add(double time_s, const std::string& name, const arena::GeoState& state,
                double ground_m, const Controls& controls, float health, const std::string& doing) {
  const btVector3& velocity = state.velocity;
  file_ << absl::StrFormat(
      "%.4f,%s,%.8f,%.8f,%.2f,%.2f,%.3f,%.3f,%.3f,%.3f,%.3f,%.3f,%.3f,%.2f,%s\n", time_s, name,
      state.place.x, state.place.y, state.place.z, ground_m, velocity.x(), -velocity.y(),
      velocity.z(), controls.pitch, controls.roll, controls.yaw, controls.throttle, health, doing);
}

void Trace::Close() {
  if (!is_on()) return;
  file_.close();
  if (!file_)
    throw std::runtime_error("--trace " + path_ + ": the file is not whole; is the disk full?");
}

}  // namespace sortie::flightgear
