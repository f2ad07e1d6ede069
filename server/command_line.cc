#include "server/command_line.h"

#include <CLI/CLI.hpp>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "proto/version.h"
#include "server/operations/address.h"
#include "server/websocket/handshake.h"

namespace sortie::server {
namespace {

#ifdef SORTIE_WITH_GRPC
constexpr bool kHasGrpc = true;
#else
constexpr bool kHasGrpc = false;  // Its flags are then hidden, and refused with the remedy.
#endif
constexpr const char* kDefaultWebSocketAddress = "127.0.0.1:7680";
constexpr const char* kDefaultInspectorAddress = "127.0.0.1:7681";

// Unlike CLI::Range, this refuses "nan".
CLI::Validator Within(double low, double high) {
  return {[=](const std::string& text) {
            double value = 0;
            if (absl::SimpleAtod(text, &value) && value >= low && value <= high)
              return std::string();
            return absl::StrFormat("%s is not a number from %.15g to %.15g", text, low, high);
          },
          ""};
}

CLI::Option* AddMegabytes(CLI::App& app, const char* name, uint64_t& bytes, const char* help) {
  return app
      .add_option_function<uint32_t>(
          name, [&bytes](uint32_t mb) { bytes = mb * kBytesPerMb; }, help)
      ->type_name("MB")
      ->default_str(std::to_string(bytes / kBytesPerMb));
}

// An empty name, as from a variable that is not set, must not switch a safeguard off.
CLI::Option* AddFile(CLI::App& app, const char* name, std::string& path, const char* help) {
  return app.add_option(name, path, help)->type_name("FILE")->check([](const std::string& text) {
    return text.empty() ? "the file's name is empty" : "";
  });
}

template <class Value>
CLI::Option* AddChoice(CLI::App& app, const char* name, Value& value,
                       const std::map<std::string, Value>& choices, const char* help) {
  return app
      .add_option_function<std::string>(
          name, [&value, choices](const std::string& word) { value = choices.at(word); }, help)
      ->check(CLI::IsMember(choices));
}

CLI::Validator IsAddress() {
  return {[](const std::string& text) {
            return std::string(Address::Parse(text, "it").status().message());
          },
          ""};
}

void AddServing(CLI::App& app, CommandLine& line) {
  ServerOptions& options = line.options;
  app.add_option("--listen", options.listen, "Where to listen for gRPC; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->check(IsAddress())
      ->group(kHasGrpc ? "Options" : "");
  app.add_option("--ws-listen", options.ws_listen, "Where to listen for WebSockets")
      ->type_name("HOST:PORT")
      ->check(IsAddress());
  app.add_option("--threads", options.threads, "Threads that fly pilots")
      ->check(Within(1, 1024))
      ->default_str("one for each usable core");
  app.add_option("--drain-s", line.drain_s, "How long worlds get to leave after SIGTERM")
      ->check(Within(0, 86'400));
  app.add_option("--keepalive-s", options.keepalive_s,
                 "Ping each host this often, and drop one that takes as long to answer")
      ->check(Within(0.1, 86'400));
  app.add_option("--record-dir", options.recorder.directory,
                 "Record every world into this directory")
      ->type_name("DIR");
  AddMegabytes(app, "--record-max-mb", options.recorder.max_bytes,
               "Stop recording when the directory's recordings reach this size")
      ->check(Within(1, 1e9))
      ->needs("--record-dir");
}

void AddSecurity(CLI::App& app, ServerOptions& options) {
  app.option_defaults()->group("Security");
  CLI::Option* cert = AddFile(app, "--tls-cert", options.tls_cert_file,
                              "Serve TLS with this PEM certificate chain");
  AddFile(app, "--tls-key", options.tls_key_file, "Its PEM private key")->needs(cert);
  cert->needs("--tls-key");
  AddFile(app, "--token-file", options.token_file,
          "Let in only hosts with one of these bearer tokens, one a line");
  app.add_flag("--allow-unauthenticated", options.allow_unauthenticated,
               "Listen beyond loopback without tokens")
      ->excludes("--token-file");
  app.add_option("--ws-allow-origin", options.ws_allowed_origins,
                 "Let in WebSockets from pages of this origin, such as https://example.com")
      ->type_name("ORIGIN")
      ->default_str("")
      ->check([](const std::string& text) { return std::string(CheckOrigin(text).message()); });
  app.add_flag("--link-is-encrypted", options.link_is_encrypted,
               "Take tokens beyond loopback without TLS, as a VPN or a mesh encrypts the link");
}

// Last, as it names other flags.
void AddLocal(CLI::App& app, CommandLine& line) {
  app.add_flag("--local", line.is_local,
               "Serve the parent process alone: WebSockets on a free loopback port, for the token "
               "in the first line of standard input, until that closes")
      ->excludes("--listen", "--ws-listen", "--health-listen", "--token-file", "--tls-cert")
      ->group("Options");
}

void AddMonitoring(CLI::App& app, CommandLine& line) {
  app.option_defaults()->group("Monitoring");
  app.add_option("--inspect", line.options.inspect,
                 "Serve a page that shows the worlds as they fly")
      ->type_name("[HOST:PORT]")
      ->expected(0, 1)
      ->default_str(kDefaultInspectorAddress)
      ->check(IsAddress());
  AddFile(app, "--inspect-token-file", line.options.inspect_token_file,
          "Show the worlds only for one of these tokens; default: those of the hosts")
      ->needs("--inspect");
  app.add_option("--metrics-listen", line.options.metrics_listen, "Serve Prometheus at /metrics")
      ->type_name("HOST:PORT")
      ->check(IsAddress());
  app.add_option("--health-listen", line.options.health_listen,
                 "Also serve gRPC health here, alone and without TLS")
      ->type_name("HOST:PORT")
      ->check(IsAddress())
      ->group(kHasGrpc ? "Monitoring" : "");
  app.add_option("--wedged-after-s", line.options.wedged_after_s,
                 "Fail the health check when every worker has been stuck for this long")
      ->check(Within(0.1, 86'400));
  if (kHasGrpc) {
    app.add_option_function<std::string>(
           "--check-health", [&line](const std::string& address) { line.check_health = address; },
           "Only ask that server whether it is ready, and exit with 0 or 1")
        ->type_name("HOST:PORT")
        ->check(IsAddress());
  }
  AddChoice(app, "--log-level", line.log_level,
            {{"debug", LogLevel::kDebug},
             {"info", LogLevel::kInfo},
             {"warning", LogLevel::kWarning},
             {"error", LogLevel::kError}},
            "The least serious messages to write to standard error")
      ->default_str("info");
  AddChoice(app, "--log-format", line.log_format,
            {{"text", LogFormat::kText}, {"json", LogFormat::kJson}}, "How to write them")
      ->default_str("text");
}

void AddLimits(CLI::App& app, Limits& limits) {
  app.option_defaults()->group("Limits");
  const auto add_count = [&](const char* name, size_t& count, const char* help) {
    app.add_option(name, count, help)->check(Within(1, 1e9));
  };
  add_count("--max-worlds", limits.max_worlds, "Worlds at once");
  AddMegabytes(app, "--max-memory-mb", limits.max_memory_bytes, "Resident memory of the server")
      ->check(Within(1, 1e9))
      ->default_str("90% of the cgroup's or the machine's");
  add_count("--max-ships", limits.max_ships, "Ships, obstacles and missiles in a world");
  add_count("--max-triangles", limits.max_triangles, "Triangles in a world's shapes");
  add_count("--max-pieces", limits.max_pieces, "Pieces in a world's level");
  add_count("--max-definitions", limits.max_definitions,
            "Vehicle types, doctrines and shapes in a world, each");
  add_count("--max-orders-per-ship", limits.max_orders_per_ship, "Orders waiting for a ship");
  // The SDK's chunks are a little over 1 MB, and gRPC counts in an int.
  AddMegabytes(app, "--max-message-mb", limits.max_message_bytes, "One message from a host")
      ->check(Within(2, 2000));
  app.add_option("--max-level-extent-m", limits.max_level_extent_m,
                 "Between a level's furthest points, along any axis")
      ->check(Within(1, 1e13));
  app.add_option("--max-idle-s", limits.max_idle_s,
                 "How long a host may send nothing, or leave a reply unread")
      ->check(Within(0.1, 1e9));
}

}  // namespace

std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv) {
  CommandLine line;
  if (kHasGrpc) {
    line.options.listen = kDefaultAddress;
  } else {
    line.options.ws_listen = kDefaultWebSocketAddress;
  }
  CLI::App app("Flies the ships of any simulator that connects.", "sortie-server");
  app.allow_windows_style_options(false);  // A path may begin with a slash.
  app.option_defaults()->always_capture_default();
  app.set_version_flag("--version", kVersion);
  AddServing(app, line);
  AddSecurity(app, line.options);
  AddMonitoring(app, line);
  AddLimits(app, line.options.limits);
  AddLocal(app, line);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (line.is_local) {
    line.options.listen.clear();
    line.options.ws_listen = "127.0.0.1:0";
  }
  return line;
}

}  // namespace sortie::server
