#pragma once

#include <memory>

#include "client_sdk/src/link.h"

namespace sortie::sdk {

// Looks for a server that will take a world, while the world flies on where it is. It tries the
// present address too, which may be a load balancer's.
class Scout {
 public:
  Scout(const Options& options, Replicas& replicas);

  // Never waits. Once a server has greeted it, returns that link, whose response is the greeting;
  // the scout is then spent.
  std::unique_ptr<Link> Advance();

 private:
  void GiveUpOnThisOne();

  const Options& options_;
  Replicas& replicas_;
  std::unique_ptr<Link> link_ = std::make_unique<Link>();
  bool asked_ = false;
  Clock::time_point due_at_;  // When the present try runs out, or the next may begin.
};

}  // namespace sortie::sdk
