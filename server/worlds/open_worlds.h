#pragma once

#include <condition_variable>
#include <map>
#include <vector>

#include "server/operations/tokens.h"
#include "server/worlds/world_stream.h"

namespace sortie::server {

// Lets worlds in or turns them away, and keeps the list of those that are open.
class OpenWorlds {
 public:
  // Without `tokens`, anyone is let in.
  OpenWorlds(const Facilities& facilities, const Tokens* tokens)
      : facilities_(facilities), tokens_(tokens) {}

  // `authorization` is the value of that header. The door calls Begin on a stream that it is given,
  // and tells the host of an error.
  absl::StatusOr<std::shared_ptr<WorldStream>> Admit(Wire& wire, const std::string& peer,
                                                     std::string_view authorization);
  // For one that the door itself turns away.
  void NoteRefusal(const std::string& peer, const absl::Status& status);

  // Call several times a second, from one thread: it ends idle worlds, shows hosts that the server
  // is running, and keeps memory in bounds.
  void Sweep();
  struct Listing {
    uint64_t number;
    std::string peer;
    size_t pilots;
  };
  std::vector<Listing> List() const;
  // Null for a world that is not open.
  std::shared_ptr<Gallery> GalleryOf(uint64_t number) const;

  // Adds the open worlds to the census.
  void Count(Census& census) const;

  // Ends every world and lets no more in, then waits up to `grace` for them to be gone.
  void Close(Clock::duration grace);
  void AwaitLastWorld();

 private:
  // Under the mutex.
  absl::Status CheckRoom() const;
  std::vector<std::shared_ptr<WorldStream>> Streams() const;
  void SweepMemory(const std::vector<std::shared_ptr<WorldStream>>& streams);
  void Forget(uint64_t number, const absl::Status& status);

  Facilities facilities_;
  const Tokens* tokens_;
  Clock::time_point trimmed_at_;  // These two are Sweep's own.
  Clock::time_point evicted_at_;
  std::atomic<bool> worth_trimming_ = false;

  mutable std::mutex mutex_;
  std::condition_variable emptied_;
  std::map<uint64_t, std::shared_ptr<WorldStream>> streams_;
  uint64_t opened_ = 0;
  bool closing_ = false;
};

}  // namespace sortie::server
