#include "server/operations/tokens.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "proto/paths.h"
#include "server/operations/log.h"

namespace sortie::server {

// Digests have one length, so comparing them does not give away a token's.
Tokens::Digest Tokens::DigestOf(std::string_view token) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
  return digest;
}

absl::StatusOr<std::vector<Tokens::Digest>> Tokens::ReadDigests(const std::string& path) {
  const auto fault = [&](const auto&... text) {
    return absl::InvalidArgumentError(absl::StrCat("--token-file ", path, " ", text...));
  };
  std::error_code ignored;
  std::ifstream file;
  // Opening a pipe could block for ever.
  if (std::filesystem::is_regular_file(Utf8Path(path), ignored)) file.open(path);
  if (!file.is_open()) return fault("is not a file that can be read");
  std::vector<Digest> digests;
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    absl::StripAsciiWhitespace(&line);
    if (!std::ranges::all_of(line, absl::ascii_isgraph)) {
      return fault("has a space or a character that is not ASCII in line ", number,
                   "; write one token a line");
    }
    if (!line.empty()) digests.push_back(DigestOf(line));
  }
  if (digests.empty()) return fault("holds no token; write one a line");
  return digests;
}

absl::StatusOr<std::unique_ptr<Tokens>> Tokens::Read(const std::string& path) {
  auto digests = ReadDigests(path);
  if (!digests.ok()) return digests.status();
  auto tokens = std::make_unique<Tokens>();
  tokens->path_ = path;
  tokens->digests_ = *std::move(digests);
  return tokens;
}

std::unique_ptr<Tokens> Tokens::Of(std::string_view token) {
  auto tokens = std::make_unique<Tokens>();
  tokens->digests_ = {DigestOf(token)};
  return tokens;
}

bool Tokens::Admits(std::string_view authorization) const {
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase({authorization.data(), authorization.size()}, kScheme))
    return false;
  const Digest shown = DigestOf(authorization.substr(kScheme.size()));
  const std::lock_guard lock(mutex_);
  int matches = 0;
  for (const Digest& digest : digests_)
    matches += static_cast<int>(CRYPTO_memcmp(digest.data(), shown.data(), shown.size()) == 0);
  return matches > 0;
}

void Tokens::ReadAgain() {
  if (path_.empty()) return;
  const std::lock_guard one_at_a_time(reading_);
  const auto digests = ReadDigests(path_);
  const bool news = std::exchange(last_reading_, digests.status()) != digests.status();
  if (!digests.ok()) {
    if (news) {
      Log(LogLevel::kError, "keeping the old tokens",
          {{"reason", std::string(digests.status().message())}});
    }
    return;
  }
  std::unique_lock lock(mutex_);
  const bool changed = std::exchange(digests_, *digests) != *digests;
  lock.unlock();
  if (changed || news) Log(LogLevel::kInfo, "tokens read", {{"tokens", digests->size()}});
}

}  // namespace sortie::server
