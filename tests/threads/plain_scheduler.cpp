// ThreadSanitizer cannot see how an uninstrumented oneTBB orders its tasks, so its builds use plain threads. They
// synchronise no more than parallel.h promises, since any other lock would hide races.

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/scheduler.h"

namespace topicsmith {
namespace {

thread_local std::size_t allowed_threads = std::max(2U, std::thread::hardware_concurrency());

void on_threads(std::size_t count, FunctionRef<void(std::size_t)> run) {
  std::vector<std::exception_ptr> errors(count);
  const auto attempt = [&, allowed = allowed_threads](std::size_t thread) {
    allowed_threads = allowed;
    try {
      run(thread);
    } catch (...) {
      errors[thread] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t thread = 1; thread < count; ++thread) others.emplace_back(attempt, thread);
    if (count > 0) attempt(0);
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

/// Lets batches through one at a time, in order.
class Turnstile {
 public:
  /// False once it is closed, which `step` does by returning false.
  bool pass(std::size_t batch, FunctionRef<bool()> step) {
    std::unique_lock lock(mutex_);
    turned_.wait(lock, [&] { return closed_ || next_ == batch; });
    if (std::exchange(closed_, true)) return false;
    turned_.notify_all();
    closed_ = !step();  // it stays closed if that throws
    ++next_;
    return !closed_;
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    turned_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable turned_;
  std::size_t next_ = 0;
  bool closed_ = false;
};

}  // namespace

void with_threads(int threads, FunctionRef<void()> work) {
  const std::size_t before = allowed_threads;
  if (threads > 0) allowed_threads = static_cast<std::size_t>(threads);
  try {
    work();
  } catch (...) {
    allowed_threads = before;
    throw;
  }
  allowed_threads = before;
}

std::size_t thread_count() { return allowed_threads; }

void run_pieces(std::size_t pieces, FunctionRef<void(std::size_t)> run) {
  // Neighbours are the likeliest to share data, so they go to different threads.
  const std::size_t threads = std::min(pieces, allowed_threads);
  on_threads(threads, [&](std::size_t first) {
    for (std::size_t piece = first; piece < pieces; piece += threads) run(piece);
  });
}

void ordered_pipeline(std::size_t slots, FunctionRef<bool(std::size_t)> read, FunctionRef<void(std::size_t)> work,
                      FunctionRef<void(std::size_t)> write) {
  Turnstile reading;
  Turnstile writing;
  on_threads(slots, [&](std::size_t slot) {
    const auto read_slot = [&] { return read(slot); };
    const auto write_slot = [&] {
      write(slot);
      return true;
    };
    try {
      for (std::size_t batch = slot; reading.pass(batch, read_slot); batch += slots) {
        work(slot);
        if (!writing.pass(batch, write_slot)) return;
      }
    } catch (...) {
      reading.close();
      writing.close();
      throw;
    }
  });
}

}  // namespace topicsmith
