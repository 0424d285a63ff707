#include "topicsmith/measures/texts.h"

#include <unordered_set>

#include "topicsmith/base/hash.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {

std::vector<std::size_t> judged_documents(std::size_t documents) {
  constexpr std::size_t kMostJudged = 100'000;
  return spread_sample(documents, kMostJudged);
}

Texts::Texts(const Corpus& corpus, const Vocabulary& vocabulary, const std::vector<std::optional<TokenId>>& rows,
             std::size_t words, bool prose)
    : corpus_(&corpus), rows_(rows.size()) {
  std::optional<ModalityId> main;
  for (std::size_t id = 0; id < rows.size() && !main; ++id) {
    if (rows[id] && *rows[id] < words) main = vocabulary[id].modality;
  }
  for (std::size_t id = 0; id < rows.size(); ++id) {
    if (vocabulary[id].modality == main) rows_[id] = rows[id].value_or(kUnknownToken);
  }
  has_order_ = main && (prose ? vocabulary.modalities()[*main] == kTextModality : corpus.has_repeated_tokens());
}

void Texts::sequence(std::size_t document, std::vector<TokenId>& rows) const {
  if (corpus_ == nullptr) {
    rows = loose_[document].sequence;
    return;
  }
  rows.clear();
  for (const TokenId token : has_order_ ? (*corpus_)[document].sequence() : std::vector<TokenId>()) {
    if (rows_[token]) rows.push_back(*rows_[token]);
  }
  if (has_order_) return;
  for (const TokenCount& cell : counts(document)) rows.push_back(cell.token);
}

std::vector<double> Texts::sum(std::size_t width, const Context& context,
                               FunctionRef<void(std::vector<TokenId>&, std::span<double>)> add) const {
  return parallel_sum(context, {0, size()}, 16 + size() / 256, width, [&](Range piece, std::span<double> sums) {
    std::vector<TokenId> text;
    for (std::size_t d = piece.begin; d < piece.end; ++d) {
      context.check();
      sequence(d, text);
      add(text, sums);
    }
  });
}

std::vector<TokenCount> Texts::counts(std::size_t document) const {
  if (corpus_ == nullptr) return loose_[document].counts;
  std::vector<TokenCount> cells;
  (*corpus_)[document].all_counts(cells);
  for (TokenCount& cell : cells) cell.token = rows_[cell.token].value_or(kUnknownToken);
  std::erase_if(cells, [](const TokenCount& cell) { return cell.token == kUnknownToken; });
  merge_counts(cells);
  return cells;
}

std::size_t Texts::count_also_in(const Texts& other) const {
  const auto hash_of = [](const std::vector<TokenCount>& cells) {
    return hash_bytes({reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(TokenCount)});
  };
  std::unordered_set<std::uint64_t> known;
  for (std::size_t d = 0; d < other.size(); ++d) known.insert(hash_of(other.counts(d)));
  known.erase(hash_of({}));
  std::size_t found = 0;
  for (std::size_t d = 0; d < size(); ++d) found += known.count(hash_of(counts(d)));
  return found;
}

}  // namespace topicsmith
