#include "topicsmith/search/term_match.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "topicsmith/base/matrix.h"
#include "topicsmith/base/sparse.h"

namespace topicsmith {
namespace {

struct MatchedTerm {
  const Literal* literal;  // null for a token
  TokenId token;
  bool is_word;  // and not several, which are terms themselves
  double weight;
  double tf;  // in the corpus
  double df;
};

/// The weightiest come first.
std::vector<MatchedTerm> list_terms(const WordWeights& corpus, std::span<const TokenCount> weights,
                                    std::span<const Literal> literals) {
  std::vector<MatchedTerm> terms;
  for (const auto [token, weight] : weights) {
    const TokenStats& known = corpus.vocabulary().stats(token);
    terms.push_back({nullptr, token, !corpus.is_phrase(token), weight, known.tf, static_cast<double>(known.df)});
  }
  for (const Literal& literal : literals) {
    double tf = 0;
    for (const Posting& posting : literal.postings) tf += posting.value;
    terms.push_back({&literal, 0, literal.kind != Literal::Kind::kPair, literal.idf, tf,
                     static_cast<double>(literal.postings.size())});
  }
  std::ranges::stable_sort(terms, std::greater(), &MatchedTerm::weight);
  return terms;
}

/// Candidates × terms. The token at place p of a text counts 1 + 2 (1 − p/30), and once from there on.
SparseMatrix count_terms(const Candidates& candidates, std::span<const MatchedTerm> terms, bool has_word_order) {
  constexpr std::size_t kLead = 30;
  KeyIndex tokens(terms.size());
  std::vector<std::uint32_t> of_token;
  std::vector<std::uint32_t> of_literals;
  for (std::uint32_t t = 0; t < terms.size(); ++t) {
    if (terms[t].literal != nullptr) {
      of_literals.push_back(t);
    } else if (tokens.add(terms[t].token) == of_token.size()) {
      of_token.push_back(t);
    }
  }
  SparseMatrix counts;
  std::vector<float> extra(of_token.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const std::span<const TokenId> sequence = candidates.sequences()[i];
    for (std::size_t p = 0; has_word_order && p < std::min(kLead, sequence.size()); ++p) {
      if (const auto found = tokens.find(sequence[p])) extra[*found] += 2 * static_cast<float>(kLead - p) / kLead;
    }
    for (const auto [token, count] : candidates.counts(i)) {
      if (const auto found = tokens.find(token)) counts.add(of_token[*found], count + std::exchange(extra[*found], 0));
    }
    for (const std::uint32_t t : of_literals) {
      if (const float count = terms[t].literal->count(candidates.document(i)); count > 0) counts.add(t, count);
    }
    counts.end_row();
  }
  return counts;
}

/// For each term, Σ over the other words of (the candidates with both)² / ((df + 1) (the other's df + 1)): how many
/// times over they say the same. Only the weightiest terms are compared, as the pairs are many.
std::vector<double> redundancy(const SparseMatrix& counts, std::span<const MatchedTerm> terms) {
  const std::size_t size = std::min<std::size_t>(terms.size(), 128);
  Matrix<std::uint32_t> together(size, size);  // a pair is counted on either side of the diagonal
  std::vector<std::uint32_t> held;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    held.clear();
    for (std::size_t cell = counts.offsets[row]; cell < counts.offsets[row + 1]; ++cell) {
      const std::uint32_t t = counts.columns[cell];
      if (t >= size) continue;
      for (const std::uint32_t other : held) ++together[t][other];
      held.push_back(t);
    }
  }
  std::vector<double> sums(terms.size());
  for (std::size_t t = 0; t < size; ++t) {
    for (std::size_t other = 0; other < size; ++other) {
      const double both = together[t][other] + together[other][t];
      if (terms[other].is_word) sums[t] += both * both / ((terms[t].df + 1) * (terms[other].df + 1));
    }
  }
  return sums;
}

/// A term's mean count in the documents that have it. Five more documents with the mean of all the words steady it.
std::vector<double> burstiness(std::span<const MatchedTerm> terms) {
  constexpr double kPrior = 5;
  double tf = 0;
  double df = 0;
  for (const MatchedTerm& term : terms) {
    tf += term.is_word ? term.tf : 0;
    df += term.is_word ? term.df : 0;
  }
  std::vector<double> means;
  for (const MatchedTerm& term : terms) means.push_back((term.tf + kPrior * ratio(tf, df)) / (term.df + kPrior));
  return means;
}

}  // namespace

TermMatch match_terms(const IndexedCorpus& indexed, const Candidates& candidates, std::span<const TokenCount> weights,
                      std::span<const Literal> literals) {
  const std::vector<MatchedTerm> terms = list_terms(indexed.words.weights(), weights, literals);
  const SparseMatrix counts = count_terms(candidates, terms, indexed.has_word_order);
  const std::vector<double> repeated = redundancy(counts, terms);
  const std::vector<double> bursts = burstiness(terms);
  std::vector<double> k1;
  std::vector<double> ceilings;  // of what a term can add
  double words = 0;
  for (std::size_t t = 0; t < terms.size(); ++t) {
    k1.push_back(3 / std::sqrt(std::max(1.0, indexed.words.weights().bm25_idf(terms[t].df))));
    ceilings.push_back(terms[t].weight * std::sqrt(bursts[t]) / (1 + 2 * repeated[t]) * (k1[t] + 1));
    words += terms[t].is_word ? terms[t].weight : 0;
  }

  TermMatch match{std::vector<double>(candidates.size()), std::vector<double>(candidates.size())};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const double length = indexed.words.document(candidates.document(i))[0] / kBm25K1;  // 1 − b + b · relative length
    for (std::size_t cell = counts.offsets[i]; cell < counts.offsets[i + 1]; ++cell) {
      const std::uint32_t t = counts.columns[cell];
      match.scores[i] += ceilings[t] * counts.values[cell] / (counts.values[cell] + k1[t] * length);
      match.coverage[i] += terms[t].is_word ? terms[t].weight : 0;
    }
    match.coverage[i] = ratio(match.coverage[i], words);
  }
  return match;
}

}  // namespace topicsmith
