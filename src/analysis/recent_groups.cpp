#include "topicsmith/analysis/recent_groups.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "topicsmith/analysis/recent_regions.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/corpus/repeats.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/count_walks.h"
#include "topicsmith/model/document_naming.h"
#include "topicsmith/model/document_topic.h"
#include "topicsmith/model/find_landmarks.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/model/starts/spectral_start.h"

namespace topicsmith {
namespace {

constexpr std::size_t kOldInGraph = 20'000;
constexpr std::size_t kRecentInGraph = 10'000;
constexpr std::size_t kAxesAsForTopics = 20;
constexpr double kSameWords = 2.0 / 3;  // Σ min(p, q) at which ρ is 0.5

/// Of the documents' own words, phrases and vectors: the model's would lack just what is new. Nothing if no two of them
/// share a word.
std::optional<Dictionary> own_dictionary(const IndexedCorpus& indexed, const Corpus& corpus,
                                         std::vector<std::vector<TokenId>> tokens,
                                         std::shared_ptr<const Boilerplate> boilerplate, const Context& context) {
  Vocabulary counted = indexed.vocabulary;
  const std::vector<Frequency> frequencies = count_frequencies(corpus, counted, boilerplate.get());
  for (std::size_t id = 0; id < counted.size(); ++id) frequencies[id].put_in(counted.counts(id));
  for (std::vector<TokenId>& ids : tokens) std::erase_if(ids, [&](TokenId id) { return counted[id].df < 2; });
  const auto has_tokens = [&](std::string_view name) {
    const auto modality = counted.find_modality(name);
    return modality && !tokens[*modality].empty();
  };
  std::vector<ModalityChoice> choices{{indexed.model.dictionary.tokens().modalities().front()}};
  if (!has_tokens(choices[0].name)) return std::nullopt;
  if (choices[0].name == kTextModality && has_tokens(kPhraseModality))
    choices.push_back({std::string(kPhraseModality)});
  Dictionary dictionary =
      Dictionary::select(counted, tokens, choices, {.damped = true, .boilerplate = std::move(boilerplate)});
  auto landmarks = corpus.dimensions() > 0 ? find_landmarks(corpus, counted, dictionary, context) : nullptr;
  if (!landmarks) return dictionary;
  return dictionary.with_landmarks(std::move(landmarks), kDefaultVectorWeight, corpus, context);
}

/// How near documents are to a group: Σ_w n_dw ln(1 + g_w / f_w) / n_d, where g and f are the frequencies in the group
/// and in all.
class GroupProfile {
 public:
  GroupProfile(std::span<const float> totals, const Dictionary& dictionary) : totals_(totals) {
    const double scale = ratio(std::reduce(totals.begin(), totals.end(), 0.0), dictionary.total_mass());
    for (std::size_t w = 0; w < totals.size(); ++w) {
      expected_.push_back(scale * dictionary.frequency(w) * dictionary.mass(dictionary.tokens()[w].modality));
      gains_.push_back(std::log1p(ratio(totals[w], expected_[w])));
    }
  }

  /// A member is judged by the others, as a stranger is.
  [[nodiscard]] double nearness(const Counts& counts, std::size_t document, bool is_member) const {
    double sum = 0;
    double length = 0;
    for_each_count(counts, document, [&](TokenId w, float count) {
      sum += count * (is_member ? std::log1p(ratio(std::max(0.0F, totals_[w] - count), expected_[w])) : gains_[w]);
      length += count;
    });
    return ratio(sum, length);
  }

 private:
  std::span<const float> totals_;
  std::vector<double> expected_;
  std::vector<double> gains_;
};

class GroupFinder {
 public:
  GroupFinder(const IndexedCorpus& indexed, const DistinctDocuments& documents, const Dictionary& dictionary,
              const Context& context)
      : indexed_(indexed),
        documents_(documents),
        dictionary_(dictionary),
        context_(context),
        all_(indexed.corpus, indexed.vocabulary, dictionary, context.silent(), {.cached_bytes = 0}) {}

