// Prints the most GFLOP/s that fused multiply-adds on registers reach. Arguments: THREADS [INSTRUCTION_SET]
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include "topicsmith/kernels/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fma_peak.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topicsmith::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Returns its flops. Twelve independent chains hide the latency, and fit in the 16 registers of AVX2.
double multiply_and_add(float factor, float* result) {
  constexpr std::size_t kChains = 12;
  constexpr std::size_t kRounds = 50'000'000;
  const hn::CappedTag<float, 16> floats;
  const auto factors = hn::Set(floats, factor);
  hn::Vec<decltype(floats)> chains[kChains];
  for (std::size_t i = 0; i < kChains; ++i) chains[i] = hn::Set(floats, static_cast<float>(i));
  for (std::size_t round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
    for (auto& chain : chains) chain = hn::MulAdd(chain, factors, factors);
  }
  for (const auto& chain : chains) *result += hn::GetLane(hn::SumOfLanes(floats, chain));
  return static_cast<double>(2 * kChains * kRounds * hn::Lanes(floats));
}

}  // namespace topicsmith::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith {

HWY_EXPORT(multiply_and_add);

double measure_gigaflops(std::size_t count) {
  std::vector<double> flops(count);
  std::vector<float> results(count);
  const auto start = std::chrono::steady_clock::now();
  std::vector<std::jthread> threads;
  for (std::size_t i = 0; i < count; ++i) {
    threads.emplace_back([&, i] { flops[i] = HWY_DYNAMIC_DISPATCH(multiply_and_add)(0.5F, &results[i]); });
  }
  threads.clear();
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  return std::reduce(flops.begin(), flops.end()) / seconds.count() / 1e9;
}

}  // namespace topicsmith

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc < 2) return 2;
  if (argc > 2) topicsmith::kernels::use_simd_target(argv[2]);
  double best = 0;
  for (int attempt = 0; attempt < 10; ++attempt)
    best = std::max(best, topicsmith::measure_gigaflops(std::stoul(argv[1])));
  fmt::print("{}\n", best);
}
#endif
