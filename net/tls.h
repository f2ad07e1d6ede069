#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace boost::asio::ssl {
class context;
}

namespace sortie::net {

// The settings of one end of TLS 1.2 or later, for any number of connections on any threads.
using TlsContext = std::shared_ptr<boost::asio::ssl::context>;

// From PEM text. The error is kInvalidArgument for the chain, and kFailedPrecondition for the key.
absl::StatusOr<TlsContext> ServerTls(const std::string& chain_pem, const std::string& key_pem);

// Trusts these certificates, or with none those of the system.
absl::StatusOr<TlsContext> ClientTls(const std::string& authorities_pem);

// 256 random bits, as hexadecimal digits.
std::string RandomToken();

}  // namespace sortie::net
