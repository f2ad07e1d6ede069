#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/grpc/options.h"
#include "server/operations/metrics.h"

namespace sortie::server {

// Beyond loopback, refuses to let all comers in or to take tokens in clear, unless that was asked
// for.
absl::Status CheckExposure(const ServerOptions& options);

// The pilot service, with health, reflection and metrics.
class Server {
 public:
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);
  // Ends every stream, telling its host to go elsewhere, and waits for the workers.
  ~Server();

  // With the ports that were really bound. The last two may be empty.
  const std::string& address() const;
  const std::string& health_address() const;
  const std::string& metrics_address() const;

  // Fails the readiness check, refuses new worlds, and asks the present ones to leave. They fly on
  // until they do.
  void Drain();
  // Now, instead of within a second.
  void ReadTokensAgain();
  Census TakeCensus() const;

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace sortie::server
