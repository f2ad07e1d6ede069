#include "server/websocket/frames.h"

#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace sortie::server {
namespace {

constexpr size_t kMostComplaintBytes = 300;

// Its later lines quote the frame, which might be a token that was sent astray.
std::string FirstLineOf(std::string complaint) {
  complaint.resize(std::min({complaint.size(), complaint.find('\n'), kMostComplaintBytes}));
  std::ranges::replace_if(complaint, std::not_fn(absl::ascii_isprint), '?');
  return complaint;
}

}  // namespace

WebSocketMessage Encode(const v1::FlyResponse& response, bool as_text) {
  WebSocketMessage message{.is_text = as_text};
  const bool is_done =
      as_text ? google::protobuf::util::MessageToJsonString(response, &message.bytes).ok()
              : response.SerializeToString(&message.bytes);
  if (!is_done) message.bytes.clear();
  return message;
}

WebSocketRequest::WebSocketRequest(WebSocketMessage message, WebSocketMessage& answer)
    : Request(message.bytes.size(),
              message.is_text ? KindOfJson(message.bytes) : KindOfBytes(message.bytes)),
      message_(std::move(message)),
      answer_(answer) {}

Request::Kind WebSocketRequest::KindOfJson(std::string_view text) {
  constexpr size_t kFirstKeyWithin = 256;
  text = text.substr(0, kFirstKeyWithin);
  text.remove_prefix(text.find('"') + 1);
  const std::string key(text.substr(0, text.find('"')));
  const auto* field = v1::FlyRequest::descriptor()->FindFieldByCamelcaseName(key);
  if (field == nullptr) field = v1::FlyRequest::descriptor()->FindFieldByName(key);
  return KindOfField(field != nullptr ? field->number() : 0);
}

absl::Status WebSocketRequest::Parse(v1::FlyRequest& request) {
  const std::string bytes = std::move(message_.bytes);
  if (!message_.is_text) {
    if (request.ParseFromString(bytes)) return absl::OkStatus();
    if (!bytes.starts_with('{')) return NotARequest();
    return absl::InvalidArgumentError("a binary frame holds JSON; send that in a text frame");
  }
  const auto parsed = google::protobuf::util::JsonStringToMessage(bytes, &request);
  if (parsed.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("a text frame is not the JSON of a FlyRequest: ",
                                                 FirstLineOf(std::string(parsed.message()))));
}

absl::Status WebSocketRequest::Answer(const v1::FlyResponse& response) {
  answer_ = Encode(response, message_.is_text);
  return answer_.bytes.empty() ? absl::InternalError("a reply could not be serialised")
                               : absl::OkStatus();
}

}  // namespace sortie::server
