#include "server/recording/reader.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "proto/paths.h"
#include "server/recording/format.h"

namespace sortie::server {
namespace {

// Far above the largest request and reply together.
constexpr uint32_t kMaxRecordBytes = uint32_t{1} << 30U;

}  // namespace

RecordingReader::RecordingReader(const std::string& path)
    : file_(path, std::ios::binary), context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  const auto refuse = [&](const auto&... text) {
    return std::runtime_error(absl::StrCat(path, " ", text...));
  };
  std::error_code ignored;
  if (!std::filesystem::exists(Utf8Path(path), ignored)) throw refuse("does not exist");
  if (std::filesystem::is_directory(Utf8Path(path), ignored))
    throw refuse("is a directory; name one of the recordings in it");
  if (!file_) throw refuse("cannot be read; check its permissions");

  std::string start(kRecordingMagic.size() + 4, '\0');
  file_.read(start.data(), static_cast<std::streamsize>(start.size()));
  if (file_.gcount() == 0) throw refuse("is empty");
  if (!start.starts_with(kRecordingMagic)) throw refuse("is not a Sortie recording");
  format_ = ReadWord(&start[kRecordingMagic.size()]);
  if (format_ > kRecordingFormat) {
    throw refuse("has recording format ", format_, ", and this program reads up to ",
                 kRecordingFormat, "; use a newer sortie-replay");
  }
  if (!ReadRecord() || !record_.has_header())
    throw refuse(damaged_ ? "is damaged" : "was cut off", " before its first tick");
  header_ = record_.header();
}

bool RecordingReader::Fill(size_t bytes) {
  while (plain_.size() - plain_at_ < bytes && !damaged_) {
    plain_.erase(0, std::exchange(plain_at_, 0));
    if (packed_at_ == packed_.size()) {
      packed_.resize(ZSTD_DStreamInSize());
      file_.read(packed_.data(), static_cast<std::streamsize>(packed_.size()));
      packed_.resize(file_.gcount());
      packed_at_ = 0;
    }
    // One block at a time, because a call that meets damage loses the blocks before it too.
    const size_t used = plain_.size();
    plain_.resize(used + ZSTD_DStreamOutSize());
    ZSTD_inBuffer in{packed_.data(), std::min(packed_.size(), packed_at_ + next_input_),
                     packed_at_};
    ZSTD_outBuffer out{plain_.data(), plain_.size(), used};
    const size_t hint = ZSTD_decompressStream(context_.get(), &out, &in);
    damaged_ = ZSTD_isError(hint) != 0;
    next_input_ = damaged_ || hint == 0 ? 1 : hint;
    packed_at_ = in.pos;
    plain_.resize(out.pos);
    if (packed_.empty() && out.pos == used) break;
  }
  return plain_.size() - plain_at_ >= bytes;
}

bool RecordingReader::ReadRecord() {
  if (!Fill(4)) return false;
  const uint32_t size = ReadWord(&plain_[plain_at_]);
  damaged_ = damaged_ || size > kMaxRecordBytes;
  if (!Fill(size_t{4} + size)) return false;
  const bool parsed = record_.ParseFromArray(plain_.data() + plain_at_ + 4, static_cast<int>(size));
  plain_at_ += 4 + size;
  damaged_ = damaged_ || !parsed;
  return parsed;
}

v1::Exchange* RecordingReader::Next() {
  while (ending_ == Ending::kNotYet) {
    if (!ReadRecord()) {
      ending_ = damaged_ ? Ending::kDamaged : Ending::kCutOff;
    } else if (record_.has_exchange()) {
      return record_.mutable_exchange();
    } else if (record_.has_end()) {
      stopped_because_ = record_.end().stopped_because();
      Fill(plain_.size() - plain_at_ + 1);  // Reaches the last checksum.
      ending_ = damaged_                   ? Ending::kDamaged
                : stopped_because_.empty() ? Ending::kWhole
                                           : Ending::kStopped;
    }
  }
  return nullptr;
}

std::string RecordingReader::DescribeEnding() const {
  switch (ending_) {
    case Ending::kStopped:
      return absl::StrCat("Recording stopped while the world flew on: ", stopped_because_, ".");
    case Ending::kCutOff:
      return "The file is cut off, or is still being written. It was read up to its last whole "
             "tick.";
    case Ending::kDamaged:
      return "The file is damaged. It was read up to the damage, and its last ticks may be wrong.";
    default:
      return "";
  }
}

}  // namespace sortie::server
