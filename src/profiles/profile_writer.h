#pragma once

#include <span>
#include <vector>

#include "topicsmith/profiles/histories.h"

namespace topicsmith {

/// Turns a client's purchases into a record's tokens, text and fields. All that it is given must outlive it.
class ProfileWriter {
 public:
  ProfileWriter(const Histories& histories, const Names& codes, const Profiling& profiling);

  /// Returns what the profile's weights add up to, which is less for a thin one.
  double write(std::span<const Entry> rows, Record& record);

  [[nodiscard]] std::uint64_t thin_profiles() const { return thin_; }
  /// Sets each label's money for a unit of weight, over the profiles so far.
  void learn_money(std::map<std::string, LabelFacts>& facts);

 private:
  /// Sums by number.
  class Tally {
   public:
    void add(std::size_t number, double value) {
      if (number >= sums_.size()) sums_.resize(number + 1);
      if (sums_[number] == 0 && value != 0) used_.push_back(number);
      sums_[number] += value;
    }
    double operator[](std::size_t number) const { return number < sums_.size() ? sums_[number] : 0; }
    std::vector<std::size_t>& used() { return used_; }
    void clear() {
      for (const std::size_t number : used_) sums_[number] = 0;
      used_.clear();
    }

   private:
    std::vector<double> sums_;
    std::vector<std::size_t> used_;
  };

  [[nodiscard]] double weight_of(float amount) const;
  [[nodiscard]] std::size_t kind_of(const Entry& row) const;
  double tally(std::span<const Entry> rows);
  void append_amount(std::string& text, double amount) const;
  void add_details(double length, double scale, Record& record);

  const Names& labels_;
  const std::vector<std::optional<std::uint32_t>>& label_of_;
  const Names& codes_;
  const Profiling& profiling_;
  const ProfileRules& rules_ = profiling_.rules;
  std::vector<std::vector<double>> cuts_;                         // by label
  Tally paid_, refunded_, by_code_, by_label_, by_kind_, money_;  // of one profile
  Tally all_money_, all_weight_;
  std::uint64_t thin_ = 0;
};

}  // namespace topicsmith
