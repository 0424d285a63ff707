#include "topicsmith/corpus/rewriting.h"

#include <algorithm>

#include "topicsmith/base/statistics.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

void copy_dates(const Corpus& corpus, const std::filesystem::path& folder) {
  std::vector<Date> dates(corpus.size());
  for (std::size_t d = 0; d < dates.size(); ++d) dates[d] = corpus[d].date();
  if (std::ranges::count(dates, 0) < std::ssize(dates)) write_column<Date>(folder / kDatesFile, dates);
}

/// With a vocabulary, the documents are prose, and their records get back the tokens that came from fields.
class StoredRecords : public RecordSource {
 public:
  explicit StoredRecords(const Corpus& corpus, const Vocabulary* vocabulary = nullptr)
      : corpus_(corpus), vocabulary_(vocabulary) {}

  std::optional<Record> next() override {
    if (next_ == corpus_.size()) return std::nullopt;
    const Document document = corpus_[next_];
    if (++next_ % kSweepDocuments == 0) corpus_.release_counts();
    if (!layout_ || *layout_ != document.layout()) layout_ = std::make_shared<const std::string>(document.layout());
    Record record{.id = std::string(document.id()),
                  .text = document.text(),
                  .title_bytes = static_cast<std::uint32_t>(document.title_bytes()),
                  .fields = document.fields(),
                  .kept = std::string(document.kept()),
                  .layout = layout_,
                  .cell_notes = document.cell_notes()};
    if (vocabulary_ != nullptr) add_given_tokens(document, *vocabulary_, record);
    return record;
  }

  [[nodiscard]] std::optional<double> fraction_read() const override { return ratio(next_, corpus_.size()); }

 private:
  static void add_given_tokens(const Document& document, const Vocabulary& vocabulary, Record& record) {
    const std::optional<ModalityId> words = vocabulary.find_modality(kTextModality);
    for (const auto [id, count] : document.counts()) {
      const Token& token = vocabulary[id];
      if (token.modality == words) continue;
      record.tokens.push_back(
          {std::string(token.form), record.modality_index(vocabulary.modalities()[token.modality]), count});
    }
  }

  const Corpus& corpus_;
  const Vocabulary* vocabulary_;
  std::shared_ptr<const std::string> layout_;  // of the last document
  std::size_t next_ = 0;
};

}  // namespace

void copy_documents(const Corpus& corpus, const std::filesystem::path& folder, const Context& context) {
  CorpusSegmentWriter segment(folder);
  TokenListWriter<TokenCount> phrases(folder / kPhrasesFile);
  std::vector<std::pair<std::vector<Record>, RecordTexts>> batches(thread_count() + 1);
  StoredRecords source(corpus);
  std::size_t written = 0;
  ordered_pipeline(
      batches.size(),
      [&](std::size_t slot) {
        context.report("Merging", source.fraction_read());
        return !(batches[slot].first = read_batch(source)).empty();
      },
      [&](std::size_t slot) { batches[slot].second = RecordTexts(batches[slot].first); },
      [&](std::size_t slot) {
        const auto& [records, texts] = batches[slot];
        segment.add(records, texts);
        for (const std::size_t end = written + records.size(); written < end; ++written) {
          const Document document = corpus[written];
          segment.add({document.sequence(), document.spans(), document.counts(), document.members()});
          phrases.add(document.phrases());
        }
      });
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
  StoredRecords prose(corpus, &vocabulary);
  SurveyedSource source(prose, fixed, /*is_first=*/true);
  analyzer.han_words = fixed.han_words;
  copy_dates(corpus, folder);
  return build_segment(source, fresh, folder, context);
}

}  // namespace topicsmith
