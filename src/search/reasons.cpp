#include "topicsmith/search/reasons.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "topicsmith/formats/prose/page_numbers.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/search/closeness.h"
#include "topicsmith/search/key_terms.h"
#include "topicsmith/search/near_duplicates.h"
#include "topicsmith/search/snippet.h"

namespace topicsmith {
namespace {

class Reasons {
 public:
  Reasons(const IndexedCorpus& indexed, const Query& query, std::size_t level)
      : indexed_(indexed),
        level_(level),
        terms_(indexed.words.weights().weigh_query(WordModel::kTfIdf, query.counts)),
        vector_(query.vector),
        mean_(mean_vector(indexed.corpus)) {
    if (!query.topics.empty()) shares_ = query.topics[level];
    for (const TokenCount& cell : query.counts) largest_ = std::max(largest_, terms_[cell.token]);
  }

  [[nodiscard]] Hit of(const ScoredDocument& found) const {
    const Document document = indexed_.corpus[found.document];
    Hit hit{std::string(document.id()), found.score, std::string(document.title())};
    if (document.date() != 0) hit.date = iso_date(document.date());
    hit.topics = shared_topics(found.document);
    hit.words = shared_words(document);
    const auto value_of = [&](TokenId token) { return passage_value(token); };
    Snippet snippet;
    if (const VectorsView own = document.vectors(); hit.words.empty() && !vector_.empty() && !own.empty()) {
      snippet = passage_snippet(document, closest_passage(vector_, own), value_of);
      hit.reason = is_close(vector_, own, mean_) ? "No shared words, but close in meaning"
                                                 : "No shared words, and a weak match in meaning";
    } else {
      snippet = best_snippet(document, value_of);
    }
    hit.snippet = snippet.text;
    hit.page = page_after(document.text().substr(0, snippet.focus), document.fields());
    hit.matches = matches_in(hit.snippet, document);
    hit.fields = {std::string(document.fields())};
    return hit;
  }

 private:
  [[nodiscard]] std::vector<std::string> matches_in(std::string_view snippet, const Document& document) const {
    std::set<std::string_view> forms;
    for (std::size_t i = 0; i < document.spans().size(); ++i) {
      if (terms_[document.sequence()[i]] > 0)
        forms.insert(document.text().substr(document.spans()[i].begin, document.spans()[i].length));
    }
    std::erase_if(forms,
                  [&](std::string_view form) { return form.empty() || snippet.find(form) == std::string_view::npos; });
    return {forms.begin(), forms.end()};
  }

  /// The query's own words count most, and then those of its topics: Σ_t q_t p(t|w).
  [[nodiscard]] double passage_value(TokenId token) const {
    const auto row = indexed_.model.dictionary.row_of(indexed_.vocabulary, token);
    const double own = terms_[token] > 0 ? 1 + 2 * ratio(terms_[token], largest_) : 0;
    if (!row || shares_.empty()) return own;
    const Level& level = indexed_.model.levels[level_];
    return own + dot(shares_, std::span<const float>(topic_given_token(PhiReader(level.phi)[*row], level.topics))
                                  .first(shares_.size())) /
                     4;
  }

  [[nodiscard]] std::vector<TopicShare> shared_topics(std::size_t document) const {
    if (shares_.empty()) return {};
    std::vector<float> own;
    indexed_.topics[level_].subject_shares(document, own);
    const double norms = std::sqrt(dot(own, own) * dot(shares_, shares_));
    std::vector<double> terms;
    for (std::size_t t = 0; t < own.size(); ++t) terms.push_back(ratio(own[t] * shares_[t], norms));
    std::vector<TopicShare> shared = largest_topics(terms, indexed_.model.levels[level_].topics, 3);
    std::erase_if(shared, [](const TopicShare& share) { return share.weight < 0.02; });
    return shared;
  }

  [[nodiscard]] std::vector<std::string> shared_words(const Document& document) const {
    std::vector<TokenCount> cells;
    document.all_counts(cells);
    std::vector<ScoredDocument> shared;  // of tokens
    for (const auto [token, count] : cells) {
      // A phrase has a small weight, as its words count too, but tells a reader more.
      const double bonus = indexed_.words.weights().is_phrase(token) ? 3 : 1;
      if (terms_[token] > 0) shared.push_back({token, bonus * terms_[token] * damp(count)});
    }
    keep_best(shared, 8);
    std::vector<std::string> words;
    for (const ScoredDocument& word : shared) {
      const std::string& form = indexed_.vocabulary[word.document].form;
      if (std::ranges::count(words, form) == 0) words.push_back(form);  // it may be a tag too
    }
    return words;
  }

  const IndexedCorpus& indexed_;
  std::size_t level_;
  WeightedTerms terms_;
  std::span<const float> vector_;
  std::vector<float> mean_;
  float largest_ = 0;
  std::span<const float> shares_;
};

void add_to_group(const IndexedCorpus& indexed, std::size_t level, std::size_t document,
                  std::vector<HitGroup>& groups) {
  const Topic* main = indexed.main_topic(document, level);
  const Topic topic = main != nullptr ? *main : Topic();
  const auto group = std::ranges::find(groups, topic.id, &HitGroup::topic);
  (group == groups.end() ? groups.emplace_back(topic.id, topic.name) : *group)
      .hits.emplace_back(indexed.corpus[document].id());
}

}  // namespace

void explain(const IndexedCorpus& indexed, const Query& query, std::span<const ScoredDocument> ranking,
             std::size_t level, std::size_t count, bool count_duplicates, SearchResult& result,
             const Context& context) {
  constexpr std::size_t kHitsForTerms = 20;
  for (std::size_t i = 0; i < query.topics.size(); ++i) {
    const std::vector<double> shares(query.topics[i].begin(), query.topics[i].end());
    result.map.levels.push_back(
        largest_topics(shares, std::span(indexed.model.levels[i].topics).first(shares.size()), 5));
  }
  if (!query.topics.empty()) result.topics = result.map.levels[level];

  const Reasons reasons(indexed, query, level);
  std::vector<std::size_t> distinct;
  std::vector<Sketch> sketches;
  for (const ScoredDocument& found : ranking) {
    context.check();
    const bool is_wanted = (count_duplicates ? result.hits.size() : distinct.size()) < count;
    if (!is_wanted && count_duplicates && distinct.size() >= kHitsForTerms) break;
    Sketch sketch(indexed.corpus[found.document], indexed.has_word_order);
    const auto twin = static_cast<std::size_t>(
        std::ranges::find_if(sketches, [&](const Sketch& other) { return other.nearly_equals(sketch); }) -
        sketches.begin());
    const bool is_new = twin == sketches.size();
    if (is_wanted || (!count_duplicates && !is_new && twin < count)) {
      Hit& hit = result.hits.emplace_back(reasons.of(found));
      if (is_new) add_to_group(indexed, level, found.document, result.map.groups);
      if (!is_new) hit.duplicate_of = indexed.corpus[distinct[twin]].id();
    }
    if (!is_new || distinct.size() >= std::max(count, kHitsForTerms)) continue;
    distinct.push_back(found.document);
    sketches.push_back(std::move(sketch));
  }
  distinct.resize(std::min(distinct.size(), kHitsForTerms));
  for (const TokenId token : key_terms(indexed, query, distinct, 12))
    result.map.terms.push_back(indexed.vocabulary[token].form);
}

}  // namespace topicsmith
