#include "topicsmith/profiles/old_clients.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

/// How many of the new rows are among the old, each of which stands for one.
std::size_t count_known(std::vector<Purchase> added, std::vector<Purchase>& earlier) {
  const auto key = [](const Purchase& row) { return std::tuple(row.client, row.code, row.date, row.amount); };
  std::ranges::sort(added, {}, key);
  std::ranges::sort(earlier, {}, key);
  std::vector<Purchase> both;
  std::ranges::set_intersection(added, earlier, std::back_inserter(both), {}, key, key);
  return both.size();
}

void check_repeats(const Purchases& purchases, std::vector<Purchase>& earlier, const Profiling& profiling,
                   Reading& reading) {
  if (reading.options.transactions.again) return;
  const std::vector<bool> counts = counted_codes(purchases.codes, profiling);
  std::vector<Purchase> added;
  std::ranges::copy_if(purchases.rows, std::back_inserter(added),
                       [&](const Purchase& row) { return counts[row.code] && row.amount != 0; });
  const std::size_t all = added.size();
  const std::size_t known = count_known(std::move(added), earlier);
  // Without dates, people do buy the same again; and without amounts too, they mostly do.
  if (known > 0 && known == all && (profiling.columns.date || profiling.columns.amount)) {
    throw UsageError(
        fmt::format("the workspace already has {}. Was the file appended before? If the clients did buy the same "
                    "again, add ‹again=true›",
                    all == 1 ? "this purchase" : "all these " + count_of(all, "purchase")));
  }
  if (known > 0 && (known == all || profiling.columns.date)) {
    reading.note(fmt::format(
        "the workspace already had the like of {} of the {}, and now has both. If the files overlap, `undo`, "
        "and append only the new rows, or whole histories with ‹replace=true›",
        known, count_of(all, "purchase")));
  }
}

}  // namespace

OldClients find_old_clients(const Names& clients, const Reading& reading) {
  const TransactionOptions& options = reading.options.transactions;
  const std::string& prefix = reading.options.prefix();
  OldClients old;
  for (std::size_t d = 0; options.stored != nullptr && d < options.stored->size(); ++d) {
    const Document profile = (*options.stored)[d];
    const std::string_view id = client_of(profile);
    const auto number = id.starts_with(prefix) ? clients.numbers.find(id.substr(prefix.size())) : std::nullopt;
    if (!number) continue;
    if (profile.kept().empty() && !options.replaces) {
      throw UsageError(fmt::format(
          "an earlier release stored the client {} without their purchases, so none can be added to them. Append their "
          "whole history with ‹replace=true›, or import all the files again with ‹force=true›",
          quote(id)));
    }
    old[*number].profiles.push_back(profile);
  }
  return old;
}

void recall_histories(OldClients& clients, Purchases& purchases, const Profiling& profiling, Reading& reading) {
  const bool adds = !reading.options.transactions.replaces;
  std::vector<Purchase> earlier;
  for (auto& [number, client] : clients) {
    reading.context.check();
    const auto take = [&, owner = number](std::string_view code, float amount, Date date) {
      if (adds) earlier.push_back({owner, purchases.codes.add(code), amount, date});
    };
    for (const Document& profile : client.profiles) {
      if (!profile.kept().empty())
        std::ranges::move(unpack_history(profile, take), std::back_inserter(client.attributes));
    }
  }
  if (earlier.empty()) return;
  check_repeats(purchases, earlier, profiling, reading);
  reading.note(
      fmt::format("the purchases of {} are added to those that the workspace has", count_of(clients.size(), "client")));
  purchases.rows.insert(purchases.rows.begin(), earlier.begin(), earlier.end());
}

}  // namespace topicsmith
