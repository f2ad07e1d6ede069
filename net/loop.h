#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace sortie::net {

using Clock = std::chrono::steady_clock;

// Runs the callbacks of the sockets that were made with it, which it must outlive. One thread at a
// time runs it and calls those sockets.
class Loop {
 public:
  Loop();
  ~Loop();

  // Any thread may call these two.
  void Post(std::function<void()> task);
  void Stop();

  // Until Stop.
  void Run();
  // Takes one step, if one is ready by the deadline. With a deadline in the past, it only looks.
  bool RunOne(Clock::time_point deadline);

  boost::asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
};

}  // namespace sortie::net
