#pragma once

#include <atomic>
#include <chrono>
#include <ostream>
#include <set>

#include "hosts/flightgear/cockpit.h"
#include "hosts/flightgear/continuity.h"
#include "hosts/flightgear/data_folder.h"
#include "hosts/flightgear/udp_socket.h"

namespace sortie::flightgear {

// A running FlightGear, over UDP.
class Link final : public Cockpit {
 public:
  struct Settings {
    Ports ports;
    double start_within_s = 300;
    double quit_after_s = 60;       // Of silence. A reset takes nearly as long as a start.
    std::optional<double> seconds;  // Of flight, after which it ends.
    int console = -1;               // A descriptor on which calls may be typed.
  };

  // Throws std::system_error if it cannot have its port. `log` gets all that is said, and faults.
  Link(const Settings& settings, const std::atomic<bool>& is_interrupted, std::ostream& log);
  ~Link() override { Show({}); }

  // Throws std::runtime_error if FlightGear is never heard from.
  std::optional<Frame> Await() override;
  std::vector<Call> TakeCalls() override { return std::exchange(calls_, {}); }
  void Show(std::vector<Sighting> sightings) override;
  void Steer(const Controls& controls) override;
  void Say(const std::string& line) override;

  int64_t frames() const { return frames_; }
  double time_s() const { return newest_ ? newest_->time_s : 0; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Outlet {
    UdpSocket socket;
    Ports::Offset offset;
    std::optional<Clock::time_point> refused_since;
    Clock::time_point refused_at;
  };

  Outlet OutletFor(Ports::Offset offset) const;
  void Send(Outlet& outlet, const std::string& packet);
  void Draw();
  std::optional<Frame> ReadPackets();
  void ReadConsole();
  void Hear(const std::string& word);
  // Returns false once it has lasted too long.
  bool BearSilence();
  void WarnOnce(const std::string& kind, const std::string& line);

  Settings settings_;
  const std::atomic<bool>& is_interrupted_;
  std::ostream& log_;
  UdpSocket inlet_;
  Outlet controls_;
  Outlet messages_;
  Outlet multiplayer_;
  Continuity continuity_;
  std::optional<Frame> newest_;
  std::vector<Sighting> shown_;
  std::vector<Call> calls_;
  std::string typed_;
  std::set<std::string> warned_;
  Clock::time_point heard_at_ = Clock::now();
  int64_t frames_ = 0;
  bool has_quit_ = false;
};

}  // namespace sortie::flightgear
