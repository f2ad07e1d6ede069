#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "client_sdk/src/replicas.h"
#include "sortie/v1/service.pb.h"
#include "sortie/world.h"

namespace sortie::sdk {

// One gRPC stream at a time, driven wholly by its user's calls.
class Link {
 public:
  enum class News { kNothing, kProgress, kResponse, kEnded };

  struct Ending {
    std::string reason;
    bool permanent = false;  // Trying again would end the same way.
  };

  Link();
  ~Link();

  // Starts a new stream, on a new connection.
  void Open(const Replica& replica, const Options& options);
  void Drop();
  bool is_open() const { return stream_ != nullptr; }
  const Replica& replica() const { return replica_; }

  bool CanWrite() const;
  void Write(const v1::FlyRequest& request);

  // Waits for one thing to happen on an open stream. With a deadline in the past, it only looks.
  News Wait(Clock::time_point deadline);
  const v1::FlyResponse& response() const { return response_; }
  const Ending& ending() const { return ending_; }

 private:
  struct Queue;
  struct Stream;

  Replica replica_;
  std::unique_ptr<Queue> queue_;
  std::unique_ptr<Stream> stream_;
  std::unique_ptr<Stream> ended_;  // Closing its channel takes a millisecond, so Wait does not.
  v1::FlyResponse response_;
  Ending ending_;
};

}  // namespace sortie::sdk
