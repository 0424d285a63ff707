#include "topicsmith/profiles/kept_history.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#include "topicsmith/base/number_codes.h"

namespace topicsmith {
namespace {

constexpr std::uint32_t kNotShown = ~std::uint32_t{0};

float from_cents(std::uint64_t cents) { return static_cast<float>(static_cast<double>(cents) / 100); }

/// Twice its cents where that is exact, as it mostly is; otherwise twice its bits, plus one.
std::uint64_t amount_number(float amount) {
  if (amount > 0 && amount < 1e9F) {
    const auto cents = static_cast<std::uint64_t>(std::llrint(100.0 * amount));
    if (from_cents(cents) == amount) return 2 * cents;
  }
  return 2 * std::uint64_t{std::bit_cast<std::uint32_t>(amount)} + 1;
}

std::string_view take_code(CodeReader& bytes, std::string_view shown) {
  const std::uint64_t both = bytes.number();
  if (both % 2 == 0) return bytes.take(both / 2);
  CodeReader text(shown);
  text.take(bytes.number());
  return text.take(both / 2);
}

float take_amount(CodeReader& bytes) {
  const std::uint64_t both = bytes.number();
  return both % 2 == 0 ? from_cents(both / 2) : std::bit_cast<float>(static_cast<std::uint32_t>(both / 2));
}

}  // namespace

HistoryPacker::HistoryPacker(const Names& codes)
    : codes_(codes), order_(in_order(codes.texts)), ranks_(order_.size()), places_(order_.size()) {
  for (std::uint32_t rank = 0; rank < order_.size(); ++rank) ranks_[order_[rank]] = rank;
}

void HistoryPacker::put_code(std::uint32_t code, std::string& bytes) const {
  const std::string& name = codes_.texts[code];
  const bool is_shown = places_[code] != kNotShown;
  put_number(2 * name.size() + (is_shown ? 1 : 0), bytes);
  if (is_shown) {
    put_number(places_[code], bytes);
  } else {
    bytes += name;
  }
}

std::string HistoryPacker::pack(std::span<const Entry> entries, std::span<const AttributeCount> attributes,
                                const Record& profile) {
  for (const Entry& entry : entries) places_[entry.code] = kNotShown;
  for (const GivenToken& token : profile.tokens) {
    if (const auto code = token.position ? codes_.numbers.find(token.text) : std::nullopt)
      places_[*code] = *token.position;
  }
  std::string bytes;
  put_number(attributes.size(), bytes);
  for (const AttributeCount& count : attributes) {
    put_text(count.attribute, bytes);
    put_text(count.value, bytes);
    put_number(count.rows, bytes);
  }
  sorted_.assign(entries.begin(), entries.end());
  for (Entry& entry : sorted_) entry.code = ranks_[entry.code];
  std::ranges::sort(sorted_, {},
                    [](const Entry& entry) { return std::tuple(entry.code, entry.written, entry.amount); });
  const Date earliest = sorted_.empty() ? 0 : std::ranges::min(sorted_, {}, &Entry::written).written;
  put_number(static_cast<std::uint64_t>(earliest), bytes);
  for (auto entry = sorted_.begin(); entry != sorted_.end();) {
    const auto end = std::find_if(entry, sorted_.end(), [&](const Entry& other) { return other.code != entry->code; });
    put_code(order_[entry->code], bytes);
    put_number(static_cast<std::uint64_t>(end - entry), bytes);
    for (Date last = earliest; entry != end; ++entry) {
      put_number(static_cast<std::uint64_t>(entry->written - last), bytes);
      put_number(amount_number(entry->amount), bytes);
      last = entry->written;
    }
  }
  return bytes;
}

std::vector<AttributeCount> unpack_history(const Document& profile,
                                           FunctionRef<void(std::string_view code, float amount, Date date)> visit) {
  const std::string shown = profile.text();
  CodeReader rest(profile.kept());
  std::vector<AttributeCount> attributes;
  for (std::uint64_t left = rest.number(); left > 0; --left)
    attributes.push_back({std::string(rest.text()), std::string(rest.text()), rest.number()});
  const std::uint64_t earliest = rest.number();
  while (!rest.empty()) {
    const std::string_view code = take_code(rest, shown);
    std::uint64_t date = earliest;
    for (std::uint64_t left = rest.number(); left > 0; --left) {
      date += rest.number();
      visit(code, take_amount(rest), static_cast<Date>(date));
    }
  }
  return attributes;
}

}  // namespace topicsmith
