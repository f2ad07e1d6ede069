#include "net/loop.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

namespace sortie::net {

Loop::Loop() : context_(std::make_unique<boost::asio::io_context>(/*concurrency_hint=*/1)) {
  // Or it would stop whenever it has nothing to wait for.
  context_->get_executor().on_work_started();
}

// On Windows, the context waits for all of its work.
Loop::~Loop() { context_->get_executor().on_work_finished(); }

void Loop::Post(std::function<void()> task) { boost::asio::post(*context_, std::move(task)); }

void Loop::Stop() { context_->stop(); }

void Loop::Run() { context_->run(); }

bool Loop::RunOne(Clock::time_point deadline) {
  return (deadline > Clock::now() ? context_->run_one_until(deadline) : context_->poll_one()) > 0;
}

}  // namespace sortie::net
