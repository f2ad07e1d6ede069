#pragma once

#include <cstdint>

namespace sortie {

inline constexpr uint32_t kProtocolVersion = 1;
inline constexpr const char* kVersion = SORTIE_VERSION;
inline constexpr const char* kDefaultAddress = "127.0.0.1:7678";

}  // namespace sortie
