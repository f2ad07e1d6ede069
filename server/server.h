#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/operations/metrics.h"
#include "server/options.h"

namespace sortie::server {

// Beyond loopback, refuses to let all comers in or to take tokens in clear, unless that was asked
// for.
absl::Status CheckExposure(const ServerOptions& options);

// The worlds, their doors, and the metrics.
class Server {
 public:
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);
  // Ends every stream, telling its host to go elsewhere, and waits for the workers.
  ~Server();

  const Addresses& addresses() const;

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
