#include "topicsmith/search/word_index.h"

#include <algorithm>

#include "topicsmith/base/sparse.h"

namespace topicsmith {
namespace {

constexpr std::uint64_t kRescoringCost = 400;   // of a document, in postings
constexpr std::size_t kReleaseEvery = 1 << 15;  // documents, or all their counts would stay in memory

std::vector<ByWordModel> describe_documents(const Corpus& corpus, const WordWeights& weights, const Context& context) {
  std::vector<float> idf(weights.vocabulary().size());
  std::vector<bool> is_phrase(idf.size());
  for (TokenId token = 0; token < idf.size(); ++token) {
    idf[token] = static_cast<float>(weights.idf(WordModel::kTfIdf, token));
    is_phrase[token] = weights.is_phrase(token);
  }
  std::vector<ByWordModel> documents(corpus.size());
  const std::vector<double> total =
      parallel_sum(context, {0, corpus.size()}, 256, 1, [&](Range piece, std::span<double> sum) {
        std::vector<TokenCount> cells;
        if (piece.begin % kReleaseEvery == 0) corpus.release_counts();
        for (std::size_t d = piece.begin; d < piece.end; ++d) {
          corpus[d].all_counts(cells);
          double length = 0;
          double squares = 0;
          for (const auto [token, count] : cells) {
            length += is_phrase[token] ? 0 : count;
            squares += std::pow(double{damp_quickly(count)} * idf[token], 2);
          }
          documents[d] = {static_cast<float>(length), static_cast<float>(std::min(ratio(1, std::sqrt(squares)), 1e30))};
          sum[0] += length;
        }
      });
  for (ByWordModel& document : documents) {
    document[0] =
        kBm25K1 * (1 - kBm25B + kBm25B * static_cast<float>(ratio(document[0], ratio(total[0], corpus.size()))));
  }
  return documents;
}

void offer_all(std::span<const float> scores, std::size_t first, const DocumentSet& open, TopDocuments& top) {
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (scores[i] > top.floor() && open.contains(first + i)) top.offer(first + i, scores[i]);
  }
}

std::vector<Posting> invert(const Corpus& corpus, Range tokens, std::vector<std::size_t> next, const Context& context) {
  std::vector<Posting> postings(next.back());
  std::vector<TokenCount> cells;
  for (std::uint32_t document = 0; document < corpus.size(); ++document) {
    context.check();
    if (document % kReleaseEvery == 0) corpus.release_counts();
    corpus[document].all_counts(cells);
    for (const auto [token, count] : cells) {
      if (tokens.contains(token)) postings.at(next[token - tokens.begin]++) = {document, count};
    }
  }
  return postings;
}

}  // namespace

WeightedTerms::WeightedTerms(std::span<const TokenCount> weights) : index_(weights.size()), weights_(weights.size()) {
  for (const auto [token, weight] : weights) weights_[index_.add(token)] += weight;
}

double WeightedTerms::score(WordModel model, std::span<const TokenCount> counts, const ByWordModel& document) const {
  double sum = 0;
  for (const auto [token, count] : counts) {
    if (const auto found = index_.find(token))
      sum += double{weights_[*found]} * document_weight(model, count, document);
  }
  return sum;
}

WordIndex::WordIndex(const std::filesystem::path& folder, const Corpus& corpus, const Vocabulary& vocabulary)
    : corpus_(corpus),
      weights_(vocabulary, corpus.size()),
      postings_(folder / "postings"),
      bounds_(folder / "bounds"),
      document_file_(folder / "documents"),
      documents_(document_file_.slice(0, corpus.size())) {}

