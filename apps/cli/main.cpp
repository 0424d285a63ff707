#include <cstdint>

#include "program.h"

// Highway 1.0's shared library spends 3 ms as it loads on timing the clock, for benchmarks that are never run here.
// The loader takes this definition in place of its own.
namespace hwy::platform {
std::uint64_t TimerResolution();  // NOLINT(readability-identifier-naming)
[[gnu::weak, gnu::visibility("default")]] std::uint64_t TimerResolution() { return 1; }
}  // namespace hwy::platform

int main(int argc, char** argv) { return topicsmith::cli::run_program(argc, argv); }
