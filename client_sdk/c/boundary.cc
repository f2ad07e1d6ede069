#include "client_sdk/c/boundary.h"

#include <array>

#include "proto/version.h"

namespace sortie::c {
namespace {

static_assert(static_cast<int>(Status::Code::kFailed) == SORTIE_FAILED);

// It has no destructor, which would outlive the library on a thread that an editor keeps.
thread_local std::array<char, 1024> last_error;

}  // namespace

SortieStatus Fail(SortieStatus status, const char* message) noexcept {
  size_t length = std::min(std::strlen(message), last_error.size() - 1);
  // A long message is cut between two characters.
  while (length > 0 && (static_cast<unsigned char>(message[length]) & 0xC0U) == 0x80) --length;
  std::memcpy(last_error.data(), message, length);
  last_error[length] = '\0';
  return status;
}

SortieStatus FailWithException() noexcept {
  try {
    throw;
  } catch (const std::invalid_argument& refusal) {
    return Fail(SORTIE_INVALID_ARGUMENT, refusal.what());
  } catch (const std::exception& error) {
    return Fail(SORTIE_FAILED, error.what());
  } catch (...) {
    return Fail(SORTIE_FAILED, "cast_ray threw an exception");
  }
}

void Refuse(const char* name, const std::string& fault) {
  throw std::invalid_argument(std::string(name) + " " + fault);
}

void RefuseValue(const char* name, int32_t value) {
  Refuse(name, "is " + std::to_string(value) + ", which is none of its values in sortie.h");
}

uint32_t SizeOf(const void* given, const char* name) {
  constexpr uint32_t kSmallest = 16;  // Above a pointer's sizeof, which is the likely slip.
  constexpr uint32_t kLargest = 4096;
  uint32_t size = 0;
  std::memcpy(&size, &Required(static_cast<const char*>(given), name), sizeof(size));
  if (size < kSmallest || size > kLargest || size % sizeof(size) != 0)
    Refuse(name, "has a size of " + std::to_string(size) + "; set `size` to the struct's sizeof");
  return size;
}

}  // namespace sortie::c

const char* sortie_last_error() { return sortie::c::last_error.data(); }

const char* sortie_version() { return SORTIE_VERSION; }
