#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "client_sdk/src/replicas.h"
#include "sortie/v1/service.pb.h"
#include "sortie/world.h"

namespace sortie::sdk {

// One stream on a connection of its own, driven wholly by its user's calls.
class Link {
 public:
  enum class News { kNothing, kProgress, kResponse, kEnded };

  struct Ending {
    std::string reason;
    bool permanent = false;  // Trying again would end the same way.
  };

  // What a link needs of the Options.
  struct Access {
    std::string token;
    std::optional<Tls> tls;
    std::string record_dir;
  };

  // Begins to connect, by the replica's kind of address.
  static std::unique_ptr<Link> Open(const Replica& replica, const Access& access);
  // Whether a server ends a stream with this code only for what would happen again.
  static bool IsRefusal(absl::StatusCode code);

  // It may take some milliseconds.
  virtual ~Link() = default;

  const Replica& replica() const { return replica_; }

  virtual bool CanWrite() const = 0;
  virtual void Write(const v1::FlyRequest& request) = 0;

  // Waits for one thing to happen, until it has ended. With a deadline in the past, it only looks.
  virtual News Wait(Clock::time_point deadline) = 0;
  const v1::FlyResponse& response() const { return response_; }
  const Ending& ending() const { return ending_; }

 protected:
  explicit Link(Replica replica) : replica_(std::move(replica)) {}

  v1::FlyResponse response_;
  Ending ending_;

 private:
  Replica replica_;
};

#ifdef SORTIE_WITH_GRPC
inline constexpr bool kHasGrpc = true;
#else
inline constexpr bool kHasGrpc = false;
#endif

// Without this, gRPC would stop and start again between two streams.
std::shared_ptr<void> KeepStarted(const Replicas& replicas);

}  // namespace sortie::sdk
