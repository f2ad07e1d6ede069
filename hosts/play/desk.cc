#include "hosts/play/desk.h"

#include <httplib.h>

#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace sortie::arena {
namespace {

constexpr size_t kMostPostedBytes = 4096;

std::string NewKey() {
  std::random_device random;
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

}  // namespace

Desk::Desk(const std::string& page_origin, const std::filesystem::path& debrief)
    : server_(std::make_unique<httplib::Server>()) {
  const std::string key = NewKey();
  server_->set_tcp_nodelay(true);
  server_->set_keep_alive_max_count(1'000'000);
  server_->set_keep_alive_timeout(1);
  server_->set_payload_max_length(kMostPostedBytes);
  server_->Post("/" + key, [=, this](const httplib::Request& request, httplib::Response& response) {
    response.set_header("Access-Control-Allow-Origin", page_origin);
    try {
      response.set_content(Hear(nlohmann::json::parse(request.body)), "application/json");
    } catch (const nlohmann::json::exception& error) {
      response.status = 400;
      response.set_content(error.what(), "text/plain");
    }
  });
  server_->Get("/" + key + "/debrief", [=](const httplib::Request&, httplib::Response& response) {
    std::ostringstream page;
    if (!(page << std::ifstream(debrief, std::ios::binary).rdbuf())) response.status = 404;
    response.set_header("Cache-Control", "no-store");
    response.set_content(page.str(), "text/html; charset=utf-8");
  });
  const int port = server_->bind_to_any_port("127.0.0.1");
  if (port < 0) throw std::runtime_error("cannot listen on 127.0.0.1 for the player's page");
  seat_ = absl::StrCat(port, ".", key);
  thread_ = std::thread([this] { server_->listen_after_bind(); });
  while (!server_->is_running()) std::this_thread::yield();
}

Desk::~Desk() {
  server_->stop();
  thread_.join();
}

std::string Desk::Hear(const nlohmann::json& posted) {
  const auto axis = [&](const char* name) {
    return std::clamp(posted.value(name, 0.0), -1.0, 1.0);
  };
  const std::lock_guard lock(mutex_);
  wishes_.stick = {axis("pitch"),
                   axis("yaw"),
                   axis("roll"),
                   axis("ahead"),
                   axis("right"),
                   axis("up"),
                   posted.value("boost", false),
                   posted.value("fire", false)};
  const std::string deed = posted.value("do", "");
  if (posted.value("pauses", false) || deed == "start") is_held_ = !is_held_ && deed != "start";
  standing_["isPaused"] = is_held_;
  wishes_.is_paused = is_held_ || posted.value("hidden", false);
  wishes_.heard_at = std::chrono::steady_clock::now();
  if (const std::string call = posted.value("call", ""); !call.empty()) wishes_.call = call;
  wishes_.ends = wishes_.ends || deed == "end";
  if (deed == "start")
    wishes_.start = {posted.value("vehicle", ""), posted.value("skill", ""),
                     posted.value("ships", 0)};
  return standing_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Desk::Wishes Desk::Take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(wishes_, {wishes_.stick, wishes_.is_paused, wishes_.heard_at});
}

void Desk::Tell(const nlohmann::json& standing) {
  const std::lock_guard lock(mutex_);
  standing_.update(standing);
}

}  // namespace sortie::arena
