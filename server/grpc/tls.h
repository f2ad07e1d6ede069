#pragma once

#include <memory>
#include <string>

namespace grpc {
class ChannelCredentials;
class ServerCredentials;
}  // namespace grpc

namespace sortie::server {

// A certificate and its key, as gRPC takes them. It renews them only from files, and takes whatever
// it finds there, so it watches a checked copy in memory.
class TlsIdentity {
 public:
  explicit TlsIdentity(const std::string& pem);
  ~TlsIdentity();
  TlsIdentity(const TlsIdentity&) = delete;
  TlsIdentity& operator=(const TlsIdentity&) = delete;

  // They take up a renewal within a second. This object must outlive their use.
  std::shared_ptr<grpc::ServerCredentials> Credentials() const;
  void Renew(const std::string& pem) const;

 private:
  int copy_;
};

// For a client that takes any certificate, and so must neither send nor believe anything of value.
std::shared_ptr<grpc::ChannelCredentials> UnverifiedTlsCredentials();

}  // namespace sortie::server
