#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "sortie/v1/service.pb.h"

namespace sortie::pilot {
class World;
}

namespace sortie::server {

struct RecorderOptions {
  std::string directory;
  // For all the recordings in the directory together, whichever servers write them. None is ever
  // deleted to make room.
  uint64_t max_bytes = uint64_t{1000} * 1000 * 1000;
  // What may wait in memory for a slow disk, over all worlds.
  size_t max_waiting_bytes = size_t{256} << 20U;
  // Default: an ordinary file.
  std::function<std::unique_ptr<std::ostream>(const std::string& path)> open_file;
};

class DecisionLog;
class Recording;

// Writes a server's recordings on a thread of its own, so that no tick ever waits for the disk.
class Recorder {
 public:
  static absl::StatusOr<std::unique_ptr<Recorder>> Start(const RecorderOptions& options);
  // Waits a few seconds at most for the disk.
  ~Recorder();

  // The server alone chooses the file's name.
  std::unique_ptr<Recording> Begin();

 private:
  friend class Recording;
  struct Desk;
  struct Tape;

  explicit Recorder(std::shared_ptr<Desk> desk);

  std::shared_ptr<Desk> desk_;
  std::thread writer_;
};

// One world's recording. It is complete once this is destroyed.
class Recording {
 public:
  Recording(std::shared_ptr<Recorder::Desk> desk, std::shared_ptr<Recorder::Tape> tape);
  ~Recording();

  const std::string& file_name() const;

  // Returns the reason when recording has had to stop; there is no point in calling again. The
  // decisions of a tick that was flown are taken from `world`.
  std::optional<std::string> Add(const v1::FlyRequest& request, const v1::FlyResponse* response,
                                 const pilot::World* world = nullptr);

 private:
  std::shared_ptr<Recorder::Desk> desk_;
  std::shared_ptr<Recorder::Tape> tape_;
  std::unique_ptr<DecisionLog> decisions_;
};

}  // namespace sortie::server
