#include "server/recording/ledger.h"

#include <filesystem>
#include <system_error>

#include "proto/paths.h"
#include "server/recording/format.h"

namespace sortie::server {
namespace {

constexpr const char* kLedgerName = "/.sortie-bytes";

uint64_t BytesOfRecordings(const std::string& directory) {
  uint64_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(Utf8Path(directory))) {
    if (file.path().extension() != kRecordingExtension) continue;
    std::error_code vanished;
    const uintmax_t size = file.file_size(vanished);
    if (!vanished) bytes += size + Ledger::kEndBytes;
  }
  return bytes;
}

}  // namespace

Ledger::Ledger(const std::string& directory)
    : directory_(directory), counter_(directory + kLedgerName) {
  if (const std::optional<uint64_t> bytes = counter_.Read()) {
    bytes_ = *bytes;
  } else {
    Recount();
  }
}

void Ledger::Set(uint64_t bytes) { counter_.Write(bytes_ = bytes); }

void Ledger::Recount() { Set(BytesOfRecordings(directory_)); }

void Ledger::Discard(const std::string& directory) {
  LockedCounter::RemoveIfUnused(directory + kLedgerName);
}

}  // namespace sortie::server
