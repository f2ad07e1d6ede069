// For tests that meet a server as its operator and its hosts do. CTest runs them once for each
// door.
#pragma once

#include <cstdlib>
#include <memory>

#include "server/server.h"
#include "tests/support/servers.h"
#include "tests/support/swarm.h"

namespace sortie::testing {

inline constexpr const char* kAnyPort = "127.0.0.1:0";
inline const bool kByWebSocket = std::getenv("SORTIE_TEST_WEBSOCKET") != nullptr;

// For the SDK, from the HOST:PORT of the door that is being tested.
inline std::string AddressAt(const std::string& authority, bool has_tls = false) {
  return (kByWebSocket ? has_tls ? "wss://" : "ws://" : "") + authority;
}

// A server in this process.
inline std::unique_ptr<server::Server> Start(server::ServerOptions options) {
  options.listen = options.ws_listen = kAnyPort;
  return server::Server::Start(options).value();
}

inline const std::string& PortOf(const server::Server& server) {
  return kByWebSocket ? server.addresses().websocket : server.addresses().grpc;
}

// The program. `port` is the HOST:PORT of the door that is being tested.
class ServerProgram : public hosts::PrivateServer {
 public:
  explicit ServerProgram(std::vector<std::string> flags = {}, const std::string& port = kAnyPort)
      : PrivateServer(WithDoor(std::move(flags), port), kByWebSocket ? kAnyPort : port) {}

  const std::string& port() const { return kByWebSocket ? websocket_address() : address(); }
  std::string door() const { return AddressAt(port()); }

 private:
  static std::vector<std::string> WithDoor(std::vector<std::string> flags,
                                           const std::string& port) {
    if (kByWebSocket) flags.insert(flags.end(), {"--ws-listen", port});
    return flags;
  }
};

inline std::string DoorOf(const server::Server& server) { return AddressAt(PortOf(server)); }

inline Status FirstStep(const Options& options) { return Swarm(options).Step(); }

inline Airfield LargeAirfield(double y) {
  Airfield airfield{.runways = {{.name = "09", .start = {0, y, -900}, .end = {3000, y, -900}}}};
  airfield.taxiways.resize(1);
  for (int i = 0; i < 1000; ++i)
    airfield.taxiways[0].points.push_back({6.0 * i, y + 3 * i / 50.0, -900});
  for (int i = 0; i < 256; ++i) airfield.parking.push_back({{20.0 * i, y + 150, -900}});
  return airfield;
}

struct Certificate {
  explicit Certificate(const TempDir& dir, const std::string& name)
      : cert(dir / (name + ".crt")), key(dir / (name + ".key")) {
    const Output made = RunProgram("openssl",
                                   "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                                   "-subj /CN=test -addext subjectAltName=DNS:localhost -keyout " +
                                       key + " -out " + cert);
    EXPECT_EQ(made.status, 0) << made.err;
  }

  std::string cert;
  std::string key;
};

}  // namespace sortie::testing
