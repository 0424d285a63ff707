#pragma once

#include <array>
#include <optional>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/base/scratch.h"
#include "topicsmith/formats/options.h"
#include "topicsmith/formats/tables/dates.h"
#include "topicsmith/formats/tables/unix_times.h"

namespace topicsmith {

/// Gathers the documents' dates. Whether 1/2/2024 starts with its day is known only once all are seen.
/// A field that the user named must be readable throughout. One that is merely called "date" gets notes instead.
class DateColumn {
 public:
  explicit DateColumn(Reading& reading)
      : reading_(reading), readings_(reading.options.scratch_folder), numbers_(reading.options.scratch_folder) {}

  /// Returns what the text can mean.
  DateReadings add(std::string_view text, const SourceLine& place);
  /// Whether any document has a date. Call it once, after the last `add`. `usual` holds where no date tells, and a note
  /// says if one tells otherwise.
  bool settle(std::optional<DateOrder> usual = {});
  /// A date that may start with its day or its month, while none has told which.
  [[nodiscard]] const std::string* undecided() const {
    return ambiguous_ && !only_[0] && !only_[1] ? &ambiguous_->text : nullptr;
  }
  void for_each(FunctionRef<void(Date)> visit) const;
  /// That the dates themselves prove, or else the usual one.
  [[nodiscard]] std::optional<DateOrder> order() const { return order_; }

 private:
  struct Example {
    SourceLine place;
    std::string text;
  };

  void settle_numbers();
  void note_other_order(const Example& proof);
  void refuse(const Example& example);
  void complain(const Example& example, const std::string& cause);

  Reading& reading_;
  Scratch readings_;
  UnixTimes numbers_;
  std::string file_;                   // that those are from
  std::optional<Example> odd_number_;  // the first of them that is no date by itself
  bool has_refused_ = false;
  std::optional<Example> ambiguous_;
  std::array<std::optional<Example>, 2> only_;  // by DateOrder: the first date that needs it
  std::optional<DateOrder> order_;
  bool any_ = false;
};

}  // namespace topicsmith
