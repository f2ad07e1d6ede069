#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace sortie::server {

// The bearer tokens in a file, one a line. Any thread may call.
class Tokens {
 public:
  static absl::StatusOr<std::unique_ptr<Tokens>> Read(const std::string& path);
  // Only this one, for good.
  static std::unique_ptr<Tokens> Of(std::string_view token);

  // Takes the value of an authorization header. How long it takes says nothing about the tokens.
  bool Admits(std::string_view authorization) const;
  // Logs what has changed. A file that cannot be used leaves the present tokens in force.
  void ReadAgain();

 private:
  using Digest = std::array<unsigned char, 32>;

  static Digest DigestOf(std::string_view token);
  static absl::StatusOr<std::vector<Digest>> ReadDigests(const std::string& path);

  std::string path_;
  std::mutex reading_;
  absl::Status last_reading_;
  mutable std::mutex mutex_;
  std::vector<Digest> digests_;
};

}  // namespace sortie::server
