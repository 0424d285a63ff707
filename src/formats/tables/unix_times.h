#pragma once

#include <array>
#include <cstdint>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/base/scratch.h"
#include "topicsmith/corpus/date.h"

namespace topicsmith {

/// The plain numbers in one file's column of dates. Alone, 2678400000 is seconds in 2054; among milliseconds it is a
/// day of 1970. So if most are Unix times, their commonest unit reads the rest.
class UnixTimes {
 public:
  explicit UnixTimes(std::filesystem::path scratch_folder) : numbers_(std::move(scratch_folder)) {}

  /// `alone` is what the number means by itself, or 0.
  void add(std::uint64_t row, double number, Date alone);
  /// Gives each row whose date the column changes, and starts anew. False if some number is still no date.
  bool settle(FunctionRef<void(std::uint64_t row, Date)> change);

 private:
  struct Number {
    std::uint64_t row = 0;
    double value = 0;
    std::int64_t alone = 0;
  };
  struct Votes {
    std::uint64_t count = 0;
    Date first = 9999'12'31;
    Date last = 0;
  };

  Scratch numbers_;
  std::uint64_t settled_ = 0;
  std::array<Votes, 4> votes_;  // for seconds, and each thousandth of the unit before
  bool all_are_dates_ = true;
};

}  // namespace topicsmith
