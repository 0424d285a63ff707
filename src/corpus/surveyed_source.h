#pragma once

#include <deque>
#include <map>

#include "topicsmith/corpus/analyzer.h"

namespace topicsmith {

/// Records in batches, with the settings to read each by. It learns the languages as they come, from a sample of each
/// batch, so a pipe is read once and a file may be sorted by language.
class SurveyedSource {
 public:
  /// Both must outlive it. It has looked at the first batch when it returns, and goes on changing `settings`.
  /// `is_first` is false if the settings have read other documents already.
  SurveyedSource(RecordSource& source, AnalyzerSettings& settings, bool is_first);

  /// None at the end.
  std::vector<Record> next_batch();

  [[nodiscard]] const AnalyzerSettings& settings() const { return settings_; }
  [[nodiscard]] std::optional<double> fraction_read() const { return source_.fraction_read(); }
  /// The names of the languages of these records, commonest first.
  [[nodiscard]] std::vector<std::string> languages() const;

 private:
  void read_ahead();
  void count_languages(std::span<const Record> batch);
  void learn_han_words();

  RecordSource& source_;
  AnalyzerSettings& settings_;
  std::vector<std::string> earlier_;  // the languages that were found before; they stay first
  bool awaits_han_words_;
  std::deque<std::vector<Record>> ahead_;
  std::map<std::string, double> documents_;  // by language, as estimated
};

}  // namespace topicsmith
