#include "server/websocket/handshake.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "net/names.h"

namespace sortie::server {
namespace {

constexpr const char* kProtocol = "sortie";
constexpr size_t kMostQuotedBytes = 200;

std::string Canonical(const std::string& origin) {
  const std::string lower = absl::AsciiStrToLower(origin);
  absl::string_view text = absl::StripSuffix(lower, "/");
  if (lower.starts_with("http://")) absl::ConsumeSuffix(&text, ":80");
  if (lower.starts_with("https://")) absl::ConsumeSuffix(&text, ":443");
  return std::string(text);
}

// Some libraries send the server's own address as their origin. With a name in it, that could be a
// page whose name has been made to stand for this machine.
bool IsOwnAddress(const std::string& origin, const std::string& authority) {
  const std::string host = authority.substr(0, authority.rfind(':'));
  return (net::IsNumericHost(host) || net::IsLoopbackHost(host)) &&
         (origin == "http://" + authority || origin == "https://" + authority);
}

}  // namespace

absl::Status CheckOrigin(const std::string& origin) {
  const std::string text = Canonical(origin);
  const size_t scheme_end = text.find("://");
  if (text == "null" || (scheme_end != std::string::npos && scheme_end + 3 < text.size() &&
                         text.find_first_of("/?#*, ", scheme_end + 3) == std::string::npos)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("\"", origin,
                   "\" is not an origin; give a scheme, a host and any port, such as "
                   "http://localhost:8000, and repeat the flag for each"));
}

absl::Status CheckPage(const net::WebSocket::Request& request,
                       const std::vector<std::string>& allowed_origins) {
  if (!request.origin || IsOwnAddress(*request.origin, request.host) ||
      std::ranges::count(allowed_origins, Canonical(*request.origin), Canonical) > 0) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      absl::StrCat("a page from ", absl::CHexEscape(request.origin->substr(0, kMostQuotedBytes)),
                   " may not connect; if it is yours, name it with --ws-allow-origin"));
}

std::string AuthorizationOf(const net::WebSocket::Request& request) {
  for (absl::string_view protocol : request.protocols) {
    std::string token;
    if (absl::ConsumePrefix(&protocol, "bearer.") && absl::WebSafeBase64Unescape(protocol, &token))
      return "Bearer " + token;
  }
  return request.authorization;
}

std::string ChosenProtocol(const net::WebSocket::Request& request) {
  return std::ranges::count(request.protocols, kProtocol) > 0 ? kProtocol : "";
}

}  // namespace sortie::server
