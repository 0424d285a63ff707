#include "topicsmith/workspace/search.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/encoder.h"
#include "topicsmith/search/cosine.h"
#include "topicsmith/search/snippet.h"
#include "topicsmith/text/printable.h"

namespace topicsmith {
namespace {

struct Query {
  std::span<const float> theta;
  std::set<TokenId> rows;  // its tokens in the dictionary
  std::optional<std::size_t> document;
};

std::optional<TokenId> row_of(const Workspace& workspace, TokenId id) {
  const Vocabulary& vocabulary = workspace.corpus().vocabulary;
  return workspace.model().dictionary.find(vocabulary.modalities()[vocabulary[id].modality], vocabulary[id].key);
}

/// Σ_t q_t p(t|w), and twice that for a word of the query itself.
double snippet_value(const Level& level, const Query& query, std::span<const double> direction, TokenId row) {
  const std::vector<float> shares = topic_given_token(level, row);
  return std::inner_product(direction.begin(), direction.end(), shares.begin(), 0.0) *
         (query.rows.contains(row) ? 2 : 1);
}

SearchResult rank(const Workspace& workspace, const Query& query, const SearchSettings& settings,
                  const Context& context) {
  const std::size_t level_index = workspace.level_index(settings.level);
  const Level& level = workspace.model().levels[level_index];
  const TopicIndex& index = workspace.index(level_index);
  const std::vector<double> direction = subject_direction(query.theta, level.topics);

  SearchResult result;
  const std::vector<float> shares = subject_theta(query.theta, level.topics);
  result.topics = largest_topics(std::vector<double>(shares.begin(), shares.end()), level.topics, 5);

  for (const auto [number, score] :
       rank_by_cosine(index, level.topics, direction, settings.hits, query.document, context)) {
    context.check();
    const Document document = workspace.corpus().documents[number];
    std::vector<double> terms = subject_direction(index.theta(number), level.topics);
    std::ranges::transform(terms, direction, terms.begin(), std::multiplies());
    const auto value_of = [&](TokenId id) {
      const auto row = row_of(workspace, id);
      return row ? snippet_value(level, query, direction, *row) : 0.0;
    };
    result.hits.push_back({std::string(document.id()), score, std::string(document.title()),
                           best_snippet(document, value_of), largest_topics(terms, level.topics, 3),
                           Fields{std::string(document.fields())}});
  }
  if (result.hits.empty()) result.message = "No document shares a subject topic with the query.";
  return result;
}

}  // namespace

SearchResult search_text(const Workspace& workspace, std::string_view text, const SearchSettings& settings,
                         const Context& context) {
  if (!is_valid_utf8(text)) throw UsageError("the query is not UTF-8 text; put it in a file and use --encoding");
  const Model& model = workspace.model();
  const Level& level = model.levels[workspace.level_index(settings.level)];
  Counts counts;
  const Coverage coverage = Encoder(model.dictionary, workspace.corpus().description.analyzer)
                                .encode({.text = std::string(text)}, counts, context);
  const std::set<TokenId> rows(counts.tokens.columns.begin(), counts.tokens.columns.end());
  const Mixtures mixtures = fit_theta({0, std::move(counts)}, level.phi, inference_rules(model, level), context);

  SearchResult result;
  if (mixtures.fits[0].explained > 0) {
    result = rank(workspace, {mixtures.theta[0], rows}, settings, context);
  } else if (coverage.known + coverage.unknown == 0) {
    result.message = "The query has no words other than stop words and numbers.";
  } else {
    result.message =
        "The model knows none of the query's words: they are absent from the documents' text, too rare or too common.";
  }
  result.unknown_words = coverage.unknown_examples;
  return result;
}

SearchResult search_document(const Workspace& workspace, std::string_view id, const SearchSettings& settings,
                             const Context& context) {
  const Corpus& corpus = workspace.corpus().documents;
  const std::optional<std::size_t> document = corpus.find(id);
  if (!document) throw Error("no document has the id " + quote(id) + "; ids look like " + quote(corpus[0].id()));
  const TopicIndex& index = workspace.index(workspace.level_index(settings.level));
  if (index.is_empty(*document)) return {.message = "That document has no word that the model knows."};

  Query query{.theta = index.theta(*document), .document = document};
  for (const TokenCount& cell : corpus[*document].counts()) {
    if (const auto row = row_of(workspace, cell.token)) query.rows.insert(*row);
  }
  return rank(workspace, query, settings, context);
}

}  // namespace topicsmith
