#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/limits.h"
#include "server/recording/recorder.h"

namespace sortie::server {

// Each address is HOST:PORT, and port 0 picks a free one.
struct ServerOptions {
  std::string listen;          // Optional: gRPC.
  std::string ws_listen;       // Optional: WebSockets.
  std::string health_listen;   // Optional: health alone, without TLS.
  std::string metrics_listen;  // Optional.
  std::string inspect;         // Optional: the viewer.
  int threads = 0;             // 0 for one a core.
  Limits limits;

  std::string tls_cert_file;  // Both or neither.
  std::string tls_key_file;
  std::string token_file;
  std::string inspect_token_file;  // Default: the viewer takes the hosts' tokens.
  std::string token;               // In place of a file.
  std::vector<std::string> ws_allowed_origins;
  bool allow_unauthenticated = false;  // Beyond loopback, without a token file.
  bool link_is_encrypted = false;      // Beyond loopback, tokens may come without TLS.

  // A peer is pinged this often, and dropped when it has not answered within as long again.
  double keepalive_s = 30;
  // Indexing the largest level takes a good part of this on one slow core.
  double wedged_after_s = 120;
  RecorderOptions recorder;  // Nothing is recorded without a directory.

  // Optional. It runs on the worker before each message, so a test can throw or block there.
  std::function<void(const v1::FlyRequest&)> before_request;
};

// With the ports that were really bound. Each is empty where nothing listens.
struct Addresses {
  std::string grpc;
  std::string websocket;
  std::string health;
  std::string metrics;
  std::string inspector;  // A URL.
};

}  // namespace sortie::server
