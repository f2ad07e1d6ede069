#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace sortie::sdk {

class ChildProcess;

// A `sortie-server --local` that ends with this object, or with this process however that ends.
class LocalServer {
 public:
  // Its HOST:PORT. The error is kNotFound if trying again cannot help.
  using OnReady = std::function<void(const absl::StatusOr<std::string>&)>;

  // `program` and `record_dir` may be empty. `on_ready` may be called on another thread, until this
  // object has gone.
  LocalServer(const std::string& program, const std::string& record_dir, OnReady on_ready);
  // Waits a moment for it to finish its recording.
  ~LocalServer();

  const std::string& token() const { return token_; }

 private:
  struct Mailbox;

  std::string token_;
  std::shared_ptr<Mailbox> mailbox_;
  std::shared_ptr<ChildProcess> process_;
};

}  // namespace sortie::sdk
