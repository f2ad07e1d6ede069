#include "server/grpc/tls.h"

#include <grpcpp/grpcpp.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/security/server_credentials.h>
#include <openssl/pem.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "server/operations/log.h"

namespace sortie::server {
namespace {

namespace tls = grpc::experimental;

constexpr unsigned kRereadEveryS = 1;

template <class Object, class Free>
std::unique_ptr<Object, Free> Own(Object* object, Free free) {
  if (object == nullptr) throw std::runtime_error("OpenSSL could not start");
  return {object, free};
}

std::string PathOf(int descriptor) { return absl::StrCat("/proc/self/fd/", descriptor); }

// A file in memory, or -1.
int FileOf(const std::string& text) {
  const int file = memfd_create("sortie-tls", MFD_CLOEXEC);
  if (file < 0 || write(file, text.data(), text.size()) == std::ssize(text)) return file;
  close(file);
  return -1;
}

// gRPC wants an authority even when it verifies nothing, and a small container has none installed.
std::string ThrowawayCertificate() {
  const auto key = Own(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"), EVP_PKEY_free);
  const auto certificate = Own(X509_new(), X509_free);
  const auto text = Own(BIO_new(BIO_s_mem()), BIO_free);
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 0);
  X509_set_pubkey(certificate.get(), key.get());
  X509_sign(certificate.get(), key.get(), nullptr);
  PEM_write_bio_X509(text.get(), certificate.get());
  char* bytes = nullptr;
  const auto size = static_cast<size_t>(BIO_get_mem_data(text.get(), &bytes));
  return {bytes, size};
}

using Provider = std::shared_ptr<tls::CertificateProviderInterface>;

// gRPC 1.83 deprecates every way that 1.51 has to name a provider.
#if GRPC_CPP_VERSION_MAJOR > 1 || GRPC_CPP_VERSION_MINOR >= 83
tls::TlsServerCredentialsOptions WithIdentity(const Provider& identity) {
  return tls::TlsServerCredentialsOptions::Create(identity).value();
}

void SetAuthority(const std::string& pem, tls::TlsChannelCredentialsOptions& options) {
  const auto roots = std::make_shared<tls::InMemoryCertificateProvider>();
  if (!roots->UpdateRoot(pem).ok()) throw std::runtime_error("gRPC refused a certificate");
  options.set_root_certificate_provider(roots);
}
#else
tls::TlsServerCredentialsOptions WithIdentity(const Provider& identity) {
  tls::TlsServerCredentialsOptions options(identity);
  options.watch_identity_key_cert_pairs();
  return options;
}

void SetAuthority(const std::string& pem, tls::TlsChannelCredentialsOptions& options) {
  options.set_certificate_provider(std::make_shared<tls::StaticDataCertificateProvider>(pem));
  options.watch_root_certs();
}
#endif

}  // namespace

TlsIdentity::TlsIdentity(const std::string& pem) : copy_(FileOf(pem)) {
  if (copy_ < 0) throw std::runtime_error("the certificate cannot be copied");
}

TlsIdentity::~TlsIdentity() { close(copy_); }

void TlsIdentity::Renew(const std::string& pem) const {
  const int fresh = FileOf(pem);
  if (fresh < 0) return Log(LogLevel::kError, "the new certificate cannot be copied for gRPC");
  dup3(fresh, copy_, O_CLOEXEC);
  close(fresh);
}

std::shared_ptr<grpc::ServerCredentials> TlsIdentity::Credentials() const {
  return tls::TlsServerCredentials(
      WithIdentity(std::make_shared<tls::FileWatcherCertificateProvider>(
          PathOf(copy_), PathOf(copy_), kRereadEveryS)));
}

std::shared_ptr<grpc::ChannelCredentials> UnverifiedTlsCredentials() {
  tls::TlsChannelCredentialsOptions options;
  SetAuthority(ThrowawayCertificate(), options);
  options.set_verify_server_certs(false);
  options.set_certificate_verifier(std::make_shared<tls::NoOpCertificateVerifier>());
  options.set_check_call_host(false);
  return tls::TlsCredentials(options);
}

}  // namespace sortie::server
