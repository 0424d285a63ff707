#pragma once

#include <deque>

#include "topicsmith/base/key_index.h"
#include "topicsmith/base/string_table.h"
#include "topicsmith/formats/options.h"
#include "topicsmith/formats/streams/source.h"
#include "topicsmith/profiles/profiling.h"

namespace topicsmith {

/// Texts, numbered in order of arrival.
struct Names {
  std::vector<std::string> texts;
  StringTable numbers;

  std::uint32_t add(std::string_view text) {
    if (const auto known = numbers.find(text)) return *known;
    numbers.add(text, static_cast<std::uint32_t>(texts.size()));
    texts.emplace_back(text);
    return static_cast<std::uint32_t>(texts.size() - 1);
  }
};

struct Purchase {
  std::uint32_t client;
  std::uint32_t code;
  float amount;  // below 0 for a refund
  Date date;
};

/// An attribute of the clients that stands beside each purchase.
struct RepeatedAttribute {
  std::string name;
  Names values;
  KeyMap<std::uint64_t> rows;  // by client and value
};

/// The usable rows of some tables of transactions.
struct Purchases {
  std::deque<Purchase> rows;
  Names clients;  // those whose rows were all left out, too
  Names codes;
  std::vector<RepeatedAttribute> attributes;
  std::vector<std::size_t> returns;  // rows whose price and quantity are both negative
};

/// Notes the rows that it leaves out, and settles the decimal mark and the date order in `profiling`. `attributes` are
/// looked for among the columns. Amounts have the sign that they are written with.
Purchases read_purchases(std::span<const Source> files, std::span<const std::string> attributes, Profiling& profiling,
                         Reading& reading);

/// By code: whether it is not excluded.
std::vector<bool> counted_codes(const Names& codes, const Profiling& profiling);

/// Makes spending positive, and settles in `profiling` how it is written. `may_be_refunds` says that all the rows may
/// be, since they go on from earlier ones.
void settle_sign(Purchases& purchases, bool may_be_refunds, Profiling& profiling, Reading& reading);

}  // namespace topicsmith
