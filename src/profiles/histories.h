#pragma once

#include <optional>
#include <vector>

#include "topicsmith/profiles/purchases.h"

namespace topicsmith {

/// A purchase or a refund of a known client.
struct Entry {
  std::uint32_t code;
  float amount;
  Date date;     // at which it counts: with --per, a refund has that of its purchase
  Date written;  // its own
};

/// The purchases that count, client by client.
struct Histories {
  Names labels;                                        // groups, and the codes that are in none
  std::vector<std::optional<std::uint32_t>> label_of;  // by code; nothing if it is excluded
  std::vector<Entry> rows;                             // by client, and with --per by period
  std::vector<std::uint32_t> order;                    // of the clients
  std::vector<std::size_t> ends;                       // of each one's rows
};

/// The numbers of the texts, in their natural order.
std::vector<std::uint32_t> in_order(const std::vector<std::string>& texts);

/// Takes the rows out of `purchases`. Throws if a first import's groups or exclusions fit none of the codes.
Histories gather_histories(Purchases& purchases, const Profiling& profiling, Reading& reading);

/// Sets the median amount, and the cuts between each label's bands.
void learn_amounts(const Histories& histories, const std::string& file, Profiling& profiling);

}  // namespace topicsmith
