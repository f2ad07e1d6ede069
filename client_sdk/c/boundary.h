// What every function of the C API does at the boundary: guard the world, and check its pointers.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>
#include <stdexcept>
#include <type_traits>

#include "sortie/sortie.h"
#include "sortie/world.h"

namespace sortie::c {

// Hands out one item at a time, and keeps it for as long as the caller may read its strings.
template <class Item>
class Queue {
 public:
  template <class Take>
  const Item* Next(Take take) {
    if (next_ == items_.size()) {
      items_ = take();
      next_ = 0;
    }
    return next_ < items_.size() ? &items_[next_++] : nullptr;
  }

 private:
  std::vector<Item> items_;
  size_t next_ = 0;
};

}  // namespace sortie::c

struct SortieWorld {
  explicit SortieWorld(const sortie::Options& options) : world(options) {}

  sortie::World world;
  std::atomic<bool> busy = false;
  sortie::c::Queue<sortie::Event> events;
  sortie::c::Queue<sortie::Problem> problems;
  std::string text;  // The last that was made for the caller.
};

namespace sortie::c {

// Sets sortie_last_error, and returns the status.
SortieStatus Fail(SortieStatus status, const char* message) noexcept;
// Call it in a catch block.
SortieStatus FailWithException() noexcept;

// `call` takes the World or the handle. It returns nothing, a Status or a SortieStatus, and throws
// std::invalid_argument to refuse.
template <class Call>
SortieStatus Enter(SortieWorld* handle, Call call) noexcept {
  if (handle == nullptr) return Fail(SORTIE_INVALID_ARGUMENT, "the world is NULL");
  if (handle->busy.exchange(true, std::memory_order_acquire))
    return Fail(SORTIE_BUSY, "the world is in use, by another thread or around its own cast_ray");
  SortieStatus status = SORTIE_OK;
  try {
    using Result = std::invoke_result_t<Call, World&>;
    if constexpr (std::is_void_v<Result>) {
      call(handle->world);
    } else if constexpr (std::is_same_v<Result, Status>) {
      const Status result = call(handle->world);
      if (!result.ok())
        status = Fail(static_cast<SortieStatus>(result.code), result.message.c_str());
    } else {
      status = call(handle->world);
    }
  } catch (...) {
    status = FailWithException();
  }
  handle->busy.store(false, std::memory_order_release);
  return status;
}

[[noreturn]] void Refuse(const char* name, const std::string& fault);
[[noreturn]] void RefuseValue(const char* name, int32_t value);

template <class Value>
Value& Required(Value* pointer, const char* name) {
  if (pointer == nullptr) Refuse(name, "is NULL");
  return *pointer;
}

// The `size` of a struct that may grow.
uint32_t SizeOf(const void* given, const char* name);

// A new member must begin at or beyond the struct's old sizeof, since an older caller leaves
// anything in its padding.
template <class Struct>
Struct Read(const Struct* given, const char* name) {
  const size_t size = SizeOf(given, name);
  Struct whole{};
  std::memcpy(&whole, given, std::min(size, sizeof(whole)));
  const auto* bytes = reinterpret_cast<const char*>(given);
  if (size > sizeof(whole) && std::any_of(bytes + sizeof(whole), bytes + size, std::identity()))
    Refuse(name, "sets a member that this library does not know; use a newer libsortie");
  return whole;
}

// It leaves the caller's `size` as it is.
template <class Struct>
SortieStatus Write(Struct whole, Struct* out, const char* name) {
  whole.size = SizeOf(out, name);
  std::memcpy(out, &whole, std::min<size_t>(whole.size, sizeof(whole)));
  return SORTIE_OK;
}

template <class Value>
std::span<const Value> Array(const Value* values, size_t count, const char* name) {
  if (count > 0 && values == nullptr) Refuse(name, "is NULL, but its count is not 0");
  return {values, count};
}

// An array of structs that may grow has the caller's stride.
template <class Struct>
std::vector<Struct> ReadAll(const Struct* first, size_t count, const char* name) {
  std::vector<Struct> all;
  for (size_t i = 0; i < count; ++i) {
    const size_t stride = SizeOf(first, name);
    all.push_back(Read(
        reinterpret_cast<const Struct*>(reinterpret_cast<const char*>(first) + i * stride), name));
  }
  return all;
}

template <class Enum>
Enum OneOf(int32_t value, Enum first, Enum last, const char* name) {
  if (value < static_cast<int32_t>(first) || value > static_cast<int32_t>(last))
    RefuseValue(name, value);
  return static_cast<Enum>(value);
}

inline std::string Text(const char* text) { return text != nullptr ? text : ""; }

// Whether a member is other than zero, which stands for its default.
bool IsSet(auto number) { return number != 0; }
inline bool IsSet(const char* text) { return text != nullptr && *text != '\0'; }
inline bool IsSet(const SortieVec3& v) { return v.x != 0 || v.y != 0 || v.z != 0; }
inline bool IsSet(const SortieOffset& o) {
  return o.forward_m != 0 || o.right_m != 0 || o.up_m != 0;
}

inline std::optional<uint64_t> UnlessNoId(uint64_t id) {
  return id != SORTIE_NO_ID ? std::optional(id) : std::nullopt;
}

inline Vec3 ToSdk(const SortieVec3& v) { return {v.x, v.y, v.z}; }
inline SortieVec3 ToC(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Offset ToSdk(const SortieOffset& o) { return {o.forward_m, o.right_m, o.up_m}; }
inline Quat ToSdk(const SortieQuat& q) {
  return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0 ? Quat{} : Quat{q.x, q.y, q.z, q.w};
}
inline Pose ToSdk(const SortiePose* pose) {
  return pose != nullptr ? Pose{ToSdk(pose->position), ToSdk(pose->orientation)} : Pose{};
}

}  // namespace sortie::c
