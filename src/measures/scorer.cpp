#include "topicsmith/measures/scorer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "topicsmith/base/statistics.h"
#include "topicsmith/measures/clusters.h"
#include "topicsmith/measures/intratext.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/phi_zeros.h"
#include "topicsmith/model/sample.h"

namespace topicsmith {
namespace {

constexpr std::string_view kOneTopic = "there is only one topic";
constexpr std::string_view kOneCluster = "the documents do not fall into several groups";
constexpr std::string_view kNoLabels = "it needs documents with one label each, and two labels or more";

}  // namespace

Scorer::Scorer(Evidence evidence, const MeasureSettings& settings, const Context& context)
    : evidence_(std::move(evidence)),
      settings_(settings),
      context_(context),
      words_(evidence_.model.dictionary.rows(0).size()),
      subjects_(live_subject_places(evidence_.level)),
      top_(subject_words(evidence_.level, {0, words_}, settings.top_words)) {}

const Score& Scorer::operator[](std::string_view name) {
  const Measure& measure = find_measure(name);
  const std::size_t at = name.find('@');
  const std::string key(at == std::string_view::npos ? measure.name : name);
  if (scores_.contains(key)) return scores_.at(key);
  if (at != std::string_view::npos) {
    score_sparsity(key, evidence_.model.dictionary.tokens().require_modality(name.substr(at + 1)));
  } else if (needs_word_order(measure) && !coherence_texts().has_order()) {
    set(key, std::nullopt, "it needs the words in their order, and these documents are bags of words");
  } else {
    compute(measure.group);

    if (key == "silhouette") set(key, silhouette(sample_, sample_topics_, context_), kOneCluster);
  }
  return scores_.at(key);
}

void Scorer::compute(MeasureGroup group) {
  using enum MeasureGroup;
  if (group == kWindows || group == kDocuments) score_top_words(group);
  if (group >= kTopLen && group <= kPairs) score_runs(group);
  if (group == kSegments) score_segments();
  if ((group == kFit || group == kClusters || group == kLabels || group == kSpectrum) && sizes_.empty())
    score_documents();
  if (group == kSpectrum) set("d_spectral", spectral_divergence(subject_phi(), sizes_, context_));
  if (group == kShapes) score_shapes();
  if (group == kCells) score_cells();
  if (group >= kL2 && group <= kJensenShannon) score_distances(group);
  if (group == kStability) score_stability();
  if (group != kHeldOut) return;
  if (evidence_.held_out == nullptr) {
    set("holdout_perplexity", std::nullopt, "it needs documents that the model has not seen");
  } else {
    set("holdout_perplexity",
        held_out_perplexity(*evidence_.held_out, evidence_.model, evidence_.level, settings_.completion, context_),
        "the model knows no word of the held-out documents");
  }
}

void Scorer::set(const std::string& name, TopicValue value, std::string_view why) {
  if (value && !std::isfinite(*value)) value.reset();
  scores_[name] = {value, {}, value ? "" : std::string(why.empty() ? "there is too little to measure" : why)};
}

void Scorer::set_each(const std::string& name, FunctionRef<TopicValue(std::size_t)> value_of, std::string_view why) {
  std::vector<TopicValue> by_topic(evidence_.level.topics.size());
  std::vector<double> values;
  for (std::size_t i = 0; i < subjects_.size(); ++i) {
    const TopicValue value = by_topic[subjects_[i]] = value_of(i);
    if (value) values.push_back(*value);
  }
  set(name, values.empty() ? std::nullopt : TopicValue(mean_of(values)), why);
  scores_[name].by_topic = std::move(by_topic);
}

void Scorer::score_top_words(MeasureGroup group) {
  std::vector<std::vector<TokenId>> topics(top_.size());
  for (std::size_t i = 0; i < top_.size(); ++i) {
    for (const WeightedToken& word : top_[i]) topics[i].push_back(word.row);
  }
  const bool in_windows = group == MeasureGroup::kWindows;
  const auto widths = in_windows ? std::vector{settings_.window.value_or(10), settings_.window.value_or(110)}
                                 : std::vector{kWholeDocuments};
  const auto counts = count_word_pairs(coherence_texts(), topics, widths, settings_.counting, context_);
  for (std::size_t i = 0; i < topics.size(); ++i) {
    for (std::size_t rank = 0; rank < topics[i].size(); ++rank) {
      if (counts[0][i].together(rank, rank) == 0) unseen_.insert(topics[i][rank]);
    }
  }
  const auto add = [&](const char* name, TopicValue (*measure)(const PairCounts&), std::size_t width = 0) {
    set_each(
        name, [&](std::size_t i) { return measure(counts[width][i]); },
        "the documents have under two of any topic's top words");
  };
  add(in_windows ? "npmi" : "document_npmi", mean_npmi);
  if (in_windows) {
    add("newman", newman);
    add("c_v", c_v, 1);
  } else {
    add("ppmi", mean_ppmi);
    add("umass", umass);
    add("mimno", mimno);
  }
}

void Scorer::score_runs(MeasureGroup group) {
  std::vector<double> priors;
  for (const Topic& topic : settings_.topic_priors ? evidence_.level.topics : std::vector<Topic>())
    priors.push_back(topic.mass);
  const bool in_full = group != MeasureGroup::kTopLen;
  if (!word_topics_ || (in_full && word_topics_->vectors.rows() == 0))
    word_topics_.emplace(evidence_.level.phi, words_, true, priors, in_full);
  const Texts& texts = coherence_texts();
  const std::size_t width = settings_.window.value_or(10);
  const auto add = [&](const char* name, const std::vector<TopicValue>& values) {
    set_each(name, [&](std::size_t i) { return values[subjects_[i]]; });
  };
  if (group == MeasureGroup::kTopLen && evidence_.level.topics.size() < 2) {
    set("toplen", std::nullopt, kOneTopic);
  } else if (group == MeasureGroup::kTopLen) {
    add("toplen", toplen(texts, *word_topics_, context_));
  }
  if (group == MeasureGroup::kFoCon) set("focon", focon(texts, *word_topics_, context_));
  if (group == MeasureGroup::kVariance) add("semantic_var", semantic_variance(texts, *word_topics_, width, context_));
  if (group != MeasureGroup::kPairs) return;
  const PairLikeness likeness = semantic_pairs(texts, *word_topics_, width, context_);
  set("semantic_l2", likeness.l2);
  set("semantic_cos", likeness.cosine);
}

/// The model's value is the median, with 0 for a topic that never occurs, as in TopicNet.
void Scorer::score_segments() {
  const WordTopics words(evidence_.level.phi, words_, settings_.segments_by_topic);
  const TextSegmentScores found =
      segment_scores(coherence_texts(), words,
                     {settings_.segment_gap, settings_.window.value_or(10), settings_.specificity}, context_);
  for (const auto& entry : {std::pair("segment_length", &found.length),
                            {"segment_weight", &found.weight},
                            {"segment_window", &found.window}}) {
    std::vector<double> values;
    for (const std::size_t t : subjects_) values.push_back((*entry.second)[t].value_or(0));
    set_each(entry.first, [&](std::size_t i) { return (*entry.second)[subjects_[i]]; });
    if (Score& score = scores_[entry.first]; score.value) score.value = quantile(values, 0.5);
  }
}

void Scorer::score_documents() {
  constexpr std::size_t kSilhouetteDocuments = 2000;
  const std::vector<std::size_t> sampled = spread_sample(evidence_.collection.size(), kSilhouetteDocuments);
  const std::size_t topics = subjects_.size();
  ClusterSpread spread(topics, topics);
  LabelTable table(topics);
  double zeros = 0;
  double cells = 0;
  std::vector<float> shares(topics);
  const auto visit = [&](std::size_t document, std::span<const float> theta) {
    for (std::size_t i = 0; i < topics; ++i) shares[i] = theta[subjects_[i]];
    zeros += static_cast<double>(std::ranges::count(shares, 0.0F));
    cells += static_cast<double>(topics);
    if (normalize(shares) == 0) return;
    const auto largest = static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
    spread.add(largest, shares);
    if (const auto label = evidence_.label_of ? evidence_.label_of(document) : std::nullopt) table.add(largest, *label);
    if (!std::ranges::binary_search(sampled, document)) return;
    sample_.push_back(shares);
    sample_topics_.push_back(largest);
  };
  score_criteria(fit_documents(evidence_.collection, evidence_.model, evidence_.level, visit, context_));
  set("theta_sparsity", mean_if_any(zeros, cells));
  set("calinski_harabasz", spread.index(), kOneCluster);
  set("nmi", table.nmi(), kNoLabels);
  set_each(
      "label_purity",
      [&](std::size_t i) -> TopicValue {
        const auto best = table.commonest(i);
        if (!best) return std::nullopt;
        labels_[subjects_[i]] = best->first;
        return best->second;
      },
      kNoLabels);
  scores_["label_purity"].value = table.purity();
}

void Scorer::score_criteria(const Fit& fit) {
  const Level& level = evidence_.level;
  const auto if_read = [&](double value) { return fit.tokens > 0 ? TopicValue(value) : std::nullopt; };
  set("perplexity", if_read(std::exp(-ratio(fit.log_likelihood, fit.tokens))));
  const auto documents = static_cast<double>(evidence_.collection.size());
  const auto topics = static_cast<double>(level.topics.size());
  const std::vector<std::uint64_t> zeros = count_zeros(level.phi, {0, words_}, 1e-16F);
  const double entries = static_cast<double>(words_) * topics - std::accumulate(zeros.begin(), zeros.end(), 0.0);
  for (const auto& [suffix, free] :
       {std::pair(std::string(), static_cast<double>(words_ - 1) * topics), {"_sparse", entries}}) {
    const double parameters = free + static_cast<double>(evidence_.regularizers);
    set("aic" + suffix, if_read(2 * parameters - 2 * fit.log_likelihood));
    set("bic" + suffix, if_read(parameters * std::log(documents) - 2 * fit.log_likelihood));
    set("mdl" + suffix, if_read(parameters * std::log(topics * documents) / 2 - fit.log_likelihood));
  }
  for (const std::size_t t : subjects_) sizes_.push_back(fit.sizes[t]);
  const double total = std::accumulate(sizes_.begin(), sizes_.end(), 0.0);
  const auto subjects = subject_count(level.topics);
  double divergence = 0;
  for (const double size : sizes_)
    divergence += ratio(std::log(total / (static_cast<double>(subjects) * size)), subjects);
  set("uniform_divergence", subjects == sizes_.size() ? TopicValue(divergence) : std::nullopt, "a topic is dead");
}

void Scorer::score_sparsity(const std::string& name, ModalityId modality) {
  const Range rows = evidence_.model.dictionary.rows(modality);
  const std::vector<std::uint64_t> zeros = count_zeros(evidence_.level.phi, rows);
  set_each(name, [&](std::size_t i) { return ratio(zeros[subjects_[i]], rows.size()); });
}

const Matrix<float>& Scorer::subject_phi() {
  if (!subject_phi_) subject_phi_ = subjects_by_words(evidence_.level, words_);
  return *subject_phi_;
}

void Scorer::score_shapes() {
  score_sparsity("phi_sparsity", 0);
  std::map<TokenId, int> holders;
  for (const auto& words : top_) {
    for (const WeightedToken& word : words) ++holders[word.row];
  }
  set_each("diversity", [&](std::size_t i) {
    return ratio(std::ranges::count_if(top_[i], [&](const WeightedToken& word) { return holders[word.row] == 1; }),
                 top_[i].size());
  });
  const TopWordLists thirty = subject_words(evidence_.level, {0, words_}, 30);
  set_each("lift", [&](std::size_t i) {
    double sum = 0;
    for (const auto [word, weight] : thirty[i]) sum += std::log(weight / evidence_.model.dictionary.frequency(word));
    return ratio(sum, thirty[i].size());
  });
  const std::vector<Kernel> kernels = kernels_of(evidence_.level, words_, settings_.kernel_threshold);
  set_each("kernel_size", [&](std::size_t i) { return kernels[subjects_[i]].size; });
  set_each("kernel_purity", [&](std::size_t i) { return kernels[subjects_[i]].purity; });
  set_each("kernel_contrast", [&](std::size_t i) { return kernels[subjects_[i]].contrast; });
}

void Scorer::score_cells() {
  const std::vector<double> telling = blei_lafferty(subject_phi());
  set_each("blei_lafferty", [&](std::size_t i) { return telling[i]; });
  for (const auto& [name, factor] : {std::pair("renyi_0.5", 0.5), {"renyi_1", 1}, {"renyi_2", 2}})
    set(name, entropies(subject_phi(), factor).renyi, kOneTopic);
  set("shannon", entropies(subject_phi(), 1).shannon);
}

void Scorer::score_distances(MeasureGroup group) {
  constexpr std::array kSuffixes{"l2", "cos", "h", "js"};  // in the order of both enums
  const std::size_t kind = static_cast<std::size_t>(group) - static_cast<std::size_t>(MeasureGroup::kL2);
  const Matrix<double> distances =
      topic_distances(subject_phi(), subject_phi(), static_cast<TopicDistance>(kind), context_);
  const auto add = [&](const std::string& prefix, double (*summary)(std::span<const double>)) {
    set_each(
        prefix + kSuffixes.at(kind),
        [&](std::size_t i) {
          std::vector<double> others(distances[i].begin(), distances[i].end());
          others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
          return others.empty() ? std::nullopt : TopicValue(summary(others));
        },
        kOneTopic);
  };
  add("d_avg_", mean_of);
  add("d_cls_", [](std::span<const double> others) { return std::ranges::min(others); });
}

void Scorer::score_stability() {
  std::vector<double> kept(top_.size());
  for (const TopWordLists& run : evidence_.other_runs) {
    const Matrix<double> lost = unshared_words(top_, run);
    const auto matched = best_matching(lost);
    for (std::size_t i = 0; i < kept.size(); ++i)
      kept[i] += matched[i] ? ratio(1 - lost[i][*matched[i]], evidence_.other_runs.size()) : 0;
  }
  set_each(
      "stability", [&](std::size_t i) { return evidence_.other_runs.empty() ? std::nullopt : TopicValue(kept[i]); },
      "it needs resampled runs");
}

}  // namespace topicsmith
