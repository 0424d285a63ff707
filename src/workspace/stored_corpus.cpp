#include "topicsmith/workspace/stored_corpus.h"

#include <utility>

#include "topicsmith/corpus/token_match.h"
#include "topicsmith/workspace/json.h"

namespace topicsmith {

StoredCorpus StoredCorpus::load(const Snapshot& snapshot) {
  const Part& part = *snapshot.find("corpus");
  auto description = parse_json<CorpusDescription>(part.description);
  if (const Part* lexicon = snapshot.find("lexicon")) {
    description.analyzer.lexicon = std::make_shared<const Lexicon>(snapshot.checked_folder(*lexicon));
  }
  StoredCorpus corpus{description, Vocabulary::load(snapshot.checked_folder(part)),
                      load_segments(snapshot, description.segments)};
  if (auto table = load_table(snapshot, "dictionary")) corpus.dictionary = std::move(table->tokens);
  return corpus;
}

std::vector<std::vector<TokenId>> StoredCorpus::usable_tokens() const {
  const AnalyzerSettings& analyzer = description.analyzer;
  std::vector<bool> barred(vocabulary.size());
  FrequencyFilter filter = description.filter;
  if (dictionary) {
    for (std::size_t id = 0; id < vocabulary.size(); ++id) {
      barred[id] = !analyzer.prose || vocabulary.modalities()[vocabulary[id].modality] == kTextModality;
    }
    for (const auto id : find_tokens(match_tokens(*dictionary, vocabulary, analyzer), vocabulary)) {
      if (id) barred[*id] = false;
    }
    // It has made the choice that the defaults would.
    filter = {filter.min_df.value_or(Amount{0}), filter.max_df.value_or(Amount{1, true}),
              filter.max_words.value_or(vocabulary.size())};
  }
  // Prose has lost its stop words already.
  for (std::size_t id = 0; id < vocabulary.size() && analyzer.lexicon && !analyzer.prose; ++id) {
    if (analyzer.lexicon->find(Lexicon::Kind::kStop, vocabulary[id].key)) barred[id] = true;
  }
  return filter_tokens(vocabulary, documents.size(), analyzer.prose, filter, barred);
}

std::optional<TokenTable> load_table(const Snapshot& snapshot, const std::string& role) {
  const Part* part = snapshot.find(role);
  if (part == nullptr) return std::nullopt;
  return TokenTable::load(snapshot.checked_folder(*part));
}

Corpus load_segments(const Snapshot& snapshot, std::span<const PartId> ids) {
  std::vector<Segment> segments;
  for (const PartId id : ids) segments.emplace_back(snapshot.checked_folder(snapshot.part(id)));
  return Corpus(std::move(segments));
}

}  // namespace topicsmith