  /// `numbers` are those of the corpus's documents in the workspace.
  std::vector<RecentGroup> run(const Corpus& corpus, std::span<const std::size_t> numbers) {
    find_in_graph(corpus, numbers);
    if (groups_.empty()) return {};
    add_unsampled();
    add_copies();
    for (std::size_t g = 0; g < groups_.size(); ++g) groups_[g].topic = same_topic(groups_[g], totals_[g]);
    give_names();
    std::ranges::stable_sort(groups_, std::greater(), [](const RecentGroup& group) { return group.distinct.size(); });
    return std::move(groups_);
  }

 private:
  void find_in_graph(const Corpus& corpus, std::span<const std::size_t> numbers) {
    context_.report("Finding neighbours", std::nullopt);
    const Context quiet = context_.silent();
    const Sample sample(Collection(corpus, indexed_.vocabulary, dictionary_, quiet, {.cached_bytes = 0}), quiet);
    if (sample.counts.values.empty()) return;
    const SpectralStart start(sample, kAxesAsForTopics, 1, quiet);
    std::vector<bool> is_recent;
    for (const std::size_t document : sample.documents) {
      is_recent.push_back(documents_.stand_ins.contains(numbers[document]));
      if (is_recent.back()) sampled_.push_back(numbers[document]);
    }
    const Matrix<float> points = start.smoothed(kAxesAsForTopics, quiet);
    for (const RecentRegion& region : find_recent_regions(start.neighbours(), points, is_recent, quiet)) {
      RecentGroup& group = groups_.emplace_back(RecentGroup{.is_sure = region.is_sure});
      for (const std::size_t node : region.nodes) {
        group.distinct.push_back(numbers[sample.documents[node]]);
        group_of_.emplace(group.distinct.back(), groups_.size() - 1);
      }
      totals_.push_back(total_counts(all_.read(group.distinct, quiet), dictionary_));
    }
  }

  /// A recent document that was not in the graph joins a group of n if it is as near as the nearest n that were.
  void add_unsampled() {
    std::vector<std::size_t> others;
    for (const auto& [document, stand_in] : documents_.stand_ins) {
      if (document == stand_in && !std::ranges::binary_search(sampled_, document)) others.push_back(document);
    }
    if (others.empty()) return;
    const Counts known = all_.read(sampled_, context_);
    const Counts unknown = all_.read(others, context_);
    std::vector<std::pair<double, std::size_t>> best(others.size(), {1, groups_.size()});
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      const GroupProfile profile(totals_[g], dictionary_);
      std::vector<double> nearness;
      for (std::size_t i = 0; i < sampled_.size(); ++i) {
        const auto own = group_of_.find(sampled_[i]);
        nearness.push_back(profile.nearness(known, i, own != group_of_.end() && own->second == g));
      }
      const auto least = nearness.begin() + std::ssize(groups_[g].distinct) - 1;
      std::ranges::nth_element(nearness, least, std::greater());
      parallel_for(context_, {0, others.size()}, 1024, [&](Range piece) {
        for (std::size_t i = piece.begin; i < piece.end; ++i)
          best[i] = std::max(best[i], {ratio(profile.nearness(unknown, i, false), *least), g});
      });
    }
    for (std::size_t i = 0; i < others.size(); ++i) {
      if (best[i].second == groups_.size()) continue;
      groups_[best[i].second].distinct.push_back(others[i]);
      group_of_.emplace(others[i], best[i].second);
    }
  }

  void add_copies() {
    for (const auto& [document, stand_in] : documents_.stand_ins) {
      if (const auto own = group_of_.find(stand_in); own != group_of_.end())
        groups_[own->second].documents.push_back(document);
    }
    for (RecentGroup& group : groups_) {
      std::uint64_t hash = 0;
      for (const std::size_t document : group.documents) hash = hash_bytes(indexed_.corpus[document].id(), hash);
      group.id = fmt::format("g{:06x}", hash >> 40);
    }
  }

