// The container of a recording, as proto/sortie/v1/recording.proto describes it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sortie::server {

inline constexpr std::string_view kRecordingMagic = "SORTIE\r\n";
inline constexpr uint32_t kRecordingFormat = 2;
inline constexpr const char* kRecordingExtension = ".sortie";

// The version, and a digest of the sources and the compiler that decide how pilots fly.
const char* BuildId();

inline void AppendWord(uint32_t word, std::string& bytes) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

inline uint32_t ReadWord(const char* bytes) {
  uint32_t word = 0;
  for (unsigned i = 0; i < 4; ++i) word |= uint32_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
  return word;
}

}  // namespace sortie::server
