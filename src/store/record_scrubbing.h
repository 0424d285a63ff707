#pragma once

#include <map>
#include <set>

#include "topicsmith/store/erased_words.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {

/// Takes erased documents out of what people wrote or gave: marks, the bank, corrections, assessments, word lists and
/// other tools' tables. The models must have been scrubbed.
class RecordScrubber {
 public:
  /// `gutted` is ModelScrubber's.
  RecordScrubber(Change& change, ErasedWords& words, const std::set<std::pair<PartId, std::string>>& gutted)
      : change_(change), words_(words), gutted_(gutted) {}

  /// Of any kind, and rewritten only if it changes.
  void scrub(const Part& part);
  /// The body of a SavedAssessment.
  [[nodiscard]] std::string scrubbed_assessment(const std::string& body);

  std::set<std::string> blanked;  // the marks and queries that lost a word

 private:
  template <class Description, class Records>
  void scrub_records(const TypedPartKind<Description, Records>& kind, const Part& part);

  void scrub(Ledger& ledger);
  void scrub(BankReport& bank) const;
  void scrub(CorrectionRecords& records) const;
  void scrub(Profiling& profiling) const;
  void scrub(Assessment& assessment);
  void scrub_lexicon(const Part& part);
  void scrub_table(const Part& part);
  void scrub_experiment(const Part& part);
  void blank(std::string& text, const std::string& owner);

  Change& change_;
  ErasedWords& words_;
  const std::set<std::pair<PartId, std::string>>& gutted_;
  std::map<std::string, std::string> query_ids_;  // the new ones, of those that held an erased word
};

}  // namespace topicsmith
