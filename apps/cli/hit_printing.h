#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "console.h"
#include "topicsmith/search/results.h"

namespace topicsmith::cli {

enum class HitFormat : std::uint8_t { kText, kJson, kTrec, kCsv };

/// Prints the results of one query or of many.
class HitPrinter {
 public:
  HitPrinter(Console& console, HitFormat format, std::string tag)
      : console_(console), format_(format), tag_(std::move(tag)) {}

  void print(const SearchResult& result);
  void finish();

 private:
  void print_text(const SearchResult& result);
  void print_csv(const SearchResult& result);

  Console& console_;
  HitFormat format_;
  std::string tag_;
  bool is_first_ = true;
  bool in_list_ = false;
};

}  // namespace topicsmith::cli
