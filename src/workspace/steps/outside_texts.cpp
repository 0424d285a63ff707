#include "topicsmith/workspace/steps/outside_texts.h"

#include <algorithm>
#include <utility>

#include "topicsmith/corpus/token_match.h"
#include "topicsmith/formats/input.h"

namespace topicsmith {

OutsideTexts::OutsideTexts(const std::string& path, const CorpusDescription& own, const Dictionary& dictionary,
                           const Context& context) {
  const std::size_t words = dictionary.rows(0).size();
  if (std::filesystem::exists(Catalogue::path_in(path))) {
    const StoredCorpus& other = workspace_.emplace(StoredCorpus::load(Snapshot::read(path)));
    const auto rows =
        find_tokens(match_tokens(other.vocabulary, dictionary.tokens(), own.analyzer), dictionary.tokens());
    texts_.emplace(other.documents, other.vocabulary, rows, words, other.description.analyzer.prose);
    return;
  }
  Input input(own.alike({.paths = {path}}), context);
  input.require_only_documents();
  if (input.is_prose()) own.require_plain_prose();
  TokenReader reader(dictionary.tokens(), own.analyzer);
  std::vector<Texts::Loose> documents;
  bool has_order = input.is_prose();
  while (const auto record = input.next()) {
    context.report("Reading", input.fraction_read());
    KnownTokens tokens = reader.read(*record, context);
    std::erase_if(tokens.sequence, [&](TokenId row) { return row >= words && row != kUnknownToken; });
    std::erase_if(tokens.counts, [&](const TokenCount& cell) { return cell.token >= words; });
    merge_counts(tokens.counts);
    has_order = has_order || std::ssize(tokens.sequence) - std::ranges::count(tokens.sequence, kUnknownToken) >
                                 std::ssize(tokens.counts);
    documents.push_back({std::move(tokens.sequence), std::move(tokens.counts)});
  }
  texts_.emplace(std::move(documents), has_order);
}

}  // namespace topicsmith
