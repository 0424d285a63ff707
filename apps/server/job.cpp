#include "job.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::server {

Job::~Job() {
  cancel();
  if (thread_.joinable()) thread_.join();
}

Response Job::start(const std::string& operation, std::function<Outcome(const Context&)> work) {
  const std::scoped_lock lock(mutex_);
  if (running_) return Response::error(409, operation_ + " is still running. Wait for it, or cancel it");
  if (thread_.joinable()) thread_.join();
  ++number_;
  operation_ = operation;
  stage_.clear();
  fraction_.reset();
  running_ = true;
  cancelled_ = false;
  thread_ = std::thread([this, work = std::move(work)] {
    const auto note = [this](const Progress& progress) {
      const std::scoped_lock noting(mutex_);
      stage_ = progress.stage;
      fraction_ = progress.fraction;
    };
    Outcome outcome = work({note, &cancelled_});
    const std::scoped_lock ending(mutex_);
    outcome_ = std::move(outcome);
    running_ = false;
    ended_.notify_all();
  });
  return {202, describe()};
}

std::string Job::state() const {
  const std::scoped_lock lock(mutex_);
  return describe();
}

std::string Job::await_state() const {
  std::unique_lock lock(mutex_);
  ended_.wait_for(lock, std::chrono::milliseconds(250), [this] { return !running_; });
  return describe();
}

Response Job::result() const {
  const std::scoped_lock lock(mutex_);
  return running_ ? Response::error(409, operation_ + " is still running") : outcome_.response;
}

std::string Job::describe() const {
  if (number_ == 0) return "null";
  return fmt::format(R"({{"number":{},"operation":{},"running":{},"stage":{},"fraction":{},"failed":{},"result":{}}})",
                     number_, display_string(operation_), running_, display_string(stage_),
                     fraction_ && std::isfinite(*fraction_) ? fmt::format("{:.3f}", *fraction_) : "null",
                     !running_ && outcome_.response.status != 200,
                     !running_ && outcome_.kept_as ? std::to_string(*outcome_.kept_as) : "null");
}

}  // namespace topicsmith::server
