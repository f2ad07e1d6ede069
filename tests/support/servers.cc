#include "tests/support/servers.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace sortie::testing {
namespace {

// The tests are not built beside the programs, so they find them on PATH.
const int kPathSet =
    setenv("PATH", (std::string(SORTIE_BIN_DIR ":") + std::getenv("PATH")).c_str(), 1);

}  // namespace

const std::string& SharedServer() {
  static const hosts::PrivateServer server({"--threads", "2"});
  return server.address();
}

std::string DeadAddress() { return hosts::PrivateServer().address(); }

Output RunProgram(const std::string& program, const std::string& arguments) {
  const TempDir dir;
  const int status =
      std::system((program + " " + arguments + " >" + dir / "out" + " 2>" + dir / "err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, ReadFile(dir / "out"),
          ReadFile(dir / "err")};
}

std::map<std::string, double> Scrape(const std::string& metrics_address) {
  std::istringstream page(
      RunProgram("python3",
                 "-c 'import http.client, sys; c = http.client.HTTPConnection(sys.argv[1]); "
                 "c.request(\"GET\", \"/metrics\"); print(c.getresponse().read().decode())' " +
                     metrics_address)
          .out);
  std::map<std::string, double> values;
  for (std::string line; std::getline(page, line);) {
    const size_t space = line.rfind(' ');
    if (!line.starts_with('#') && space != std::string::npos)
      values[line.substr(0, space)] = std::stod(line.substr(space));
  }
  return values;
}

TempDir::TempDir() : path_(std::filesystem::temp_directory_path() / "sortie-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TempDir::~TempDir() { std::filesystem::remove_all(path_); }

std::string TempDir::Write(const std::string& name, const std::string& bytes) const {
  std::ofstream(*this / name, std::ios::binary) << bytes;
  return *this / name;
}

std::string ReadFile(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace sortie::testing
