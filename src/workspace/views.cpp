#include "topicsmith/workspace/views.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/streams/file_tree.h"
#include "topicsmith/measures/layout.h"
#include "topicsmith/measures/matching.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/labels.h"
#include "topicsmith/workspace/topics.h"

namespace topicsmith {
namespace {

std::vector<RankedTerm> relevant_terms(std::span<const float> phi, const Dictionary& dictionary, Range rows) {
  constexpr std::ptrdiff_t kShown = 20;
  struct Candidate {
    std::size_t row;
    double log_weight;
    double log_frequency;
  };
  std::vector<Candidate> candidates;
  for (std::size_t w = rows.begin; w < rows.end; ++w) {
    if (phi[w] > dictionary.frequency(w) / 4)
      candidates.push_back({w, std::log(phi[w]), std::log(dictionary.frequency(w))});
  }
  std::set<std::size_t> chosen;
  const auto end = candidates.begin() + std::min(kShown, std::ssize(candidates));
  for (int tenths = 0; tenths <= 10; ++tenths) {
    std::ranges::partial_sort(candidates, end, {}, [&](const Candidate& c) {
      return std::pair(tenths * c.log_frequency / 10 - c.log_weight, c.row);
    });
    for (const Candidate& candidate : std::span(candidates.begin(), end)) chosen.insert(candidate.row);
  }
  std::vector<RankedTerm> terms;
  for (const std::size_t w : chosen) terms.push_back({dictionary.tokens()[w].form, phi[w], dictionary.frequency(w)});
  return terms;
}

}  // namespace

Overview overview(const Workspace& workspace) {
  const StoredCorpus& corpus = workspace.corpus();
  const std::vector<std::size_t> sample = spread_sample(corpus.documents.size(), 300);
  Overview found{as_utf8((std::filesystem::absolute(workspace.snapshot().root).lexically_normal() / "")
                             .parent_path()
                             .filename()
                             .native()),
                 describe(workspace.snapshot())};
  found.ordered = workspace.indexed().has_word_order && !corpus.description.profiling;
  found.has_bank = workspace.snapshot().find(kBankPart) != nullptr;
  found.dated = std::ranges::any_of(sample, [&](std::size_t d) { return corpus.documents[d].date() != 0; });
  std::multimap<std::size_t, std::string, std::greater<>>
      ranked;  // those that many documents have, in several values, first
  for (const std::string& field : field_names(corpus)) {
    std::multiset<std::string> values;
    for (const std::size_t d : sample) {
      for (std::string& value : field_values(corpus, corpus.documents[d], field)) values.insert(std::move(value));
    }
    const std::size_t distinct = std::set(values.begin(), values.end()).size();
    const bool is_words =
        !corpus.description.analyzer.prose && field == workspace.model().dictionary.tokens().modalities().front();
    if (distinct > 1 && 3 * distinct <= 2 * values.size() && !is_words &&
        !is_one_of(field, "date first last purchases spent"))
      ranked.emplace(values.size() * std::min<std::size_t>(distinct, 6), field);
  }
  for (const auto& [rank, field] : ranked) found.fields.push_back(field);
  return found;
}

TopicView view_topic(const Workspace& workspace, const std::string& id, std::size_t documents) {
  const TopicPlace place = find_topic(workspace.model(), id);
  const Dictionary& dictionary = workspace.model().dictionary;
  TopicView view{.main_modality = dictionary.tokens().modalities().front(),
                 .documents = typical_documents(workspace, place.level, place.topic, documents)};
  const std::vector<float> phi = workspace.model().levels[place.level].phi.column(place.topic, dictionary.size());
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
    view.terms[dictionary.tokens().modalities()[m]] = relevant_terms(phi, dictionary, dictionary.rows(m));
  }
  return view;
}

