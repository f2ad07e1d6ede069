#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "net/tls.h"

namespace sortie::server {

// The server's certificate and its key, from PEM files that may be renewed while it runs.
class Certificate {
 public:
  // A pair that has been checked.
  struct Pair {
    std::string pem;  // The chain, and then the key.
    net::TlsContext context;
  };

  static absl::StatusOr<std::unique_ptr<Certificate>> Read(const std::string& cert_file,
                                                           const std::string& key_file);

  // Any thread may call.
  Pair pair() const;
  // Returns whether there is a new pair. Files that do not make one leave the last in force, and
  // log an error.
  bool ReadAgain();

 private:
  Certificate(std::string cert_file, std::string key_file)
      : cert_file_(std::move(cert_file)), key_file_(std::move(key_file)) {}

  // Returns whether the files have changed.
  bool Look();
  absl::Status Take();

  std::string cert_file_;
  std::string key_file_;
  std::pair<std::string, std::string> last_read_;
  mutable std::mutex mutex_;
  Pair pair_;
};

}  // namespace sortie::server
