#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "hosts/play/seat.h"

namespace httplib {
class Server;
}

namespace sortie::arena {

// Where the player's page calls, on loopback: it posts the stick, and is told how things stand.
// Only a page that has the key from the printed address is answered.
class Desk {
 public:
  struct Battle {
    std::string vehicle;
    std::string skill;
    int ships;
  };

  struct Wishes {
    Stick stick;
    bool is_paused = false;
    std::chrono::steady_clock::time_point heard_at = std::chrono::steady_clock::now();
    // Each of these is taken once.
    std::optional<Battle> start;
    bool ends = false;
    std::string call;
  };

  // Throws std::runtime_error.
  Desk(const std::string& page_origin, const std::filesystem::path& debrief);
  ~Desk();

  // For the page's address: the port and the key.
  const std::string& seat() const { return seat_; }
  Wishes Take();
  // Merges these into the answer.
  void Tell(const nlohmann::json& standing);

 private:
  std::string Hear(const nlohmann::json& posted);

  std::unique_ptr<httplib::Server> server_;
  std::string seat_;
  std::mutex mutex_;
  Wishes wishes_;
  bool is_held_ = false;  // The player has paused it.
  nlohmann::json standing_ = nlohmann::json::object();
  std::thread thread_;
};

}  // namespace sortie::arena