  /// The model has one once the group is adopted, and may if it was trained on these documents. It has the group's
  /// words, and under half of the group's share among the old documents, since vectors may tell apart what words
  /// cannot.
  [[nodiscard]] std::optional<std::size_t> same_topic(const RecentGroup& group, std::span<const float> totals) const {
    const Level& level = indexed_.model.levels.back();
    std::vector<double> overlaps(subject_count(level.topics));
    const std::vector<float> own = topic_of_counts(totals, dictionary_, true).values(dictionary_, dictionary_.rows(0));
    PhiReader phi(level.phi);
    for (std::size_t w = 0; w < own.size(); ++w) {
      const auto row =
          totals[w] > 0 ? indexed_.model.dictionary.tokens().find(0, dictionary_.tokens()[w].key) : std::nullopt;
      if (!row) continue;
      const std::span<const float> weights = phi[*row];
      for (std::size_t t = 0; t < overlaps.size(); ++t) overlaps[t] += std::min(own[w], weights[t]);
    }
    const auto topic = static_cast<std::size_t>(std::ranges::max_element(overlaps) - overlaps.begin());
    if (overlaps[topic] < kSameWords) return std::nullopt;
    const auto old = std::ranges::count_if(documents_.old, [&](std::size_t document) {
      return indexed_.assignment.main_topic(document, indexed_.model.levels.size() - 1) == topic;
    });
    if (2 * ratio(old, documents_.old.size()) > ratio(group.distinct.size(), documents_.recent.size()))
      return std::nullopt;
    return topic;
  }

  /// As topics are named, in a model of the groups and a background. A second level holds the names that are taken.
  void give_names() {
    Model model{dictionary_, indexed_.corpus.size(), std::vector<Level>(2)};
    std::vector<TopicDocuments> documents(2);
    std::vector<RecentGroup*> unnamed;
    PhiColumns columns;
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      if (groups_[g].topic) continue;
      unnamed.push_back(&groups_[g]);
      model.levels[0].topics.push_back({.id = groups_[g].id, .mass = static_cast<double>(groups_[g].distinct.size())});
      columns.push_back(topic_of_counts(totals_[g], dictionary_, true));
      std::ranges::sort(documents[0].emplace_back(groups_[g].distinct));
    }
    model.levels[0].topics.push_back({.name = "-", .background = true, .mass = static_cast<double>(model.documents)});
    documents[0].emplace_back();
    columns.push_back(topic_of_counts(std::vector<float>(dictionary_.size()), dictionary_, true));
    model.levels[0].phi = phi_of(columns, dictionary_);
    for (const Level& level : indexed_.model.levels) {
      for (const Topic& topic : level.topics) model.levels[1].topics.push_back({.name = topic.name});
    }
    TopicNamer(dictionary_).name_topics(model.levels[0]);
    name_by_documents(model.levels, {indexed_.corpus, indexed_.vocabulary, model, indexed_.analyzer.prose}, documents,
                      context_);
    for (std::size_t t = 0; t < unnamed.size(); ++t) unnamed[t]->name = model.levels[0].topics[t].name;
  }

  const IndexedCorpus& indexed_;
  const DistinctDocuments& documents_;
  const Dictionary& dictionary_;
  const Context& context_;
  Collection all_;
  std::vector<std::size_t> sampled_;  // the graph's recent documents, ascending
  std::vector<RecentGroup> groups_;
  std::vector<std::vector<float>> totals_;       // by group: the counts of its documents in the graph
  std::map<std::size_t, std::size_t> group_of_;  // by document
};

}  // namespace

std::vector<RecentGroup> find_recent_groups(const IndexedCorpus& indexed, const DistinctDocuments& documents,
                                            std::vector<std::vector<TokenId>> tokens, const Context& context) {
  std::vector<std::size_t> numbers;
  std::ranges::merge(some_of(documents.old, kOldInGraph), some_of(documents.recent, kRecentInGraph),
                     std::back_inserter(numbers));
  const Corpus corpus = indexed.corpus.subset(numbers);
  const auto dictionary = own_dictionary(indexed, corpus, std::move(tokens), documents.boilerplate, context);
  if (!dictionary) return {};
  return GroupFinder(indexed, documents, *dictionary, context).run(corpus, numbers);
}

}  // namespace topicsmith
