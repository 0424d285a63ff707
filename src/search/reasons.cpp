#include "topicsmith/search/reasons.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/search/closeness.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

constexpr std::size_t kParagraphBytes = 1500;

/// The clues in a passage, each spelling once.
std::vector<std::string> matches_in(const DocumentText& text, Range passage, std::span<const Clue> clues) {
  std::set<std::string> forms;
  for (const Clue& clue : clues) {
    if (clue.span.begin >= passage.begin && clue.span.end() <= passage.end)
      forms.insert(printable(text.slice({clue.span.begin, clue.span.end()})));
  }
  return {forms.begin(), forms.end()};
}

HitPassage show_passage(const DocumentText& text, const FoundPassage& found, std::span<const Clue> clues) {
  const TextOffset begin = text.offset_of(found.bytes.begin);
  const TextOffset end = text.offset_of(found.bytes.end);
  return {begin.characters,
          end.characters,
          begin.utf16,
          end.utf16,
          text.page_of(found.focus),
          std::string(text.slice(found.bytes)),
          matches_in(text, found.bytes, clues),
          found.by_vectors ? FoundBy::kVectors : FoundBy::kWords};
}

}  // namespace

Reasons::Reasons(const IndexedCorpus& indexed, const Query& query, std::size_t level)
    : indexed_(indexed), query_(query), level_(level), terms_(query.counts.size()), mean_(mean_vector(indexed.corpus)) {
  if (!query.topics.empty()) shares_ = query.topics[level];
  for (const auto [token, weight] : indexed.words.weights().weigh_query(WordModel::kBm25, query.counts)) {
    if (terms_.add(token) == weights_.size()) weights_.push_back(weight);
  }
  // What the syntax asked for must show, however common it is.
  const float largest = weights_.empty() ? 0 : std::ranges::max(weights_);
  for (const Literal& literal : query.literals)
    weights_.push_back(literal.idf + (literal.kind == Literal::Kind::kAsked ? largest : 0));
}

void Reasons::explain(std::size_t document, std::size_t passages, Hit& hit) const {
  const Document stored = indexed_.corpus[document];
  hit.title = stored.title();
  if (stored.date() != 0) hit.date = iso_date(stored.date());
  hit.fields = {stored.fields()};
  hit.topics = shared_topics(document);
  hit.words = shared_words(document);
  if (hit.words.empty() && !query_.vector.empty() && !stored.vectors().empty()) {
    hit.reason = is_close(query_.vector, stored.vectors(), mean_) ? "No shared words, but close in meaning"
                                                                  : "No shared words, and a weak match in meaning";
  }

  const DocumentText text(stored);
  const Range whole = trimmed(text, text.bytes());
  hit.page = text.page_of(whole.begin);
  if (whole.size() == 0) return;
  const std::vector<Clue> clues = word_clues(document);
  const std::vector<FoundPassage> found = find_passages(stored, text, clues, !hit.words.empty(), passages);
  for (const FoundPassage& passage : found) hit.passages.push_back(show_passage(text, passage, clues));
  const HitPassage& best = hit.passages[0];
  hit.snippet = (found[0].bytes.begin > whole.begin ? "…" : "") + printable(best.text);
  if (found[0].bytes.end < whole.end) hit.snippet += hit.snippet.ends_with('.') ? " …" : "…";
  hit.matches = best.matches;
  hit.page = best.page;
}

bool Reasons::is_on_subject(std::size_t document) const {
  std::vector<TokenCount> cells;
  indexed_.corpus[document].all_counts(cells);
  return std::ranges::any_of(cells, [&](const TokenCount& cell) { return terms_.find(cell.token).has_value(); }) ||
         std::ranges::any_of(query_.literals, [&](const Literal& literal) { return literal.count(document) > 0; }) ||
         (!query_.vector.empty() && is_close(query_.vector, indexed_.corpus[document].vectors(), mean_));
}

std::vector<TopicShare> Reasons::shared_topics(std::size_t document) const {
  if (shares_.empty()) return {};
  std::vector<float> own;
  if (indexed_.assignment.is_corrected(document)) {
    for (const double weight : indexed_.weights(document, level_)) own.push_back(static_cast<float>(weight));
  } else {
    indexed_.topics[level_].subject_shares(document, own);
  }
  const double norms = std::sqrt(dot(own, own) * dot(shares_, shares_));
  std::vector<double> terms;
  for (std::size_t t = 0; t < own.size(); ++t) terms.push_back(ratio(own[t] * shares_[t], norms));
  std::vector<TopicShare> shared = largest_topics(terms, indexed_.model.levels[level_].topics, 3);
  std::erase_if(shared, [](const TopicShare& share) { return share.weight < 0.02; });
  return shared;
}

std::vector<std::string> Reasons::shared_words(std::size_t document) const {
  constexpr std::size_t kMostWords = 8;
  std::vector<TokenCount> cells;
  indexed_.corpus[document].all_counts(cells);
  std::vector<TokenId> tokens(terms_.size());  // by term
  std::vector<ScoredDocument> shared;          // of terms
  for (const auto [token, count] : cells) {
    const auto term = terms_.find(token);
    if (!term) continue;
    tokens[*term] = token;
    // A phrase has a small weight, as its words count too, but tells a reader more.
    shared.push_back({*term, weights_[*term] * damp(count) * (indexed_.words.weights().is_phrase(token) ? 4 : 1)});
  }
  for (std::size_t term = tokens.size(); term < weights_.size(); ++term) {
    const float count = query_.literals[term - tokens.size()].count(document);
    if (count > 0) shared.push_back({term, weights_[term] * damp(count)});
  }
  keep_best(shared, kMostWords);
  std::vector<std::string> words;
  std::set<std::string> parts;  // of those: after IL-17, the literals IL and 17 say nothing new
  for (const auto [term, weight] : shared) {
    const bool is_token = term < tokens.size();
    const std::string_view form =
        is_token ? indexed_.vocabulary[tokens[term]].form : query_.literals[term - tokens.size()].text;
    const std::size_t known = parts.size();
    for (const std::string_view part : split(form, " -")) parts.insert(ascii_lower(part));
    if (parts.size() > known || (is_token && std::ranges::count(words, form) == 0)) words.emplace_back(form);
  }
  return words;
}

