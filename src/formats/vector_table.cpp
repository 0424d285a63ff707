#include "topicsmith/formats/vector_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

/// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
double half_float(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10) & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  if (exponent == 31) return std::numeric_limits<double>::quiet_NaN();  // or infinite, which is refused alike
  const double size = exponent == 0 ? fraction * 0x1p-24 : std::ldexp(1024 + fraction, exponent - 25);
  return (bits >> 15) == 0 ? size : -size;
}

}  // namespace

VectorTable::VectorTable(std::string name, Layout layout, std::string_view bytes, std::shared_ptr<const void> owner)
    : name_(std::move(name)), layout_(layout), bytes_(bytes), owner_(std::move(owner)) {
  if (columns() < 2 || columns() > kMaxVectorDimensions) {
    throw InputError({name_}, fmt::format("its rows have {}, and a vector has 2 to 8,192. Each row must be one text",
                                          count_of(columns(), "number")));
  }
  const std::size_t row_bytes = columns() * layout.item_bytes;
  if (bytes.size() / row_bytes < rows()) {
    throw InputError({name_},
                     fmt::format("it is cut short: its header promises {} rows, and it holds {}. Save it again", rows(),
                                 bytes.size() / row_bytes));
  }
  if (bytes.size() != rows() * row_bytes)
    throw InputError({name_}, "more follows its array. Save all the vectors as one array, as numpy.vstack makes it");
}

double VectorTable::cell(std::size_t row, std::size_t column) const {
  const std::size_t size = layout_.item_bytes;
  const char* item = &bytes_[(layout_.by_column ? column * rows() + row : row * columns() + column) * size];
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < size; ++i)
    bits = (bits << 8) | static_cast<std::uint8_t>(item[layout_.big_endian ? i : size - 1 - i]);
  if (layout_.kind == 'i') {
    const std::size_t unused = 64 - 8 * size;  // shifting back spreads the sign
    return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
  }
  if (size == 2) return half_float(bits);
  return size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

TextVectors VectorTable::vectors(std::size_t row, std::size_t text_bytes) const {
  std::vector<double> cells(columns());
  double largest = 0;
  for (std::size_t column = 0; column < columns(); ++column) {
    cells[column] = cell(row, column);
    if (!std::isfinite(cells[column])) {
      throw InputError({name_}, fmt::format("row {}, counting from 0, holds NaN or infinity. Give a text that has no "
                                            "vector a row of zeros",
                                            row));
    }
    largest = std::max(largest, std::abs(cells[column]));
  }
  // Only the direction counts, and a double may lie outside a float's range.
  std::vector<float> direction(columns());
  std::ranges::transform(cells, direction.begin(),
                         [&](double value) { return static_cast<float>(ratio(value, largest)); });
  TextVectors found;
  found.add(0, static_cast<std::uint32_t>(text_bytes), direction);
  return found;
}

}  // namespace topicsmith
