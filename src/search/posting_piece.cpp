#include "topicsmith/search/posting_piece.h"

#include <algorithm>
#include <numeric>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"
#include "topicsmith/corpus/ordered_sweep.h"

namespace topicsmith {
namespace {

constexpr std::string_view kTokensFile = "tokens";

struct PlacedCell {
  TokenId token;
  Posting posting;
};

/// Visits the cells of some tokens, a batch at a time, in the order of the documents.
void for_each_batch_of_cells(const Corpus& corpus, Range tokens, const Context& context, const auto& visit) {
  const auto read = [&](Range documents, std::vector<PlacedCell>& batch) {
    std::vector<TokenCount> cells;
    std::size_t size = 0;
    for (std::size_t d = documents.begin; d < documents.end; ++d) {
      corpus[d].all_counts(cells);
      if (batch.size() < size + cells.size()) batch.resize(size + cells.size());
      for (const auto [token, count] : cells) {
        batch[size] = {token, {static_cast<std::uint32_t>(d), count}};
        size += token - tokens.begin < tokens.size() ? 1 : 0;  // a branch here could not be predicted
      }
    }
    batch.resize(size);
  };
  sweep_in_order<std::vector<PlacedCell>>(corpus, context, read, visit);
}

std::vector<std::uint32_t> count_documents(const Corpus& corpus, const WordWeights& weights, const Context& context) {
  std::vector<std::uint32_t> df(weights.vocabulary().size());
  if (corpus.size() == weights.documents()) {
    for (TokenId token = 0; token < df.size(); ++token)
      df[token] = static_cast<std::uint32_t>(weights.vocabulary().stats(token).df);
    return df;
  }
  for_each_batch_of_cells(corpus, {0, df.size()}, context, [&](std::span<const PlacedCell> cells) {
    for (const PlacedCell& cell : cells) ++df[cell.token];
  });
  return df;
}

/// `next` has, for each of the tokens, where its postings start.
void invert(const Corpus& corpus, Range tokens, std::vector<std::size_t> next, std::span<Posting> postings,
            const Context& context) {
  for_each_batch_of_cells(corpus, tokens, context, [&](std::span<const PlacedCell> cells) {
    const auto next_of = [&](std::size_t i) {
      return &next[cells[std::min(i, cells.size() - 1)].token - tokens.begin];
    };
    for (std::size_t i = 0; i < cells.size(); ++i) {
      __builtin_prefetch(next_of(i + 32));
      __builtin_prefetch(postings.data() + *next_of(i + 16));
      const std::size_t place = (*next_of(i))++;
      if (place >= postings.size()) throw DamageError("the vocabulary", "its counts are not the documents'");
      postings[place] = cells[i].posting;
    }
  });
}

std::vector<ByWordModel> write_documents(const std::filesystem::path& folder, const Corpus& corpus,
                                         const WordWeights& weights, const Context& context) {
  std::vector<float> lengths(corpus.size());
  std::vector<ByWordModel> documents(corpus.size());
  sweep(corpus, context, [&](std::size_t d) { std::tie(lengths[d], documents[d][1]) = weights.measure(corpus[d]); });
  set_length_terms(lengths, documents);
  write_column<float>(folder / "lengths", lengths);
  write_column<ByWordModel>(folder / "documents", documents);
  return documents;
}

}  // namespace

PostingPiece::PostingPiece(const std::filesystem::path& folder)
    : postings_(folder / "postings"), bounds_(folder / "bounds"), documents_(folder / "documents") {
  if (!can_be_extended(folder)) return;
  tokens_.emplace(folder / kTokensFile);
  lengths_.emplace(folder / "lengths");
}

bool PostingPiece::can_be_extended(const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / kTokensFile);
}

void PostingPiece::write(const std::filesystem::path& folder, const Corpus& documents, const WordWeights& weights,
                         const Context& context, std::size_t held) {
  if (weights.documents() >> 32 > 0) throw Error("more than 2^32 documents cannot be indexed");
  const std::vector<ByWordModel> about = write_documents(folder, documents, weights, context);
  const std::vector<std::uint32_t> df = count_documents(documents, weights, context);
  ColumnWriter<Listed> listed(folder / kTokensFile);
  ListColumnWriter<char> postings(folder / "postings");
  ColumnWriter<ByWordModel> bounds(folder / "bounds");
  for (Range tokens; tokens.end < df.size(); tokens.begin = tokens.end) {
    context.report("Indexing words", ratio(tokens.end, df.size()));
    std::vector<std::size_t> starts{0};
    std::vector<std::size_t> offsets{0};  // the same, of the tokens that it has
    for (; tokens.end < df.size() && starts.back() < held; ++tokens.end) {
      starts.push_back(starts.back() + df[tokens.end]);
      if (df[tokens.end] == 0) continue;
      offsets.push_back(starts.back());
      listed.add({static_cast<TokenId>(tokens.end), df[tokens.end]});
    }
    const auto memory = allocate_zeros(starts.back() * sizeof(Posting));
    const std::span all(static_cast<Posting*>(memory.get()), starts.back());
    invert(documents, tokens, std::move(starts), all, context);
    std::vector<std::vector<char>> packed(offsets.size() - 1);
    std::vector<ByWordModel> largest(packed.size());
    for_rows_by_cells(context, offsets, 1 << 16, [&](Range rows) {
      for (std::size_t row = rows.begin; row < rows.end; ++row) {
        const auto own = all.subspan(offsets[row], offsets[row + 1] - offsets[row]);
        packed[row] = pack_postings(own);
        for (const auto [document, count] : own) {
          largest[row] = {std::max(largest[row][0], document_weight(WordModel::kBm25, count, about[document])),
                          std::max(largest[row][1], document_weight(WordModel::kTfIdf, count, about[document]))};
        }
      }
    });
    for (const std::vector<char>& bytes : packed) postings.add(bytes);
    bounds.append(largest);
  }
  listed.finish();
  postings.finish();
  bounds.finish();
}

std::optional<std::size_t> PostingPiece::row_of(TokenId token) const {
  if (!tokens_ || (token < tokens_->size() && (*tokens_)[token].token == token)) return token;
  const std::span<const Listed> listed = tokens_->all();
  const auto found = std::ranges::lower_bound(listed, token, {}, &Listed::token);
  if (found == listed.end() || found->token != token) return std::nullopt;
  return found - listed.begin();
}

PostingReader PostingPiece::postings(TokenId token, const Vocabulary& vocabulary) const {
  const std::optional<std::size_t> row = row_of(token);
  if (!row) return {};
  return {as_text(postings_[*row]), tokens_ ? (*tokens_)[*row].df : vocabulary.stats(token).df};
}

}  // namespace topicsmith
