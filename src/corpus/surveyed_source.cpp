#include "topicsmith/corpus/surveyed_source.h"

#include <algorithm>

#include "topicsmith/base/hash.h"
#include "topicsmith/text/language_guess.h"

namespace topicsmith {
namespace {

/// Of some texts of a batch, by language.
struct LanguageTally {
  std::size_t probed = 0;
  std::map<std::string, double> texts;
  std::map<std::string, double> evidence;  // a long text is seldom mistaken, and counts twice
};

LanguageTally probe_languages(std::span<const Record> batch, std::size_t most) {
  constexpr std::size_t kLongText = 200;  // bytes
  LanguageTally tally{std::min(batch.size(), most)};
  Random random(batch.size());  // even steps could fall on one language of texts that alternate
  for (std::size_t i = 0; i < tally.probed; ++i) {
    const std::size_t first = i * batch.size() / tally.probed;
    const Record& record = batch[first + random.below((i + 1) * batch.size() / tally.probed - first)];
    if (const Language* language = sure_language(record.text)) {
      tally.texts[std::string(language->name)] += 1;
      tally.evidence[std::string(language->name)] += record.text.size() >= kLongText ? 2 : 1;
    }
  }
  return tally;
}

bool has_name(std::span<const std::string> names, std::string_view name) { return std::ranges::count(names, name) > 0; }

}  // namespace

SurveyedSource::SurveyedSource(RecordSource& source, AnalyzerSettings& settings, bool is_first)
    : source_(source),
      settings_(settings),
      earlier_(settings.found),
      awaits_han_words_(settings.edition > 1 && !settings.han_words && (is_first || settings.language == "auto")) {
  read_ahead();
}

std::vector<Record> SurveyedSource::next_batch() {
  if (ahead_.empty()) read_ahead();
  std::vector<Record> batch = std::move(ahead_.front());
  ahead_.pop_front();
  return batch;
}

void SurveyedSource::read_ahead() {
  ahead_.push_back(read_batch(source_));
  if (!settings_.prose) return;
  count_languages(ahead_.back());
  if (awaits_han_words_ && std::ranges::count(settings_.languages(), &find_language("zh")) > 0) learn_han_words();
}

// A glance at each batch costs little, and one sure text in a new language earns it a closer look. A language counts
// from a fiftieth of the texts, as CLD2 takes about one Russian headline in a thousand for Bulgarian.
void SurveyedSource::count_languages(std::span<const Record> batch) {
  const auto is_new = [&](const auto& entry) { return !documents_.contains(entry.first); };
  LanguageTally tally = probe_languages(batch, 32);
  if (tally.probed < batch.size() && (documents_.empty() || std::ranges::any_of(tally.texts, is_new)))
    tally = probe_languages(batch, 300);
  const auto probed = static_cast<double>(tally.probed);
  // A few texts may be all that there are, but they do not outweigh a corpus that has its languages.
  const double least = std::max(probed / 50, documents_.empty() && earlier_.empty() ? std::min(3.0, probed / 4) : 3);
  for (const auto& [name, texts] : tally.texts) {
    if (documents_.contains(name) || has_name(earlier_, name) || tally.evidence[name] >= least)
      documents_[name] += texts * ratio(batch.size(), probed);
  }
  if (settings_.language != "auto" || settings_.edition == 1) return;
  settings_.found = earlier_;
  for (std::string& name : languages()) {
    if (!has_name(earlier_, name)) settings_.found.push_back(std::move(name));
  }
}

void SurveyedSource::learn_han_words() {
  constexpr std::size_t kBatches = 12;
  awaits_han_words_ = false;
  while (ahead_.size() < kBatches && !ahead_.back().empty()) {
    ahead_.push_back(read_batch(source_));
    count_languages(ahead_.back());
  }
  std::vector<std::string_view> texts;
  for (const std::vector<Record>& batch : ahead_) {
    for (const Record& record : batch) texts.push_back(utf8_prefix(record.text, std::size_t{1} << 20));
  }
  settings_.han_words = std::make_shared<const HanWords>(HanWords::learn(texts));
}

std::vector<std::string> SurveyedSource::languages() const {
  std::vector<std::string> names;
  for (const auto& [name, count] : documents_) names.push_back(name);
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return documents_.at(name); });
  return names;
}

}  // namespace topicsmith
