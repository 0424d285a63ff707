#include "topicsmith/search/word_index.h"

#include <algorithm>

namespace topicsmith {
namespace {

constexpr std::uint64_t kRescoringCost = 400;  // of a document, in postings

void offer_all(std::span<const float> scores, std::size_t first, const DocumentSet& open, TopDocuments& top) {
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (scores[i] > top.floor() && open.contains(first + i)) top.offer(first + i, scores[i]);
  }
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

std::span<const Posting> TokenPostings::next() {
  while (true) {
    if (const std::span<Posting> block = reader_.next(); !block.empty()) {
      if (const std::span<Posting> left = rows_->renumber(next_piece_ - 1, block); !left.empty()) return left;
    } else if (next_piece_ < pieces_.size()) {
      reader_ = pieces_[next_piece_++].postings(token_, *vocabulary_);
    } else {
      return {};
    }
  }
}

WordIndex::WordIndex(const IndexPieces& stored, const Corpus& corpus, const Vocabulary& vocabulary)
    : corpus_(corpus),
      weights_(vocabulary, corpus.size()),
      pieces_(stored.folders.begin(), stored.folders.end()),
      rows_(stored.rows),
      documents_(pieces_.front().documents()),
      norms_(rows_.is_whole() ? 0 : corpus.size()) {
  if (rows_.is_whole()) return;
  std::vector<float> lengths;
  for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
    rows_.append_values(piece, pieces_[piece].lengths(), lengths);
    rows_.append_values(piece, pieces_[piece].documents(), estimates_);
  }
  set_length_terms(lengths, estimates_);
  documents_ = estimates_;
}

ByWordModel WordIndex::document(std::size_t number) const {
  if (norms_.empty()) return documents_[number];
  std::atomic<float>& norm = norms_[number];
  if (norm.load(std::memory_order_relaxed) == 0)
    norm.store(weights_.measure(corpus_[number]).second, std::memory_order_relaxed);
  return {documents_[number][0], norm.load(std::memory_order_relaxed)};
}

double WordIndex::bound(WordModel model, TokenId token) const {
  if (df(token) == 0) return 0;
  if (rows_.is_whole()) return pieces_.front().bound(token)[static_cast<std::size_t>(model)];
  return model == WordModel::kBm25 ? kBm25K1 + 1 : 1 / weights_.idf(model, token);
}

/// Adds some terms' postings to scores, one tile of documents after another.
class WordIndex::Accumulator {
 public:
  Accumulator(const WordIndex& index, std::span<const ByWordModel> documents, WordModel model,
              std::span<const TokenCount> terms, std::span<const Literal> literals)
      : documents_(documents), model_(model) {
    for (const Literal& literal : literals) literals_.push_back({{}, literal.idf, literal.postings});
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
    TokenPostings reader;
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
  const auto reach = [&](const TokenCount& term) { return term.count * bound(model, term.token); };
  std::vector<TokenCount> terms(weights.begin(), weights.end());
  std::ranges::stable_sort(terms, std::greater(), reach);
  double bound_left = 0;
  std::uint64_t postings_left = 0;
  for (const TokenCount& term : terms) {
    bound_left += reach(term);
    postings_left += df(term.token);
  }
  if (auto found = score_few(model, weights, literals, count, postings_left, open)) return *found;

  std::vector<ByWordModel> exact(model == WordModel::kTfIdf ? norms_.size() : 0);
  if (!exact.empty()) sweep(corpus_, context, [&](std::size_t d) { exact[d] = document(d); });
  std::vector<float> scores(open.size());
  std::optional<std::vector<ScoredDocument>> found;
  for (auto term = terms.begin(); !found;) {
    // A round reads every score, so it takes terms until that is a small part of its work.
    const auto first = term;
    for (std::uint64_t taken = 0; term != terms.end() && taken < 4 * scores.size(); ++term) {
      taken += df(term->token);
      postings_left -= df(term->token);
      bound_left = postings_left == 0 ? 0 : bound_left - reach(*term);
    }
    Accumulator accumulator(*this, exact.empty() ? documents_ : exact, model, {first, term},
                            first == terms.begin() ? literals : literals.first(0));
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
    const ByWordModel about = model == WordModel::kBm25 ? documents_[hit.document] : document(hit.document);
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
  Accumulator accumulator(*this, documents_, model, std::span(terms).first(taken), literals);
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
