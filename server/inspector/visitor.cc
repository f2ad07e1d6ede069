#include "server/inspector/visitor.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "server/gallery/gallery.h"
#include "server/viewer/page.h"
#include "server/websocket/handshake.h"

namespace sortie::server {
namespace {

constexpr std::chrono::seconds kLongestRequest{20};
constexpr int kMostViewers = 8;
constexpr size_t kMostWishBytes = 1024;
constexpr double kMostHz = 60;

// With a token, a page whose name has been made to stand for this server has none to show, so its
// own name will do as an origin.
bool IsOwnPage(const net::WebSocket::Request& request, bool has_tokens) {
  return CheckPage(request, {}).ok() || (has_tokens && request.origin == "https://" + request.host);
}

Json ListOf(const OpenWorlds& worlds) {
  Json list = Json::array();
  for (const OpenWorlds::Listing& world : worlds.List())
    list.push_back({{"number", world.number}, {"peer", world.peer}, {"pilots", world.pilots}});
  return {{"is", "worlds"}, {"worlds", list}};
}

}  // namespace

net::WebSocket::Done Visitor::Then(Step step) {
  return [self = shared_from_this(), step](const absl::Status& status) {
    if (!self->is_gone_) status.ok() ? (*self.*step)() : self->HangUp();
  };
}

void Visitor::Greet() {
  socket_->AbortAfter(kLongestRequest);
  socket_->ReadRequest(Then(&Visitor::OnRequest));
}

void Visitor::HangUp() {
  if (std::exchange(is_gone_, true)) return;
  if (is_viewer_) --shared_.viewers;
  if (outbox_) std::exchange(outbox_, nullptr)->Abandon();
  socket_->Abort();
}

void Visitor::OnRequest() {
  const net::WebSocket::Request request = socket_->request();
  if (request.is_upgrade) {
    if (IsOwnPage(request, shared_.tokens != nullptr))
      return socket_->Accept(ChosenProtocol(request), Then(&Visitor::OnAccepted));
    return socket_->Decline(403, "Only the inspector's own page may watch its worlds.",
                            Then(&Visitor::HangUp));
  }
  if (request.path != "/" && !request.path.starts_with("/?"))
    return socket_->Decline(404, "The viewer is at /.", Then(&Visitor::HangUp));
  // The page holds nothing of any world. It may also call `sortie-arena play`.
  socket_->Answer(200,
                  {{"Content-Type", "text/html; charset=utf-8"},
                   {"Cache-Control", "no-store"},
                   {"X-Frame-Options", "DENY"}},
                  PageBeforeData("'self' http://127.0.0.1:*") + PageAfterData(),
                  Then(&Visitor::HangUp));
}

// A browser shows a script nothing of a failed handshake, so a viewer is refused only after it.
void Visitor::OnAccepted() {
  authorization_ = AuthorizationOf(socket_->request());
  if (shared_.tokens != nullptr && !shared_.tokens->Admits(authorization_))
    return Refuse("This server shows its worlds only for one of its tokens.", /*needs_token=*/true);
  if (shared_.viewers == kMostViewers)
    return Refuse(absl::StrCat("This server has ", kMostViewers, " viewers already."));
  ++shared_.viewers;
  is_viewer_ = true;
  socket_->AbortAfter(std::nullopt);
  ListWorlds();
  Read();
}

void Visitor::Refuse(const std::string& why, bool needs_token) {
  socket_->Write({LineOf({{"is", "refused"}, {"why", why}, {"needsToken", needs_token}}), true},
                 [self = shared_from_this()](const absl::Status& status) {
                   if (!status.ok()) return self->HangUp();
                   self->socket_->Close(1000, "", self->Then(&Visitor::HangUp));
                 });
}

void Visitor::ListWorlds() {
  if (!is_viewer_ || is_gone_) return;
  // Its token may have been withdrawn.
  if (shared_.tokens != nullptr && !shared_.tokens->Admits(authorization_)) return HangUp();
  owes_list_ = true;
  Write();
}

void Visitor::Read() { socket_->Read(kMostWishBytes, Then(&Visitor::OnRead)); }

// The page sends {"world": 3, "ship": "12", "hz": 10} whenever one of those changes.
void Visitor::OnRead() {
  Json asked = Json::parse(socket_->message().bytes, nullptr, /*allow_exceptions=*/false);
  if (!asked.is_object() || !asked["world"].is_number_unsigned()) return HangUp();
  Outbox::Wish wish;
  if (uint64_t id = 0;
      asked["ship"].is_string() && absl::SimpleAtoi(asked["ship"].get<std::string>(), &id))
    wish.ship_id = id;
  if (asked["hz"].is_number()) wish.hz = std::clamp(asked["hz"].get<double>(), 1.0, kMostHz);
  const bool is_another = !outbox_ || asked["world"] != world_ || asked["afresh"] == true;
  if (is_another) {
    if (outbox_) outbox_->Abandon();
    outbox_ = std::make_shared<Outbox>([&loop = shared_.loop, visitor = weak_from_this()] {
      loop.Post([visitor] {
        if (const auto self = visitor.lock()) self->Write();
      });
    });
  }
  outbox_->SetWish(wish);
  if (is_another) Watch(asked["world"]);
  Read();
}

void Visitor::Watch(uint64_t world) {
  world_ = world;
  owes_start_ = true;
  if (const std::shared_ptr<Gallery> gallery = shared_.worlds.GalleryOf(world)) {
    gallery->Admit(outbox_);
  } else {
    outbox_->End(absl::StrCat("This server has no world ", world, " now."));
  }
  Write();
}

void Visitor::Write() {
  if (is_writing_ || is_gone_) return;
  std::string text;
  if (std::exchange(owes_list_, false)) text += LineOf(ListOf(shared_.worlds));
  if (std::exchange(owes_start_, false)) text += LineOf({{"is", "watching"}, {"world", world_}});
  if (outbox_) text += outbox_->Take();
  if (text.empty()) return;
  is_writing_ = true;
  socket_->Write({std::move(text), true}, Then(&Visitor::OnWritten));
}

void Visitor::OnWritten() {
  is_writing_ = false;
  Write();
}

}  // namespace sortie::server