std::vector<Clue> Reasons::word_clues(std::size_t document) const {
  const std::vector<TokenId> sequence = indexed_.corpus[document].sequence();
  const std::vector<Span> spans = indexed_.corpus[document].spans();
  std::vector<Clue> clues;
  const auto add = [&](Span span, std::size_t term) {
    // Tokens that came apart from the text, as in TopicNet's files, have no length.
    if (span.length > 0) clues.push_back({span, static_cast<std::uint32_t>(term), 1 + weights_[term]});
  };
  for (std::size_t i = 0; i < spans.size(); ++i) {
    if (const auto term = terms_.find(sequence[i])) add(spans[i], *term);
  }
  for (const LiteralMatch& match : find_literals(query_.literals, indexed_.corpus, document))
    add(match.span, terms_.size() + match.literal);
  std::ranges::stable_sort(clues, {}, [](const Clue& clue) { return clue.span.begin; });
  return clues;
}

/// A word's value is its part in the query's topics: Σ_t q_t p(t|w).
std::vector<Clue> Reasons::topic_clues(const Document& document, Range within) const {
  if (shares_.empty()) return {};
  const Level& level = indexed_.model.levels[level_];
  PhiReader phi(level.phi);
  const auto value_of = [&](TokenId token) {
    const auto row = indexed_.model.dictionary.row_of(indexed_.vocabulary, token);
    if (!row) return 0.0;
    return dot(shares_, std::span<const float>(topic_given_token(phi[*row], level.topics)).first(shares_.size()));
  };
  KeyMap<std::uint32_t> terms;
  std::vector<float> values;
  std::vector<Clue> clues;
  const std::vector<TokenId> sequence = document.sequence();
  const std::vector<Span> spans = document.spans();
  for (std::size_t i = 0; i < spans.size(); ++i) {
    if (spans[i].length == 0 || !within.contains(spans[i].begin)) continue;
    const auto [entry, is_new] = terms.emplace(sequence[i], static_cast<std::uint32_t>(values.size()));
    if (is_new) values.push_back(static_cast<float>(value_of(sequence[i])));
    if (values[entry->second] > 0) clues.push_back({spans[i], entry->second, values[entry->second]});
  }
  return clues;
}

/// The closest passage, and the next if they are close too. Each is whole, since no word tells which of its lines
/// matter, unless it is longer than a paragraph.
std::vector<FoundPassage> Reasons::close_passages(const Document& document, const DocumentText& text,
                                                  std::span<const Clue> clues, std::size_t count) const {
  const VectorsView all = query_.vector.empty() ? VectorsView() : document.vectors();
  const auto only = [&](std::size_t i) { return VectorsView{all.passages.subspan(i, 1), all.row(i)}; };
  std::vector<ScoredDocument> closest;  // of passages
  for (std::size_t i = 0; i < all.size(); ++i) closest.push_back({i, closeness(query_.vector, only(i))});
  keep_best(closest, count);
  std::vector<FoundPassage> found;
  for (const auto [i, cosine] : closest) {
    if (!found.empty() && !is_close(query_.vector, only(i), mean_)) break;
    const auto clamped = [&](std::size_t byte) { return text.whole(std::max(byte, text.bytes().begin)); };
    const Passage& passage = all.passages[i];
    const Range bytes = trimmed(text, {clamped(passage.begin), clamped(std::size_t{passage.begin} + passage.length)});
    if (bytes.size() == 0) continue;
    found.push_back({bytes, bytes.begin});
    if (bytes.size() > kParagraphBytes)
      found.back() = (clues.empty() ? best_passages(text, bytes, topic_clues(document, bytes), 1)
                                    : best_passages(text, bytes, clues, 1))[0];
    found.back().by_vectors = true;
  }
  return found;
}

/// The best by words, the best by vectors, and then the others of each. A text of a paragraph or less has one.
std::vector<FoundPassage> Reasons::find_passages(const Document& document, const DocumentText& text,
                                                 std::span<const Clue> clues, bool has_words, std::size_t count) const {
  const Range body = text.bytes();
  if (body.size() <= kParagraphBytes) count = 1;
  std::vector<FoundPassage> offered;
  if (!clues.empty() && clues.back().span.begin >= body.begin) offered = best_passages(text, body, clues, count);
  // The one vector of a whole text points at no place in it.
  if (!has_words || (document.vectors().size() > 1 && (count > 1 || offered.empty()))) {
    const std::vector<FoundPassage> close = close_passages(document, text, clues, count);
    for (std::size_t i = 0; i < close.size(); ++i)
      offered.insert(i == 0 && !offered.empty() ? offered.begin() + 1 : offered.end(), close[i]);
  }
  if (offered.empty()) return best_passages(text, body, topic_clues(document, body), 1);
  std::vector<FoundPassage> found;
  for (const FoundPassage& passage : offered) {
    const auto overlaps = [&](const FoundPassage& other) { return other.overlaps(passage.bytes); };
    if (found.size() < count && std::ranges::none_of(found, overlaps)) found.push_back(passage);
  }
  return found;
}

}  // namespace topicsmith
