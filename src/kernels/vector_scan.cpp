#include "topicsmith/kernels/vector_scan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topicsmith/kernels/vector_scan.cpp"
#include <hwy/foreach_target.h>
// The rest must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topicsmith::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

float multiply_bytes(const float* a, const std::int8_t* b, std::size_t size) {
  const hn::ScalableTag<float> floats;
  const hn::RebindToSigned<decltype(floats)> integers;
  const hn::Rebind<std::int8_t, decltype(floats)> bytes;
  const std::size_t lanes = hn::Lanes(floats);
  auto even = hn::Zero(floats);  // two sums hide the additions' latency
  auto odd = even;
  std::size_t i = 0;
  for (; i + 2 * lanes <= size; i += 2 * lanes) {
    const auto first = hn::ConvertTo(floats, hn::PromoteTo(integers, hn::LoadU(bytes, b + i)));
    const auto second = hn::ConvertTo(floats, hn::PromoteTo(integers, hn::LoadU(bytes, b + i + lanes)));
    even = hn::MulAdd(hn::LoadU(floats, a + i), first, even);
    odd = hn::MulAdd(hn::LoadU(floats, a + i + lanes), second, odd);
  }
  float sum = hn::GetLane(hn::SumOfLanes(floats, hn::Add(even, odd)));
  for (; i < size; ++i) sum += a[i] * static_cast<float>(b[i]);
  return sum;
}

// A table of 16 fits a register, where one shuffle looks up a code of every column.
void look_up_codes(const std::uint8_t* codes, std::size_t rows, const std::uint8_t* tables, std::uint16_t* sums) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t column = 0; column < kCodeColumns; ++column) {
    int sum = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const std::size_t code = codes[row * kCodeColumns + column];
      sum += tables[32 * row + code % 16] + tables[32 * row + 16 + code / 16];
    }
    sums[column] = static_cast<std::uint16_t>(sum);
  }
#else
  const hn::CappedTag<std::uint8_t, kCodeColumns> bytes;
  const hn::Half<decltype(bytes)> half;
  const hn::Repartition<std::uint16_t, decltype(bytes)> words;
  for (std::size_t column = 0; column < kCodeColumns; column += hn::Lanes(bytes)) {
    auto lower = hn::Zero(words);
    auto upper = lower;
    for (std::size_t row = 0; row < rows; ++row) {
      const auto code = hn::LoadU(bytes, codes + row * kCodeColumns + column);
      const auto entries =
          hn::Add(hn::TableLookupBytes(hn::LoadDup128(bytes, tables + 32 * row), hn::And(code, hn::Set(bytes, 15))),
                  hn::TableLookupBytes(hn::LoadDup128(bytes, tables + 32 * row + 16), hn::ShiftRight<4>(code)));
      lower = hn::Add(lower, hn::PromoteTo(words, hn::LowerHalf(half, entries)));
      upper = hn::Add(upper, hn::PromoteTo(words, hn::UpperHalf(half, entries)));
    }
    hn::StoreU(lower, words, sums + column);
    hn::StoreU(upper, words, sums + column + hn::Lanes(words));
  }
#endif
}

}  // namespace topicsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topicsmith::kernels {

HWY_EXPORT(multiply_bytes);
HWY_EXPORT(look_up_codes);

float byte_dot(std::span<const float> a, std::span<const std::int8_t> b) {
  return HWY_DYNAMIC_DISPATCH(multiply_bytes)(a.data(), b.data(), b.size());
}

void sum_table_entries(std::span<const std::uint8_t> codes, std::span<const std::uint8_t> tables,
                       std::span<std::uint16_t, kCodeColumns> sums) {
  HWY_DYNAMIC_DISPATCH(look_up_codes)(codes.data(), codes.size() / kCodeColumns, tables.data(), sums.data());
}

}  // namespace topicsmith::kernels
#endif
