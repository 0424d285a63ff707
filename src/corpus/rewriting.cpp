#include "topicsmith/corpus/rewriting.h"

#include <algorithm>

#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

Record record_without_tokens(const Corpus& corpus, std::size_t number) {
  if (number % kSweepDocuments == kSweepDocuments - 1) corpus.release_counts();
  const Document document = corpus[number];
  return {.id = std::string(document.id()),
          .text = std::string(document.text()),
          .title_bytes = static_cast<std::uint32_t>(document.title().size()),
          .fields = std::string(document.fields()),
          .kept = std::string(document.kept())};
}

void copy_dates(const Corpus& corpus, const std::filesystem::path& folder) {
  std::vector<Date> dates(corpus.size());
  for (std::size_t d = 0; d < dates.size(); ++d) dates[d] = corpus[d].date();
  if (std::ranges::count(dates, 0) < std::ssize(dates)) write_column<Date>(folder / kDatesFile, dates);
}

class StoredProse : public RecordSource {
 public:
  StoredProse(const Corpus& corpus, const Vocabulary& vocabulary) : corpus_(corpus), vocabulary_(vocabulary) {}

  std::optional<Record> next() override {
    if (next_ == corpus_.size()) return std::nullopt;
    Record record = record_without_tokens(corpus_, next_);
    for (const auto [id, count] : corpus_[next_++].counts()) {
      const Token& token = vocabulary_[id];
      if (token.modality == words_) continue;
      record.tokens.push_back({token.form, record.modality_index(vocabulary_.modalities()[token.modality]), count});
    }
    return record;
  }

  [[nodiscard]] std::optional<double> fraction_read() const override { return ratio(next_, corpus_.size()); }

 private:
  const Corpus& corpus_;
  const Vocabulary& vocabulary_;
  std::optional<ModalityId> words_ = vocabulary_.find_modality(kTextModality);
  std::size_t next_ = 0;
};

}  // namespace

void copy_documents(const Corpus& corpus, const std::filesystem::path& folder, const Context& context) {
  CorpusSegmentWriter segment(folder);
  ListColumnWriter<TokenCount> phrases(folder / kPhrasesFile);
  for (std::size_t d = 0; d < corpus.size(); ++d) {
    if (d % 1024 == 0) context.report("Merging", ratio(d, corpus.size()));
    const Document document = corpus[d];
    segment.add(record_without_tokens(corpus, d),
                {document.sequence(), document.spans(), document.counts(), document.members()});
    phrases.add(document.phrases());
  }
  segment.finish();
  phrases.finish();
  copy_dates(corpus, folder);
}

CorpusSegmentSummary reread_documents(const Corpus& corpus, const Vocabulary& vocabulary, AnalyzerSettings& analyzer,
                                      Vocabulary& fresh, const std::filesystem::path& folder, const Context& context) {
  for (const std::string& name : vocabulary.modalities()) {
    if (name != kPhraseModality) fresh.add_modality(name);
  }
  AnalyzerSettings fixed = analyzer;
  if (fixed.language == "auto") fixed.language = join(fixed.found, ",");  // so that it learns no more
  StoredProse prose(corpus, vocabulary);
  SurveyedSource source(prose, fixed, /*is_first=*/true);
  analyzer.han_words = fixed.han_words;
  copy_dates(corpus, folder);
  return build_segment(source, fresh, folder, context);
}

}  // namespace topicsmith
