#include <grpc/support/log.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "proto/version.h"
#include "server/grpc/server.h"

namespace {

void SetUpLog(const std::string& level) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("sortie"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(level));
  gpr_set_log_function([](gpr_log_func_args* args) { spdlog::debug("gRPC: {}", args->message); });
}

int Run(int argc, char** argv) {
  sortie::server::ServerOptions options{.listen = sortie::kDefaultAddress};
  std::string log_level = "info";
  CLI::App app("Flies the ships of any simulator that connects.", "sortie-server");
  app.option_defaults()->always_capture_default();
  app.set_version_flag("--version", sortie::kVersion);
  app.add_option("--listen", options.listen, "Where to listen; port 0 picks a free one")
      ->type_name("HOST:PORT");
  app.add_option("--threads", options.threads, "Threads that fly pilots")
      ->check(CLI::Range(1, 1024))
      ->default_str("one for each core");
  app.add_option("--record-dir", options.recorder.directory,
                 "Record every world into this directory")
      ->type_name("DIR");
  app.add_option_function<uint32_t>(
         "--record-max-mb",
         [&](uint32_t mb) { options.recorder.max_bytes = mb * uint64_t{1'000'000}; },
         "Stop recording when the directory's recordings reach this size")
      ->check(CLI::Range(1, 1'000'000'000))
      ->default_str(std::to_string(options.recorder.max_bytes / 1'000'000))
      ->needs("--record-dir");
  app.add_option("--log-level", log_level, "The least serious messages to write to standard error")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  SetUpLog(log_level);

  // A file size limit or a closed log should fail one write, not end every world.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  // Blocked before any thread starts, so that only the wait below receives them.
  sigset_t stop;
  sigemptyset(&stop);
  sigaddset(&stop, SIGINT);
  sigaddset(&stop, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop, nullptr);

  const auto server = sortie::server::Server::Start(options);
  if (!server.ok()) {
    std::cerr << "sortie-server: " << server.status().message() << '\n';
    return 1;
  }
  std::cout << "listening on " << (*server)->address() << std::endl;
  int received = 0;
  sigwait(&stop, &received);
  spdlog::info("shutting down");
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "sortie-server: " << error.what() << '\n';
    return 1;
  }
}
