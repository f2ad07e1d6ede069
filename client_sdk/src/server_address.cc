#include "client_sdk/src/server_address.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "net/names.h"

namespace sortie::sdk {
namespace {

constexpr std::pair<const char*, Scheme> kSchemes[] = {{"ws://", Scheme::kWebSocket},
                                                       {"wss://", Scheme::kSecureWebSocket},
                                                       {"local://", Scheme::kLocal}};

// The host and the port, which may be absent.
std::pair<std::string, std::optional<std::string>> SplitAuthority(absl::string_view authority) {
  const size_t colon = authority.find_last_of(":]");
  if (colon == authority.npos || authority[colon] != ':') return {std::string(authority), {}};
  return {std::string(authority.substr(0, colon)), std::string(authority.substr(colon + 1))};
}

}  // namespace

ServerAddress::ServerAddress(const std::string& text) {
  const auto* known = std::ranges::find_if(
      kSchemes, [&](const auto& each) { return absl::StartsWithIgnoreCase(text, each.first); });
  if (known == std::end(kSchemes)) {
    ReadGrpc(text);
    return;
  }
  scheme = known->second;
  const std::string rest = text.substr(std::string_view(known->first).size());
  if (scheme == Scheme::kLocal) {
    path = rest;
    is_on_this_machine = true;
  } else {
    ReadUrl(rest);
  }
}

void ServerAddress::ReadPort(const std::string& digits) {
  int number = 0;
  if (absl::SimpleAtoi(digits, &number) && number >= 1 && number <= UINT16_MAX) {
    port = static_cast<uint16_t>(number);
  } else {
    fault = "the address has a bad port; give HOST:PORT, with a number from 1 to 65535";
  }
}

void ServerAddress::ReadGrpc(const std::string& text) {
  const std::string lower = absl::AsciiStrToLower(text);
  if (lower.starts_with("http://") || lower.starts_with("https://")) {
    fault = "the address is a web page's; give HOST:PORT for gRPC, or begin with ws:// or wss://";
    return;
  }
  const std::vector<std::string> parts = absl::StrSplit(text, ':');
  const bool is_socket = lower.starts_with("unix:") || lower.starts_with("unix-abstract:");
  if (parts.size() == 2) {
    const bool has_digits = !parts[1].empty() && std::ranges::all_of(parts[1], absl::ascii_isdigit);
    if (has_digits || !(is_socket || parts[0] == "dns")) {
      host = parts[0];
      ReadPort(parts[1]);
    }
  }
  absl::string_view name = lower;
  for (const char* prefix : {"dns:///", "ipv4:", "ipv6:"}) absl::ConsumePrefix(&name, prefix);
  is_on_this_machine = is_socket ? host.empty() : net::IsLoopbackHost(SplitAuthority(name).first);
}

void ServerAddress::ReadUrl(const std::string& rest) {
  const size_t slash = std::min(rest.find('/'), rest.size());
  const auto [name, digits] = SplitAuthority(absl::string_view(rest).substr(0, slash));
  host = absl::AsciiStrToLower(name);
  path = slash < rest.size() ? rest.substr(slash) : "";
  port = scheme == Scheme::kSecureWebSocket ? 443 : 80;
  if (digits) ReadPort(*digits);
  if (rest.find_first_of("@?#") != std::string::npos) {
    fault = "the address has a user or a query; give only ws://HOST:PORT/PATH, and the token apart";
  } else if (host.empty() || !std::ranges::all_of(rest, absl::ascii_isgraph) ||
             (host.find(':') != std::string::npos && !host.starts_with('['))) {
    fault = "the address is not a URL; give ws://HOST:PORT or wss://HOST:PORT";
  }
  is_on_this_machine = net::IsLoopbackHost(host);
}

std::string ServerAddress::At(const std::string& other_host) const {
  const auto* known = std::ranges::find(kSchemes, scheme, &std::pair<const char*, Scheme>::second);
  return absl::StrCat(known != std::end(kSchemes) ? known->first : "", other_host, ":", port, path);
}

}  // namespace sortie::sdk
