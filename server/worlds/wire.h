// What a door does for one world's stream.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "sortie/v1/service.pb.h"

namespace sortie::server {

// A host's message as it came. Parsing a large one would hold up a door's thread, which all worlds
// share.
class Request {
 public:
  using Kind = v1::FlyRequest::KindCase;

  Request(size_t size, Kind kind) : size_(size), kind_(kind) {}
  virtual ~Request() = default;

  size_t size() const { return size_; }
  // Going by its first field.
  Kind kind() const { return kind_; }

  // Once, on a worker. It frees the bytes.
  virtual absl::Status Parse(v1::FlyRequest& request) = 0;
  // On a worker. Serialises the response in this request's form, for Wire::WriteAnswer.
  virtual absl::Status Answer(const v1::FlyResponse& response) = 0;

 protected:
  static Kind KindOfBytes(std::string_view bytes) {
    // A tag is the field's number above three bits for its type.
    return KindOfField(bytes.empty() ? 0 : static_cast<uint8_t>(bytes[0]) >> 3U);
  }
  static Kind KindOfField(int number) {
    const bool is_known = v1::FlyRequest::descriptor()->FindFieldByNumber(number) != nullptr;
    return is_known ? static_cast<Kind>(number) : v1::FlyRequest::KIND_NOT_SET;
  }
  static absl::Status NotARequest() {
    return absl::InvalidArgumentError(
        "a message is not a FlyRequest, or has a string that is not UTF-8");
  }

 private:
  size_t size_;
  Kind kind_;
};

// Any thread may call. Each call returns at once, and the door tells the WorldStream when it is
// done. One read and one write are under way at a time.
class Wire {
 public:
  virtual ~Wire() = default;

  virtual void Read() = 0;
  virtual void WriteAnswer() = 0;
  virtual void WriteBusy() = 0;
  // Fails a write that the host does not read.
  virtual void Cut() = 0;
  // The last call, with no write under way.
  virtual void End(const absl::Status& status) = 0;
};

}  // namespace sortie::server
