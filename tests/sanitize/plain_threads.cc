// Flies recordings on plain threads, for ThreadSanitizer, which cannot see into gRPC's or TBB's.
// It fails when the replies differ from those of one thread.
#include <tbb/global_control.h>

#include <iostream>
#include <thread>

#include "server/recording/reader.h"
#include "server/session/session.h"

namespace sortie::testing {
namespace {

// Neighbouring items go to different threads, so that even a small world's pilots all meet.
class PlainThreads final : public pilot::Workers {
 public:
  int size() const override { return 3; }

  void ForEach(size_t count, Job job) override {
    std::vector<std::jthread> threads;
    for (int worker = 0; worker < size() && static_cast<size_t>(worker) < count; ++worker) {
      threads.emplace_back([=, this] {
        for (size_t i = worker; i < count; i += size()) job(i, i + 1, worker);
      });
    }
  }
};

bool FliesTheSame(const std::string& path) {
  pilot::Workers one;
  PlainThreads several;
  server::Session alone({}, one);
  server::Session shared({}, several);
  server::RecordingReader reader(path);
  int replies = 0;
  while (const v1::Exchange* exchange = reader.Next()) {
    for (server::Session* session : {&alone, &shared}) {
      const absl::Status status = session->Handle(exchange->request(), exchange->has_response());
      if (!status.ok()) throw std::runtime_error(status.ToString());
    }
    if (alone.response() == nullptr) continue;
    if (alone.response()->SerializeAsString() != shared.response()->SerializeAsString()) {
      std::cerr << path << ": reply " << replies << " differs between one thread and three\n";
      return false;
    }
    ++replies;
  }
  std::cout << path << ": " << replies << " replies are the same on one thread and on three\n";
  return replies > 0;
}

}  // namespace
}  // namespace sortie::testing

int main(int argc, char** argv) try {
  // Embree would otherwise build its trees on TBB's threads.
  const tbb::global_control serial(tbb::global_control::max_allowed_parallelism, 1);
  return argc > 1 && std::all_of(argv + 1, argv + argc, sortie::testing::FliesTheSame) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