DocumentView view_document(const Workspace& workspace, const std::string& id, std::optional<int> level_number) {
  constexpr std::size_t kMaxBytes = 200'000;
  const StoredCorpus& corpus = workspace.corpus();
  const std::optional<std::size_t> number = corpus.documents.find(id);
  if (!number) throw UsageError("no document has the id " + quote(id));
  const Document document = corpus.documents[*number];
  const TopicIndex& index = workspace.index(workspace.level_index(level_number));
  const Level& level = workspace.model().levels[workspace.level_index(level_number)];
  const std::string_view text = utf8_prefix(document.text(), document.title().size() + kMaxBytes);
  DocumentView view{id, std::string(document.title()),       {}, {std::string(document.fields())}, {},
                    {}, text.size() < document.text().size()};
  if (document.date() != 0) view.date = iso_date(document.date());
  std::vector<float> shares;
  index.subject_shares(*number, shares);
  view.topics = largest_topics(std::vector<double>(shares.begin(), shares.end()),
                               std::span(level.topics).first(shares.size()), 10);

  const std::span<const float> theta = index.theta(*number);
  std::size_t position = document.title().size();
  PhiReader phi(level.phi);
  for (std::size_t i = 0; i < document.spans().size(); ++i) {
    const Span span = document.spans()[i];
    if (span.end() > text.size()) break;
    const auto row = workspace.model().dictionary.row_of(corpus.vocabulary, document.sequence()[i]);
    if (!row || span.begin < position || span.length == 0) continue;
    const std::size_t t = std::ranges::max(std::views::iota(std::size_t{0}, theta.size()), {},
                                           [&](std::size_t s) { return phi[*row][s] * theta[s]; });
    const bool is_telling = theta[t] > 0 && phi[*row][t] > 2 * workspace.model().dictionary.frequency(*row);
    if (level.topics[t].background || !is_telling) continue;
    view.pieces.push_back({std::string(text.substr(position, span.begin - position))});
    view.pieces.push_back({std::string(text.substr(span.begin, span.length)), level.topics[t].id});
    position = span.end();
  }
  view.pieces.push_back({std::string(text.substr(position))});
  return view;
}

DocumentMap document_map(const Workspace& workspace, std::optional<int> level, const Context& context) {
  const TopicIndex& index = workspace.index(workspace.level_index(level));
  const std::vector<Topic>& topics = workspace.model().levels[workspace.level_index(level)].topics;
  std::vector<std::size_t> sample = spread_sample(index.size(), 1500);
  std::erase_if(sample, [&](std::size_t d) { return index.norms()[d] == 0; });
  Matrix<float> roots(sample.size(), index.subjects());
  std::vector<float> shares;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    index.subject_shares(sample[row], shares);
    std::ranges::transform(shares, roots[row].begin(), [](float share) { return std::sqrt(share); });
  }
  DocumentMap map;
  for (const auto [x, y] : plane_layout(roots, context)) {
    const std::size_t number = sample[map.points.size()];
    const Document document = workspace.corpus().documents[number];
    map.points.push_back({std::string(document.id()), short_title(document),
                          topics[largest_subject(index.theta(number), topics)].id, x, y});
  }
  return map;
}

Spectrum topic_spectrum(const Workspace& workspace, std::optional<int> level_number) {
  const Level& level = workspace.model().levels[workspace.level_index(level_number)];
  std::vector<std::string> ids;
  for (const Topic& topic : level.topics) {
    if (topic.is_live_subject()) ids.push_back(topic.id);
  }
  const TopWordLists words = subject_words(level, workspace.model().dictionary.rows(0), 200);
  const Matrix<double> distances = jaccard_distances(words, words);
  const std::vector<std::size_t> order = spectrum_order(distances);
  Spectrum spectrum;
  for (std::size_t i = 0; i < order.size(); ++i) {
    spectrum.topics.push_back(ids[order[i]]);
    if (i > 0) spectrum.gaps.push_back(distances[order[i - 1]][order[i]]);
  }
  return spectrum;
}

}  // namespace topicsmith