void WordIndex::write(const std::filesystem::path& folder, const Corpus& corpus, const Vocabulary& vocabulary,
                      const Context& context, std::size_t held) {
  if (corpus.size() >> 32 > 0) throw Error("more than 2^32 documents cannot be indexed");
  const std::vector<ByWordModel> documents =
      describe_documents(corpus, WordWeights(vocabulary, corpus.size()), context);
  ColumnWriter<ByWordModel> document_file(folder / "documents");
  document_file.append(documents);
  document_file.finish();

  ListColumnWriter<char> postings(folder / "postings");
  ColumnWriter<ByWordModel> bounds(folder / "bounds");
  for (Range tokens; tokens.end < vocabulary.size(); tokens.begin = tokens.end) {
    context.report("Indexing words", ratio(tokens.end, vocabulary.size()));
    std::vector<std::size_t> offsets{0};
    while (tokens.end < vocabulary.size() && offsets.back() < held)
      offsets.push_back(offsets.back() + vocabulary[tokens.end++].df);
    const std::vector<Posting> all = invert(corpus, tokens, offsets, context);
    std::vector<std::vector<char>> packed(tokens.size());
    std::vector<ByWordModel> largest(tokens.size());
    for_rows_by_cells(context, offsets, 1 << 16, [&](Range rows) {
      for (std::size_t row = rows.begin; row < rows.end; ++row) {
        const auto own = std::span(all).subspan(offsets[row], offsets[row + 1] - offsets[row]);
        packed[row] = pack_postings(own);
        for (const auto [document, count] : own) {
          largest[row] = {std::max(largest[row][0], document_weight(WordModel::kBm25, count, documents[document])),
                          std::max(largest[row][1], document_weight(WordModel::kTfIdf, count, documents[document]))};
        }
      }
    });
    for (const std::vector<char>& bytes : packed) postings.add(bytes);
    bounds.append(largest);
  }
  postings.finish();
  bounds.finish();
}

PostingReader WordIndex::postings(TokenId token) const { return {as_text(postings_[token]), df(token)}; }

/// Adds some terms' postings to scores, one tile of documents after another.
class WordIndex::Accumulator {
 public:
  Accumulator(const WordIndex& index, WordModel model, std::span<const TokenCount> terms,
              std::span<const Literal> literals)
      : documents_(index.documents_), model_(model) {
    for (const Literal& literal : literals) literals_.push_back({{{}, 0}, literal.idf, literal.postings});
    cursors_.reserve(terms.size());
    for (const auto [token, weight] : terms) cursors_.push_back({index.postings(token), weight});
  }

  void add(Range tile, std::span<float> scores) {
    for (Cursor& cursor : literals_) add<WordModel::kBm25>(cursor, tile, scores);
    for (Cursor& cursor : cursors_) {
      if (model_ == WordModel::kBm25) add<WordModel::kBm25>(cursor, tile, scores);
      if (model_ == WordModel::kTfIdf) add<WordModel::kTfIdf>(cursor, tile, scores);
    }
  }

 private:
  struct Cursor {
    PostingReader reader;
    float weight;
    std::span<const Posting> block;
  };

  template <WordModel kModel>
  void add(Cursor& cursor, Range tile, std::span<float> scores) const {
    const float weight = cursor.weight;
    while (!cursor.block.empty() || !(cursor.block = cursor.reader.next()).empty()) {
      std::size_t used = 0;
      for (const auto [document, count] : cursor.block) {
        if (document >= tile.end) break;
        scores[document - tile.begin] += weight * document_weight(kModel, count, documents_[document]);
        ++used;
      }
      cursor.block = cursor.block.subspan(used);
      if (!cursor.block.empty()) return;
    }
  }

  std::span<const ByWordModel> documents_;
  WordModel model_;
  std::vector<Cursor> cursors_;
  std::vector<Cursor> literals_;
};

