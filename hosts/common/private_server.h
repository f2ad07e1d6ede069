#pragma once

#include <sys/types.h>

#include <csignal>
#include <string>
#include <vector>

namespace sortie::hosts {

// The path of one of Sortie's programs: beside this program if it is there, and else on PATH.
std::string SiblingProgram(const std::string& name);

// A sortie-server of this process's own, on loopback. It ends with this object, and with the thread
// that made it even if that is killed.
class PrivateServer {
 public:
  // Throws std::runtime_error when it does not start.
  explicit PrivateServer(const std::vector<std::string>& flags = {},
                         const std::string& listen = "127.0.0.1:0");
  ~PrivateServer();
  PrivateServer(const PrivateServer&) = delete;
  PrivateServer& operator=(const PrivateServer&) = delete;

  const std::string& address() const { return address_; }
  // Empty unless the flags have --metrics-listen, --ws-listen or --inspect.
  const std::string& metrics_address() const { return metrics_address_; }
  const std::string& websocket_address() const { return websocket_address_; }
  const std::string& inspector_url() const { return inspector_url_; }
  pid_t pid() const { return pid_; }

  // Returns its exit status as waitpid gives it. SIGINT stops it at once, and SIGTERM drains it.
  int Stop(int signal = SIGINT);

 private:
  pid_t pid_ = -1;
  std::string address_;
  std::string metrics_address_;
  std::string websocket_address_;
  std::string inspector_url_;
};

}  // namespace sortie::hosts
