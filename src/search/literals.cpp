#include "topicsmith/search/literals.h"

#include <algorithm>

namespace topicsmith {
namespace {

/// Adds the counts of a document that is in both.
std::vector<Posting> unite_postings(std::vector<Posting> first, std::span<const Posting> second) {
  if (second.empty()) return first;
  std::vector<Posting> all;
  std::ranges::merge(first, second, std::back_inserter(all), {}, &Posting::document, &Posting::document);
  first.clear();
  for (const Posting& posting : all) {
    if (first.empty() || first.back().document != posting.document) first.push_back({posting.document, 0});
    first.back().value += posting.value;
  }
  return first;
}

}  // namespace

Literal Literal::find(std::string text, Kind kind, std::vector<WordingPattern> patterns, const TextIndex& index,
                      const Context& context, const DocumentSet* within) {
  Literal literal{std::move(text), kind, std::move(patterns)};
  for (const WordingPattern& pattern : literal.patterns)
    literal.postings = unite_postings(index.find(pattern, context, within), literal.postings);
  literal.idf =
      static_cast<float>(bm25_idf(static_cast<double>(literal.postings.size()),
                                  static_cast<double>(within != nullptr ? within->count() : index.documents())));
  return literal;
}

float Literal::count(std::size_t document) const {
  const auto found = std::ranges::lower_bound(postings, document, {}, &Posting::document);
  return found != postings.end() && found->document == document ? found->value : 0;
}

double literal_score(std::span<const Literal> literals, std::size_t document, const ByWordModel& about) {
  double score = 0;
  for (const Literal& literal : literals)
    score += double{literal.idf} * document_weight(WordModel::kBm25, literal.count(document), about);
  return score;
}

std::vector<LiteralMatch> find_literals(std::span<const Literal> literals, const Corpus& corpus, std::size_t document) {
  std::optional<WordingScan> scan;
  std::vector<LiteralMatch> matches;
  for (std::size_t i = 0; i < literals.size(); ++i) {
    if (literals[i].count(document) == 0) continue;
    if (!scan) scan.emplace(corpus[document].text(), corpus[document].title_bytes());
    for (const WordingPattern& pattern : literals[i].patterns) {
      for (const Span span : scan->find(pattern)) matches.push_back({span, i});
    }
  }
  std::ranges::stable_sort(matches, {}, [](const LiteralMatch& match) { return match.span.begin; });
  return matches;
}

}  // namespace topicsmith
