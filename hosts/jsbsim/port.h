#pragma once

#include <netinet/in.h>

#include "hosts/jsbsim/descriptor.h"

namespace sortie::jsbsim {

// A free TCP port, which no bridge on this machine chooses again while this object lasts. JSBSim
// cannot be handed a socket, nor pick a port of its own.
class Port {
 public:
  Port();

  uint16_t number() const { return number_; }
  sockaddr_in Loopback() const;

 private:
  uint16_t number_ = 0;
  Descriptor claim_;
};

}  // namespace sortie::jsbsim
