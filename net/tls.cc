#include "net/tls.h"

#include <openssl/rand.h>

#include <array>
#include <boost/asio/ssl/context.hpp>

#ifdef _WIN32
#include <wincrypt.h>
#endif

#include "absl/strings/escaping.h"

namespace sortie::net {
namespace {

using boost::asio::ssl::context;

TlsContext NewContext(context::method method) {
  auto tls = std::make_shared<context>(method);
  SSL_CTX_set_min_proto_version(tls->native_handle(), TLS1_2_VERSION);
  return tls;
}

#ifdef _WIN32
void TrustTheSystem(context& tls) {
  HCERTSTORE store = CertOpenSystemStoreW(0, L"ROOT");
  if (store == nullptr) return;
  for (PCCERT_CONTEXT each = nullptr;
       (each = CertEnumCertificatesInStore(store, each)) != nullptr;) {
    const unsigned char* bytes = each->pbCertEncoded;
    if (X509* certificate = d2i_X509(nullptr, &bytes, each->cbCertEncoded)) {
      X509_STORE_add_cert(SSL_CTX_get_cert_store(tls.native_handle()), certificate);
      X509_free(certificate);
    }
  }
  CertCloseStore(store, 0);
}
#else
void TrustTheSystem(context& tls) {
  tls.set_default_verify_paths();
  // A released library has Debian's paths built in. Other distributions keep this folder too.
  tls.add_verify_path("/etc/ssl/certs");
}
#endif

}  // namespace

absl::StatusOr<TlsContext> ServerTls(const std::string& chain_pem, const std::string& key_pem) {
  const TlsContext tls = NewContext(context::tls_server);
  // Or OpenSSL would ask the terminal.
  tls->set_password_callback([](size_t, context::password_purpose) { return std::string(); });
  boost::system::error_code error;
  tls->use_certificate_chain(boost::asio::buffer(chain_pem), error);
  if (error || SSL_CTX_get0_certificate(tls->native_handle()) == nullptr)
    return absl::InvalidArgumentError("the chain cannot be read");
  tls->use_private_key(boost::asio::buffer(key_pem), context::pem, error);
  if (error || SSL_CTX_check_private_key(tls->native_handle()) != 1)
    return absl::FailedPreconditionError("the key cannot be read as the certificate's");
  return tls;
}

absl::StatusOr<TlsContext> ClientTls(const std::string& authorities_pem) {
  const TlsContext tls = NewContext(context::tls_client);
  tls->set_verify_mode(context::verify_peer);
  boost::system::error_code error;
  if (authorities_pem.empty()) {
    TrustTheSystem(*tls);
  } else {
    tls->add_certificate_authority(boost::asio::buffer(authorities_pem), error);
  }
  if (error) return absl::InvalidArgumentError(error.message());
  return tls;
}

std::string RandomToken() {
  std::array<unsigned char, 32> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1)
    throw std::runtime_error("the system has no random numbers to give");
  return absl::BytesToHexString({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace sortie::net