std::vector<ScoredDocument> WordIndex::best(WordModel model, std::span<const TokenCount> weights, std::size_t count,
                                            const DocumentSet& open, const Context& context,
                                            std::span<const Literal> literals) const {
  constexpr double kRounding = 1e-4;  // of the sums of floats
  const auto bound = [&](const TokenCount& term) {
    return double{term.count} * bounds_[term.token][static_cast<std::size_t>(model)];
  };
  std::vector<TokenCount> terms(weights.begin(), weights.end());
  std::ranges::stable_sort(terms, std::greater(), bound);
  double bound_left = 0;
  std::uint64_t postings_left = 0;
  for (const TokenCount& term : terms) {
    bound_left += bound(term);
    postings_left += df(term.token);
  }
  if (auto found = score_few(model, weights, literals, count, postings_left, open)) return *found;

  std::vector<float> scores(open.size());
  std::optional<std::vector<ScoredDocument>> found;
  for (auto term = terms.begin(); !found;) {
    // A round reads every score, so it takes terms until that is a small part of its work.
    const auto first = term;
    for (std::uint64_t taken = 0; term != terms.end() && taken < 4 * scores.size(); ++term) {
      taken += df(term->token);
      postings_left -= df(term->token);
      bound_left = postings_left == 0 ? 0 : bound_left - bound(*term);
    }
    Accumulator accumulator(*this, model, {first, term}, first == terms.begin() ? literals : literals.first(0));
    TopDocuments top(count, 0);
    for_each_tile(scores.size(), context, [&](Range tile) {
      accumulator.add(tile, std::span(scores).subspan(tile.begin, tile.size()));
      offer_all(std::span(scores).subspan(tile.begin, tile.size()), tile.begin, open, top);
    });
    const std::vector<ScoredDocument> so_far = top.take();
    const double least = so_far.size() < count ? 0 : so_far.back().score * (1 - kRounding) - bound_left;
    if (least <= 0 && postings_left > 0) continue;
    found.emplace();
    for (std::size_t d = 0; d < scores.size(); ++d) {
      if (scores[d] > least && open.contains(d)) found->push_back({d, 0});
    }
    if (postings_left > 0 && found->size() > postings_left / kRescoringCost + 2 * count) found.reset();
  }
  rescore(model, weights, literals, count, *found);
  return *found;
}

std::optional<std::vector<ScoredDocument>> WordIndex::score_few(WordModel model, std::span<const TokenCount> weights,
                                                                std::span<const Literal> literals, std::size_t count,
                                                                std::uint64_t postings, const DocumentSet& open) const {
  if (open.count() * kRescoringCost >= postings + open.size() / 2) return std::nullopt;
  std::vector<ScoredDocument> found;
  open.for_each({0, open.size()}, [&](std::size_t document) { found.push_back({document, 0}); });
  rescore(model, weights, literals, count, found);
  return found;
}

void WordIndex::rescore(WordModel model, std::span<const TokenCount> weights, std::span<const Literal> literals,
                        std::size_t count, std::vector<ScoredDocument>& found) const {
  const WeightedTerms query(weights);
  std::vector<TokenCount> cells;
  for (ScoredDocument& hit : found) {
    const ByWordModel& about = documents_[hit.document];
    corpus_[hit.document].all_counts(cells);
    hit.score = query.score(model, cells, about) + literal_score(literals, hit.document, about);
  }
  std::erase_if(found, [](const ScoredDocument& hit) { return hit.score <= 0; });
  keep_best(found, count);
}

std::vector<ScoredDocument> WordIndex::likely_best(WordModel model, std::span<const TokenCount> weights,
                                                   std::size_t count, std::uint64_t budget, const DocumentSet& open,
                                                   const Context& context, std::span<const Literal> literals) const {
  std::vector<TokenCount> terms(weights.begin(), weights.end());
  std::ranges::stable_sort(terms, std::greater(), &TokenCount::count);
  std::size_t taken = 0;
  std::uint64_t spent = 0;
  for (; taken < terms.size() && spent < budget; ++taken) spent += df(terms[taken].token);
  if (auto found = score_few(model, weights, literals, count, spent, open)) return *found;
  Accumulator accumulator(*this, model, std::span(terms).first(taken), literals);
  TopDocuments top(count, 0);
  std::vector<float> scores;
  for_each_tile(open.size(), context, [&](Range tile) {
    scores.assign(tile.size(), 0);
    accumulator.add(tile, scores);
    offer_all(scores, tile.begin, open, top);
  });
  return top.take();
}

}  // namespace topicsmith
