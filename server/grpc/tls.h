#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace grpc {
class ChannelCredentials;
class ServerCredentials;
}  // namespace grpc

namespace sortie::server {

// The server's certificate and its key, from PEM files that may be renewed while it runs.
class Certificate {
 public:
  static absl::StatusOr<std::unique_ptr<Certificate>> Read(const std::string& cert_file,
                                                           const std::string& key_file);
  ~Certificate();

  // They take up a renewal within a second. This object must outlive their use.
  std::shared_ptr<grpc::ServerCredentials> Credentials() const;
  // Files that do not make a pair leave the last pair in force, and log an error.
  void ReadAgain();

 private:
  Certificate(std::string cert_file, std::string key_file)
      : cert_file_(std::move(cert_file)), key_file_(std::move(key_file)) {}

  absl::Status Take(const std::string& pem);

  std::string cert_file_;
  std::string key_file_;
  std::string last_read_;
  // gRPC takes whatever it finds in the files that it watches, so it watches a checked copy.
  int copy_ = -1;
};

// For a client that takes any certificate, and so must neither send nor believe anything of value.
std::shared_ptr<grpc::ChannelCredentials> UnverifiedTlsCredentials();

}  // namespace sortie::server
