#pragma once

#include <netinet/in.h>

#include <optional>
#include <string>
#include <string_view>

#include "hosts/jsbsim/descriptor.h"

namespace sortie::flightgear {

// It never waits. The two makers throw std::system_error.
class UdpSocket {
 public:
  struct Packet {
    std::string bytes;
    std::string sender;
  };

  static UdpSocket ListenOn(const std::string& address, int port);
  static UdpSocket SendTo(const std::string& address, int port);

  // Returns false when word has come back that nothing listens there.
  bool Send(std::string_view bytes) const;
  std::optional<Packet> Receive() const;
  int descriptor() const { return socket_.get(); }

 private:
  using Join = int (*)(int, const sockaddr*, socklen_t);

  UdpSocket(const std::string& address, int port, Join join, const char* verb);

  jsbsim::Descriptor socket_;
};

}  // namespace sortie::flightgear
