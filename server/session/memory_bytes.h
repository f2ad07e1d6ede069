// The bytes of v1::Memory::data: the version and then a CRC-32 of all the other bytes, as
// little-endian words of four bytes, and then a saved::Pilot.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pilot_memory.pb.h"
#include "server/session/errors.h"

namespace sortie::server {

// It goes up only when an older release would misread a memory. Every earlier one stays readable.
inline constexpr uint32_t kMemoryVersion = 1;
// With room for the longest way along the largest airfield.
inline constexpr size_t kMaxMemoryBytes = size_t{256} * 1024;

// Keeps the storage of `bytes`.
void PackMemory(const saved::Pilot& memory, std::string& bytes);
// Throws Refusal unless it is whole, with every number finite, and its lists and texts short.
void UnpackMemory(std::string_view bytes, saved::Pilot& memory);

// `fault` completes "its memory ...".
Refusal BadMemory(const std::string& fault);

}  // namespace sortie::server
