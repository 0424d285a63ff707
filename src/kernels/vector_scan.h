#pragma once

#include <cstdint>
#include <span>

namespace topicsmith::kernels {

/// Σ_i a_i b_i, of any length and alignment.
float byte_dot(std::span<const float> a, std::span<const std::int8_t> b);

inline constexpr std::size_t kCodeColumns = 64;

/// `codes` is bytes × kCodeColumns, and `tables` has 16 entries for each byte's low half and then 16 for its high half.
/// Gives each column the sum of its codes' entries. An entry must be under 128, and a sum fit in 16 bits.
void sum_table_entries(std::span<const std::uint8_t> codes, std::span<const std::uint8_t> tables,
                       std::span<std::uint16_t, kCodeColumns> sums);

}  // namespace topicsmith::kernels
