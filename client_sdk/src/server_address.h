#pragma once

#include <optional>
#include <string>

namespace sortie::sdk {

enum class Scheme { kGrpc, kWebSocket, kSecureWebSocket, kLocal };

// One of the entries of Options::address, taken apart.
struct ServerAddress {
  explicit ServerAddress(const std::string& text);

  // What is wrong with it, or null. It does not quote the address, which may hold a secret.
  const char* fault = nullptr;
  Scheme scheme = Scheme::kGrpc;
  // Empty for local://, and for a form that only gRPC reads, such as unix:/path.
  std::string host;
  uint16_t port = 0;
  std::string path;  // Of a WebSocket's request, or of a local server's program.
  // Going by how it is written, since a name may come to stand for any address.
  bool is_on_this_machine = false;

  // The same address with another host.
  std::string At(const std::string& other_host) const;

 private:
  void ReadGrpc(const std::string& text);
  void ReadUrl(const std::string& rest);
  void ReadPort(const std::string& digits);
};

}  // namespace sortie::sdk
