#pragma once

#include <zstd.h>

#include <fstream>
#include <memory>
#include <string>

#include "sortie/v1/recording.pb.h"

namespace sortie::server {

// Reads a recording from start to end, holding one record at a time.
class RecordingReader {
 public:
  enum class Ending { kNotYet, kWhole, kStopped, kCutOff, kDamaged };

  // Throws std::runtime_error for a file that is missing, foreign or of a newer format.
  explicit RecordingReader(const std::string& path);

  uint32_t format() const { return format_; }
  const v1::RecordingHeader& header() const { return header_; }

  // Null after the last whole exchange. Valid until the next call.
  v1::Exchange* Next();

  Ending ending() const { return ending_; }
  // As a sentence; empty for a whole recording.
  std::string DescribeEnding() const;

 private:
  bool Fill(size_t bytes);
  bool ReadRecord();

  std::ifstream file_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_;
  std::string packed_;
  size_t packed_at_ = 0;
  size_t next_input_ = 1;
  std::string plain_;
  size_t plain_at_ = 0;
  bool damaged_ = false;
  v1::Record record_;
  uint32_t format_ = 0;
  v1::RecordingHeader header_;
  Ending ending_ = Ending::kNotYet;
  std::string stopped_because_;
};

}  // namespace sortie::server
