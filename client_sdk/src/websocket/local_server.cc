#include "client_sdk/src/websocket/local_server.h"

#include <future>
#include <mutex>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client_sdk/src/websocket/child_process.h"
#include "net/tls.h"

namespace sortie::sdk {
namespace {

constexpr const char* kProgram = "sortie-server";
// The first is for one that is running, and holds up the game or its next server. The second is for
// a slow disk, and holds up nothing.
constexpr std::chrono::milliseconds kUsualStop{500};
constexpr std::chrono::milliseconds kLongestStop{10'000};

absl::StatusOr<std::shared_ptr<ChildProcess>> StartServer(const std::string& program,
                                                          const std::string& record_dir,
                                                          const std::string& token) {
  const std::string path = program.empty() ? ChildProcess::BesideThisCode(kProgram) : program;
  std::vector<std::string> words = {path, "--local", "--log-level", "error"};
  if (!record_dir.empty()) words.push_back("--record-dir=" + record_dir);
  auto process = ChildProcess::Start(words, token + "\n");
  if (program.empty() && absl::IsNotFound(process.status())) {
    words[0] = kProgram;
    process = ChildProcess::Start(words, token + "\n");
  }
  if (process.ok()) return process;
  return absl::NotFoundError(absl::StrCat(
      "cannot run ", path, ": ", process.status().message(),
      "; put the program there and let it be executed, or give its path after local://"));
}

}  // namespace

struct LocalServer::Mailbox {
  std::mutex mutex;
  OnReady on_ready;
};

LocalServer::LocalServer(const std::string& program, const std::string& record_dir,
                         OnReady on_ready)
    : token_(net::RandomToken()), mailbox_(std::make_shared<Mailbox>()) {
  auto process = StartServer(program, record_dir, token_);
  if (!process.ok()) {
    on_ready(process.status());
    return;
  }
  process_ = *std::move(process);
  mailbox_->on_ready = std::move(on_ready);
  std::thread([child = process_, mailbox = mailbox_] {
    const std::string line = child->ReadLine();
    absl::string_view address = line;
    const bool is_ready = absl::ConsumePrefix(&address, "websocket on ");
    const std::lock_guard lock(mailbox->mutex);
    if (!mailbox->on_ready) return;
    if (is_ready) return mailbox->on_ready(std::string(address));
    mailbox->on_ready(
        absl::NotFoundError("sortie-server did not start, and says why on standard error; likely "
                            "it cannot write to the "
                            "record_dir, or is of another release or system"));
  }).detach();
}

LocalServer::~LocalServer() {
  if (!process_) return;
  {
    const std::lock_guard lock(mailbox_->mutex);
    mailbox_->on_ready = nullptr;
  }
  std::packaged_task<void()> stop([child = process_] { child->Stop(kLongestStop); });
  const std::future<void> stopped = stop.get_future();
  std::thread(std::move(stop)).detach();
  stopped.wait_for(kUsualStop);
}

}  // namespace sortie::sdk
