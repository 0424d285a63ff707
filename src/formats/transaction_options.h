#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "topicsmith/base/choices.h"
#include "topicsmith/base/stream.h"
#include "topicsmith/corpus/date.h"
#include "topicsmith/corpus/record.h"

// What a user says about a table of purchases.
namespace topicsmith {

class Corpus;
struct InputPart;
struct Profiling;
struct Reading;
struct Source;

/// Starts to read a part's documents, and may take its files.
using OpenPart = std::unique_ptr<Stream<Record>> (*)(InputPart& part, Reading& reading);

/// What a purchase of the amount a adds: ln(1 + a / the median amount), a, or 1.
enum class PurchaseWeight : std::uint8_t { kLog, kAmount, kCount };

constexpr Choices choices_of(PurchaseWeight /*any*/) { return {"weight", "log amount count"}; }
/// "point" or "comma".
char parse_decimal_mark(std::string_view name);
/// Whether "negative" and not "positive".
bool parse_spending_sign(std::string_view name);

struct TransactionColumns {
  std::optional<std::string> client;
  std::optional<std::string> code;
  std::optional<std::string> amount;
  std::optional<std::string> quantity;  // the amount is then a price
  std::optional<std::string> date;

  bool operator==(const TransactionColumns&) const = default;
};

/// How a client's purchases become a document.
struct ProfileRules {
  std::optional<PurchaseWeight> weight;
  bool bands = false;         // a token for each code's low, middle and high amounts
  bool linked = false;        // a purchase's code, band and weekday share one topic
  std::optional<Period> per;  // a document for each client and period
  std::optional<int> min_purchases;
  std::vector<std::string> excluded;  // codes and groups

  [[nodiscard]] int enough_purchases() const { return min_purchases.value_or(10); }
  bool operator==(const ProfileRules&) const = default;
};

/// A file, or CSV that a program holds.
struct SideTable {
  std::optional<std::string> path;
  std::shared_ptr<const Source> in_memory;

  explicit operator bool() const { return path || in_memory; }
};

struct TransactionOptions {
  TransactionColumns columns;
  ProfileRules rules;
  std::optional<char> decimal;
  std::optional<bool> negative;
  SideTable clients;
  SideTable groups;
  bool again = false;  // purchases are added even if the workspace has them all

  // The layer above, profiles, does the reading. Its `accept_transactions` sets these.
  OpenPart open = nullptr;
  std::shared_ptr<const Profiling> saved;

  // An import sets these. Its profiles then keep their purchases.
  const Corpus* stored = nullptr;  // the profiles that it adds to
  bool replaces = false;           // new rows take the place of a client's history

  [[nodiscard]] bool is_given() const {
    return columns != TransactionColumns() || rules != ProfileRules() || decimal || negative || clients || groups ||
           again;
  }
};

}  // namespace topicsmith
