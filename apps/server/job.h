#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "http.h"

namespace topicsmith::server {

/// The one long call that may be running beside the others.
class Job {
 public:
  struct Outcome {
    Response response;
    std::optional<std::uint64_t> kept_as;  // its number among the results
  };

  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// Answers with its state, or refuses while another runs.
  Response start(const std::string& operation, std::function<Outcome(const Context&)> work);
  void cancel() { cancelled_ = true; }

  /// As JSON; null before the first.
  [[nodiscard]] std::string state() const;
  /// The same, as soon as it has ended, or else after a quarter of a second.
  [[nodiscard]] std::string await_state() const;
  [[nodiscard]] Response result() const;

 private:
  [[nodiscard]] std::string describe() const;

  mutable std::mutex mutex_;
  mutable std::condition_variable ended_;
  std::uint64_t number_ = 0;
  std::string operation_;
  std::string stage_;
  std::optional<double> fraction_;
  bool running_ = false;
  Outcome outcome_{Response::error(404, "no job has been started")};
  std::atomic<bool> cancelled_;
  std::thread thread_;
};

}  // namespace topicsmith::server
