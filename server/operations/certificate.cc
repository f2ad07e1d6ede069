#include "server/operations/certificate.h"

#include <fstream>
#include <sstream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/operations/log.h"

namespace sortie::server {

absl::StatusOr<std::unique_ptr<Certificate>> Certificate::Read(const std::string& cert_file,
                                                               const std::string& key_file) {
  std::unique_ptr<Certificate> certificate(new Certificate(cert_file, key_file));
  certificate->Look();
  if (absl::Status status = certificate->Take(); !status.ok()) return status;
  return certificate;
}

Certificate::Pair Certificate::pair() const {
  const std::lock_guard lock(mutex_);
  return pair_;
}

bool Certificate::Look() {
  const auto text_of = [](const std::string& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str() + "\n";
  };
  const std::pair read(text_of(cert_file_), text_of(key_file_));
  return std::exchange(last_read_, read) != read;
}

absl::Status Certificate::Take() {
  const auto& [chain, key] = last_read_;
  const absl::StatusOr<net::TlsContext> context = net::ServerTls(chain, key);
  if (absl::IsInvalidArgument(context.status())) {
    return absl::InvalidArgumentError(
        absl::StrCat("--tls-cert ", cert_file_, " is not a PEM certificate that can be read"));
  }
  if (!context.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--tls-key ", key_file_, " cannot be read as the key of ", cert_file_,
                     "; give that certificate's own key, as PEM without a passphrase"));
  }
  const std::lock_guard lock(mutex_);
  pair_ = {chain + key, *context};
  return absl::OkStatus();
}

bool Certificate::ReadAgain() {
  if (!Look()) return false;
  const absl::Status status = Take();
  if (status.ok()) {
    Log(LogLevel::kInfo, "certificate read");
  } else {
    Log(LogLevel::kError, "keeping the old certificate",
        {{"reason", std::string(status.message())}});
  }
  return status.ok();
}

}  // namespace sortie::server
