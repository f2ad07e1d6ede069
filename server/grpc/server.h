#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/limits.h"
#include "server/recording/recorder.h"

namespace sortie::server {

struct ServerOptions {
  std::string listen;  // HOST:PORT; port 0 picks a free one.
  int threads = 0;     // 0 for one a core.
  Limits limits;
  RecorderOptions recorder;  // Nothing is recorded without a directory.
};

// The pilot service, with health and reflection.
class Server {
 public:
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);
  // Tells every host to go elsewhere, and waits a moment for their streams to end.
  ~Server();

  // With the port that was really bound.
  const std::string& address() const { return address_; }

 private:
  struct Parts;

  Server(const ServerOptions& options, std::unique_ptr<Recorder> recorder);

  std::unique_ptr<Parts> parts_;
  std::string address_;
};

}  // namespace sortie::server
