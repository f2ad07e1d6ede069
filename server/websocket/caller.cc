#include "server/websocket/caller.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/websocket/handshake.h"

namespace sortie::server {
namespace {

constexpr std::chrono::seconds kLongestHandshake{10};
constexpr std::chrono::seconds kLongestGoodbye{2};
constexpr int kForbidden = 403;
constexpr int kUpgradeRequired = 426;
constexpr uint16_t kNormalClosure = 1000;
// The range for applications. The status's number is added.
constexpr uint16_t kFirstOwnCloseCode = 4000;

}  // namespace

Caller::Caller(std::unique_ptr<net::WebSocket> socket, net::Loop& loop,
               const ServerOptions& options, OpenWorlds& worlds,
               std::function<void(Caller*)> on_gone)
    : socket_(std::move(socket)),
      loop_(loop),
      options_(options),
      worlds_(worlds),
      on_gone_(std::move(on_gone)) {}

net::WebSocket::Done Caller::Then(Step step) { return std::bind_front(step, shared_from_this()); }

void Caller::Greet() {
  socket_->AbortAfter(kLongestHandshake);
  socket_->ReadRequest(Then(&Caller::OnRequest));
}

void Caller::OnRequest(const absl::Status& status) {
  if (!status.ok()) return OnClosed(status);
  const net::WebSocket::Request request = socket_->request();
  if (!request.is_upgrade) {
    return socket_->Decline(
        kUpgradeRequired,
        "This port of sortie-server takes WebSockets only. If a proxy is in the "
        "way, have it pass the Upgrade and Connection headers on.",
        Then(&Caller::OnClosed));
  }
  if (const absl::Status page = CheckPage(request, options_.ws_allowed_origins); !page.ok()) {
    worlds_.NoteRefusal(socket_->peer(), page);
    return socket_->Decline(kForbidden, std::string(page.message()), Then(&Caller::OnClosed));
  }
  socket_->Accept(ChosenProtocol(request), Then(&Caller::OnAccepted));
}

// A browser shows a script nothing of a failed handshake, so a world is refused only after it.
void Caller::OnAccepted(const absl::Status& status) {
  if (!status.ok()) return OnClosed(status);
  auto admitted = worlds_.Admit(*this, socket_->peer(), AuthorizationOf(socket_->request()));
  if (admitted.ok()) {
    socket_->AbortAfter(std::nullopt);
    stream_ = *std::move(admitted);
    return stream_->Begin();
  }
  // The start of its first frame tells which form it reads.
  socket_->Read(/*most_bytes=*/0,
                [self = shared_from_this(), why = admitted.status()](const absl::Status& /*read*/) {
                  self->speaks_text_ = self->socket_->message().is_text;
                  self->SayWhyAndClose(why);
                });
}

void Caller::Read() {
  loop_.Post([self = shared_from_this()] {
    self->socket_->Read(self->options_.limits.max_message_bytes, self->Then(&Caller::OnRead),
                        // The read that calls this keeps the caller alive.
                        [caller = self.get()](size_t bytes) {
                          if (caller->stream_) caller->stream_->OnReadInPart(bytes);
                        });
  });
}

void Caller::OnRead(const absl::Status& status) {
  if (is_ending_) return;
  WebSocketMessage& message = socket_->message();
  if (status.ok() || absl::IsResourceExhausted(status)) speaks_text_ = message.is_text;
  switch (status.code()) {
    case absl::StatusCode::kOk:
      return stream_->OnRead(std::make_unique<WebSocketRequest>(std::move(message), answer_));
    case absl::StatusCode::kOutOfRange:
      host_has_closed_ = true;
      return stream_->OnRead(nullptr);
    case absl::StatusCode::kResourceExhausted:
      return stream_->End(absl::ResourceExhaustedError(
          absl::StrCat("a message is larger than max, which is ", options_.limits.max_message_bytes,
                       " bytes; send shapes in chunks, and changes ahead of their tick")));
    case absl::StatusCode::kInvalidArgument:
      return stream_->End(status);
    default:
      return stream_->End(absl::CancelledError());
  }
}

void Caller::WriteAnswer() {
  loop_.Post([self = shared_from_this()] { self->Write(std::move(self->answer_)); });
}

void Caller::WriteBusy() {
  loop_.Post([self = shared_from_this()] {
    v1::FlyResponse response;
    response.mutable_busy();
    self->Write(Encode(response, self->speaks_text_));
  });
}

void Caller::Write(WebSocketMessage message) {
  socket_->Write(std::move(message), Then(&Caller::OnWritten));
}

// A failure is left for the read to report. Only that can tell a host that has gone from one that
// has closed in good order, whose last messages are still to be flown and recorded.
void Caller::OnWritten(const absl::Status& /*status*/) { stream_->OnWritten(true); }

void Caller::Cut() {
  loop_.Post([self = shared_from_this()] { self->HangUp(); });
}

void Caller::End(const absl::Status& status) {
  loop_.Post([self = shared_from_this(), status] { self->SayWhyAndClose(status); });
}

void Caller::SayWhyAndClose(const absl::Status& why) {
  is_ending_ = true;
  if (host_has_closed_ || absl::IsCancelled(why)) return OnClosed(why);
  socket_->AbortAfter(kLongestGoodbye);
  v1::FlyResponse response;
  response.mutable_ended()->set_code(static_cast<v1::Ended::Code>(why.code()));
  response.mutable_ended()->set_message(std::string(why.message()));
  socket_->Write(Encode(response, speaks_text_), [self = shared_from_this(),
                                                  why](const absl::Status& written) {
    if (!written.ok()) return self->OnClosed(written);
    self->socket_->Close(why.ok() ? kNormalClosure : kFirstOwnCloseCode + why.raw_code(),
                         std::string(why.message()), self->Then(&Caller::OnClosed));
  });
  // Its place and its memory need not wait for the host's goodbye.
  if (stream_) std::exchange(stream_, nullptr)->OnEnded(/*host_has_gone=*/false);
}

void Caller::OnClosed(const absl::Status& /*status*/) {
  HangUp();
  if (stream_) std::exchange(stream_, nullptr)->OnEnded(/*host_has_gone=*/!host_has_closed_);
  on_gone_(this);
}

}  // namespace sortie::server
