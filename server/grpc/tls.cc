#include "server/grpc/tls.h"

#include <grpcpp/grpcpp.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/security/server_credentials.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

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

std::string ReadBoth(const std::string& cert_file, const std::string& key_file) {
  std::string both;
  for (const std::string& file : {cert_file, key_file}) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    both += text.str() + "\n";
  }
  return both;
}

std::string PathOf(int descriptor) { return absl::StrCat("/proc/self/fd/", descriptor); }

// gRPC would start with bad files, and then fail each handshake without a word.
absl::Status CheckPair(const std::string& both, const std::string& cert_file,
                       const std::string& key_file) {
  const auto context = Own(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });
  std::string fault;
  if (SSL_CTX_use_certificate_chain_file(context.get(), both.c_str()) != 1) {
    fault = absl::StrCat("--tls-cert ", cert_file, " is not a PEM certificate that can be read");
  } else if (SSL_CTX_use_PrivateKey_file(context.get(), both.c_str(), SSL_FILETYPE_PEM) != 1 ||
             SSL_CTX_check_private_key(context.get()) != 1) {
    fault = absl::StrCat("--tls-key ", key_file, " cannot be read as the key of ", cert_file,
                         "; give that certificate's own key, as PEM without a passphrase");
  }
  ERR_clear_error();
  return fault.empty() ? absl::OkStatus() : absl::InvalidArgumentError(fault);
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

absl::StatusOr<std::unique_ptr<Certificate>> Certificate::Read(const std::string& cert_file,
                                                               const std::string& key_file) {
  std::unique_ptr<Certificate> certificate(new Certificate(cert_file, key_file));
  certificate->last_read_ = ReadBoth(cert_file, key_file);
  if (absl::Status status = certificate->Take(certificate->last_read_); !status.ok()) return status;
  return certificate;
}

Certificate::~Certificate() {
  if (copy_ >= 0) close(copy_);
}

absl::Status Certificate::Take(const std::string& pem) {
  const int fresh = memfd_create("sortie-tls", MFD_CLOEXEC);
  const absl::Status status = fresh >= 0 && write(fresh, pem.data(), pem.size()) == std::ssize(pem)
                                  ? CheckPair(PathOf(fresh), cert_file_, key_file_)
                                  : absl::InternalError("the certificate cannot be copied");
  if (status.ok() && copy_ < 0) {
    copy_ = fresh;
    return status;
  }
  if (status.ok()) dup3(fresh, copy_, O_CLOEXEC);
  if (fresh >= 0) close(fresh);
  return status;
}

void Certificate::ReadAgain() {
  const std::string pem = ReadBoth(cert_file_, key_file_);
  if (std::exchange(last_read_, pem) == pem) return;
  if (const absl::Status status = Take(pem); status.ok()) {
    Log(LogLevel::kInfo, "certificate read");
  } else {
    Log(LogLevel::kError, "keeping the old certificate",
        {{"reason", std::string(status.message())}});
  }
}

std::shared_ptr<grpc::ServerCredentials> Certificate::Credentials() const {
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
