// Both ends of gRPC's standard health check.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/worlds/door.h"

namespace grpc {
class CallbackGenericService;
class Server;
class ServerBuilder;
}  // namespace grpc

namespace sortie::server {

// The services "" and sortie.v1.PilotService say whether the server is ready for worlds, and
// "liveness" whether it is worth keeping.
class HealthService {
 public:
  HealthService();
  ~HealthService();

  // For a server that is to offer nothing else, and that does not outlive this.
  void ConfigureForHealthAlone(grpc::ServerBuilder& builder);
  void ReportThrough(grpc::Server& server);
  void Set(Door::Health state);

 private:
  std::unique_ptr<grpc::CallbackGenericService> unimplemented_;
  std::vector<grpc::Server*> servers_;
  Door::Health state_;
};

// Asks a server, with TLS or without, whether it is serving. It sends no secret, and so does not
// check the certificate.
absl::Status CheckHealth(const std::string& address, const std::string& service = "");

}  // namespace sortie::server
