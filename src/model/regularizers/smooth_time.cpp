#include "topicsmith/model/regularizers/smooth_time.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

std::vector<std::size_t> in_time_order(const Vocabulary& tokens, Range rows) {
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), rows.begin);
  const auto key = [&](std::size_t row) { return std::string_view(tokens[row].key); };
  const auto number = [&](std::size_t row) { return parse_number(key(row)); };
  std::ranges::sort(order, {}, key);
  const bool numbers = number(order.front()).has_value();
  const auto fits = [&](std::size_t row) {
    const std::string_view text = key(row);
    return numbers ? number(row).has_value() : text.find_first_not_of("0123456789") == 4 && text[4] == '-';
  };
  if (const auto odd = std::ranges::find_if_not(order, fits); odd != order.end()) {
    throw UsageError("SmoothTime needs a modality of numbers, or of dates such as 2024-03, but it has " +
                     quote(key(*odd)));
  }
  if (numbers) std::ranges::stable_sort(order, {}, number);
  return order;
}

float sign(float value) { return value == 0 ? 0 : std::copysign(1.0F, value); }

}  // namespace

PhiTerm SmoothTime::phi_term(const PhiState& state, const Scope& scope, const Context& /*context*/) const {
  const Range rows = scope.facts.dictionary.rows(scope.only_modality(kName));
  const std::vector<std::size_t> order = in_time_order(scope.facts.dictionary.tokens(), rows);
  std::vector<std::size_t> places(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place] - rows.begin] = place;
  return [phi = state.phi, rows, order, places](const TokenRow& row, std::span<float> r_wt) {
    std::ranges::fill(r_wt, 0.0F);
    const std::size_t place = places[row.token - rows.begin];
    if (place == 0 || place + 1 == order.size()) return;
    for (std::size_t t = 0; t < r_wt.size(); ++t) {
      const float own = row.phi[t];
      r_wt[t] = own * (sign(phi[order[place - 1]][t] - own) + sign(phi[order[place + 1]][t] - own));
    }
  };
}

}  // namespace topicsmith
