#pragma once

#include <map>
#include <string>

#include "hosts/common/private_server.h"

namespace sortie::testing {

// A real server that lasts as long as the test program.
const std::string& SharedServer();

// A loopback address on which nothing listens.
std::string DeadAddress();

struct Output {
  int status;  // The exit code, or -1 after a signal.
  std::string out;
  std::string err;
};

// Runs one of the built programs, with arguments as a shell would read them.
Output RunProgram(const std::string& program, const std::string& arguments);

// What a server's /metrics says, by name with any labels.
std::map<std::string, double> Scrape(const std::string& metrics_address);

// An empty directory that is removed at the end.
class TempDir {
 public:
  TempDir();
  ~TempDir();

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& bytes) const;

 private:
  std::string path_;
};

std::string ReadFile(const std::string& path);

}  // namespace sortie::testing
