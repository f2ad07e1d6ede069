#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace grpc {
class ChannelCredentials;
class ServerCredentials;
}  // namespace grpc

namespace sortie::server {

// From PEM files, which are read again every few seconds so that they can be renewed.
absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> TlsCredentials(
    const std::string& cert_file, const std::string& key_file);

// For a client that takes any certificate, and so must neither send nor believe anything of value.
std::shared_ptr<grpc::ChannelCredentials> UnverifiedTlsCredentials();

}  // namespace sortie::server
