#include "topicsmith/search/assignment.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "topicsmith/search/lone_words.h"
#include "topicsmith/search/typical_documents.h"

namespace topicsmith {
namespace {

constexpr std::string_view kLoneWordsFile = "lone-words";
constexpr std::string_view kLeafTotalsFile = "leaf-totals";
constexpr std::string_view kLevelTotalsFile = "level-totals";
constexpr std::size_t kAssignedAtOnce = 512;

void scale_to_one(std::span<double> shares) {
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share = ratio(share, total);
}

/// By the topics' places after an edit. A new topic's is empty.
template <class T>
std::vector<T> moved_to(const TopicPlaces& places, std::vector<T> before, std::size_t topics) {
  std::vector<T> after(topics);
  for (std::size_t t = 0; t < before.size(); ++t) {
    if (places[t] >= 0) after[static_cast<std::size_t>(places[t])] = std::move(before[t]);
  }
  return after;
}

std::vector<MainTopic> find_main_topics(const ModelledCorpus& source, const TopicIndex& finest,
                                        std::span<const TokenId> lone_words, const Context& context) {
  std::vector<MainTopic> main(finest.size());
  const MainTopicFinder finder(source.model, lone_words);
  parallel_for(context, {0, main.size()}, kAssignedAtOnce, [&](Range piece) {
    KnownText text;
    ThetaEntries theta;
    for (std::size_t document = piece.begin; document < piece.end; ++document) {
      source.read(document, text);
      finest.read(document, theta);
      main[document] = finder.find(text, theta);
    }
  });
  return main;
}

}  // namespace

Assignment::Assignment(const ModelledCorpus& source, std::span<const TopicIndex> indexes, const Context& context,
                       std::span<const TokenId> lone_words)
    : tree_(source.model),
      finest_(indexes.back()),
      lone_words_(lone_words.begin(), lone_words.end()),
      by_leaf_(tree_.leaves()),
      by_level_(indexes.size()) {
  if (!finest_.has_main_topics()) {
    lone_words_ = find_lone_words(source, context);
    unstored_ = find_main_topics(source, finest_, lone_words_, context);
  }
  tally(indexes, finest_.size(), [](std::size_t document) { return document; }, 1, context);
  find_shares(source.model);
  for (std::size_t level = 0; level < indexes.size(); ++level) {
    typical_.emplace_back(source.model.levels[level].topics.size());
    std::vector<std::size_t> all(tree_.subjects(level));
    std::iota(all.begin(), all.end(), 0);
    find_typical(source, level, all, context);
  }
}

Assignment::Assignment(const std::filesystem::path& folder, std::span<const TopicIndex> indexes, const Model& model)
    : tree_(model),
      finest_(indexes.back()),
      lone_words_(read_column<TokenId>(folder / kLoneWordsFile)),
      typical_(model.levels.size()) {
  if (std::filesystem::exists(folder / "shares")) {
    totals_from_means(folder, indexes);
  } else {
    by_leaf_ = read_column<Total>(folder / kLeafTotalsFile);
    by_level_ = read_column<Total>(folder / kLevelTotalsFile);
  }
  find_shares(model);
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    const ListColumn<std::uint64_t> lists(folder / level_file("typical", level));
    for (std::size_t t = 0; t < lists.size(); ++t) typical_[level].emplace_back(lists[t].begin(), lists[t].end());
  }
}

// Up to format 2, an index has the means but not what they were taken over.
void Assignment::totals_from_means(const std::filesystem::path& folder, std::span<const TopicIndex> indexes) {
  by_leaf_.resize(tree_.leaves());
  by_level_.resize(indexes.size());
  double weighed = 0;
  for (std::size_t document = 0; document < finest_.size(); ++document) {
    const MainTopic main = by_model(document);
    if (main.has_weights()) ++weighed;
    if (main.exists()) ++by_leaf_[static_cast<std::size_t>(main.leaf)].documents;
    for (std::size_t level = 0; level < indexes.size(); ++level)
      by_level_[level].documents += indexes[level].is_empty(document) ? 0 : 1;
  }
  const Column<double> shares(folder / "shares");
  for (std::size_t leaf = 0; leaf < by_leaf_.size(); ++leaf) by_leaf_[leaf].weight = shares[leaf] * weighed;
  const Column<double> backgrounds(folder / "backgrounds");
  for (std::size_t level = 0; level < indexes.size(); ++level)
    by_level_[level].weight = backgrounds[level] * by_level_[level].documents;
}

bool Assignment::is_in(const std::filesystem::path& folder) { return std::filesystem::exists(folder / kLoneWordsFile); }

void Assignment::save(const std::filesystem::path& folder) const {
  write_column<TokenId>(folder / kLoneWordsFile, lone_words_);
  write_column<Total>(folder / kLeafTotalsFile, by_leaf_);
  write_column<Total>(folder / kLevelTotalsFile, by_level_);
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    ListColumnWriter<std::uint64_t> file(folder / level_file("typical", level));
    for (const auto& list : typical_[level]) file.add(std::vector<std::uint64_t>(list.begin(), list.end()));
    file.finish();
  }
}

ThetaEntries Assignment::leaves_of(std::size_t document) const {
  const MainTopic main = main_of(document);
  ThetaEntries theta;
  if (is_corrected(document) && main.exists()) {
    theta.push_back({static_cast<std::uint32_t>(main.leaf), 1});
  } else if (main.has_weights()) {
    finest_.read(document, theta);
  }
  return theta;
}

std::vector<double> Assignment::weights(std::size_t document, std::size_t level) const {
  return tree_.weights(leaves_of(document), level);
}

double Assignment::weight(std::size_t document, std::size_t level, std::size_t topic) const {
  double sum = 0;
  tree_.for_each_weight(leaves_of(document), level, [&](std::size_t t, double part) { sum += t == topic ? part : 0; });
  return sum;
}

std::vector<std::size_t> Assignment::sizes(std::size_t level) const {
  std::vector<std::size_t> counts(tree_.subjects(level));
  for (std::size_t leaf = 0; leaf < by_leaf_.size(); ++leaf) {
    if (const auto topic = tree_.above(leaf, level))
      counts[*topic] += static_cast<std::size_t>(by_leaf_[leaf].documents);
  }
  return counts;
}

TopicDocuments Assignment::documents(std::size_t level) const {
  TopicDocuments lists;
  for (const std::size_t size : sizes(level)) lists.emplace_back().reserve(size);
  for (std::size_t document = 0; document < finest_.size(); ++document) {
    if (const auto topic = main_topic(document, level)) lists[*topic].push_back(document);
  }
  return lists;
}

void Assignment::update(std::span<const std::size_t> removed, std::size_t first, std::span<const TopicIndex> before,
                        const ModelledCorpus& source, std::span<const TopicIndex> indexes, const Context& context) {
  RowMap left(finest_.size());
  left.remove(removed);
  // Among the numbers before: those from here on are removed or fitted again.
  const std::size_t end = first < left.size() ? left.place_of(first).row : finest_.size();
  removed = {removed.begin(), std::ranges::lower_bound(removed, end)};
  const auto taken_out = [&](std::size_t i) { return i < removed.size() ? removed[i] : end + i - removed.size(); };
  tally(before, removed.size() + finest_.size() - end, taken_out, -1, context);
  finest_ = indexes.back();
  const auto put_in = [&](std::size_t i) { return first + i; };
  tally(indexes, finest_.size() - first, put_in, 1, context);
  find_shares(source.model);

  // A topic's typical documents are found again if it loses one, or has too few and gains a document.
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    std::set<std::size_t> touched;
    for (std::size_t topic = 0; topic < typical_[level].size(); ++topic) {
      for (std::size_t& document : typical_[level][topic]) {
        const std::optional<std::size_t> now = left.document_at({0, document});
        if (!now || main_topic(*now, level) != topic) touched.insert(topic);
        document = now.value_or(0);
      }
    }
    for (std::size_t document = left.size(); document < finest_.size(); ++document) {
      const std::optional<std::size_t> topic = main_topic(document, level);
      if (topic && typical_[level][*topic].size() < kTypicalDocuments) touched.insert(*topic);
    }
    find_typical(source, level, std::vector(touched.begin(), touched.end()), context);
  }
}

void Assignment::update(const LevelEdit& edit, std::span<const TopicIndex> before, const ModelledCorpus& source,
                        std::span<const TopicIndex> indexes, const Context& context) {
  const auto refitted = [&](std::size_t i) { return edit.documents[i]; };
  tally(before, edit.documents.size(), refitted, -1, context);
  tree_ = TopicTree(source.model);
  finest_ = indexes.back();
  if (edit.level + 1 == indexes.size()) by_leaf_ = moved_to(edit.places, std::move(by_leaf_), tree_.leaves());
  tally(indexes, edit.documents.size(), refitted, 1, context);
  find_shares(source.model);

  typical_[edit.level] =
      moved_to(edit.places, std::move(typical_[edit.level]), source.model.levels[edit.level].topics.size());
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    const std::vector<std::size_t> counts = sizes(level);
    std::vector<std::size_t> touched;
    for (std::size_t t = 0; t < counts.size(); ++t) {
      const std::vector<std::size_t>& own = typical_[level][t];
      const auto has_left = [&](std::size_t document) { return main_topic(document, level) != t; };
      if ((level == edit.level && std::ranges::count(edit.changed, t) > 0) || (own.empty() && counts[t] > 0) ||
          std::ranges::any_of(own, has_left))
        touched.push_back(t);
    }
    find_typical(source, level, touched, context);
  }
}

void Assignment::correct(std::span<const CorrectedTopic> corrections) {
  if (corrections.empty()) return;
  const std::size_t finest = typical_.size() - 1;
  const auto count = [&](std::size_t document, double sign) {
    tree_.for_each_weight(leaves_of(document), finest, [&](std::size_t leaf, double part) {
      by_leaf_[leaf].weight = std::max(0.0, by_leaf_[leaf].weight + sign * part);
    });
    if (const auto leaf = main_topic(document, finest)) by_leaf_[*leaf].documents += sign;
  };
  for (const auto& [document, leaf] : corrections) {
    count(document, -1);
    corrected_[document] = leaf ? MainTopic{static_cast<std::int32_t>(*leaf)} : MainTopic();
    count(document, 1);
  }
  std::ranges::transform(by_leaf_, shares_.begin(), &Total::weight);
  scale_to_one(shares_);
  for (std::size_t level = 0; level < typical_.size(); ++level) correct_typical(level);
}

// Ranking again would read thousands of documents at every opening. One that the model misplaced is the least typical.
void Assignment::correct_typical(std::size_t level) {
  TopicDocuments& lists = typical_[level];
  std::vector<bool> is_emptied;
  for (std::size_t t = 0; t < lists.size(); ++t) {
    const auto has_left = [&](std::size_t document) { return main_topic(document, level) != t; };
    is_emptied.push_back(std::erase_if(lists[t], has_left) > 0 && lists[t].empty());
  }
  const auto offer = [&](std::size_t document) {
    const std::optional<std::size_t> topic = main_topic(document, level);
    if (!topic || lists[*topic].size() >= kTypicalDocuments) return;
    if (is_emptied[*topic] || tree_.above(by_model(document), level) != topic) lists[*topic].push_back(document);
  };
  if (std::ranges::count(is_emptied, true) > 0) {
    for (std::size_t document = 0; document < finest_.size(); ++document) offer(document);
  } else {
    for (const auto& [document, main] : corrected_) offer(document);
  }
}

void Assignment::tally(std::span<const TopicIndex> indexes, std::size_t count,
                       FunctionRef<std::size_t(std::size_t)> document_at, double sign, const Context& context) {
  // Two sums for each leaf, and then for each level.
  const std::size_t leaves = tree_.leaves();
  const auto add = [&](Range piece, std::span<double> sums) {
    ThetaEntries theta;
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      const std::size_t document = document_at(i);
      for (std::size_t level = 0; level < indexes.size(); ++level) {
        const TopicIndex& index = indexes[level];
        index.read(document, theta);
        if (index.is_empty(document)) continue;
        for (const auto [topic, part] : theta) sums[2 * (leaves + level)] += topic < index.subjects() ? 0 : part;
        ++sums[2 * (leaves + level) + 1];
      }
      const MainTopic main = by_model(document);
      if (main.exists()) ++sums[2 * static_cast<std::size_t>(main.leaf) + 1];
      if (main.has_weights())
        tree_.for_each_weight(theta, indexes.size() - 1,
                              [&](std::size_t leaf, double part) { sums[2 * leaf] += part; });
    }
  };
  const std::vector<double> sums =
      parallel_sum(context, {0, count}, std::max(kAssignedAtOnce, count / 256), 2 * (leaves + indexes.size()), add);
  constexpr double kResidue = 1e-9;  // that rounding leaves of a sum whose terms are all taken out
  for (std::size_t i = 0; 2 * i < sums.size(); ++i) {
    Total& total = i < leaves ? by_leaf_[i] : by_level_[i - leaves];
    total.weight += sign * sums[2 * i];
    if (sign < 0 && total.weight < kResidue * sums[2 * i]) total.weight = 0;
    total.documents += sign * sums[2 * i + 1];
  }
}

void Assignment::find_shares(const Model& model) {
  shares_.resize(by_leaf_.size());
  std::ranges::transform(by_leaf_, shares_.begin(), &Total::weight);
  // A model without documents still knows how large its topics were.
  if (std::accumulate(shares_.begin(), shares_.end(), 0.0) < 0.5)
    std::ranges::transform(std::span(model.levels.back().topics).first(shares_.size()), shares_.begin(), &Topic::mass);
  scale_to_one(shares_);
}

void Assignment::find_typical(const ModelledCorpus& source, std::size_t level, std::span<const std::size_t> topics,
                              const Context& context) {
  if (topics.empty()) return;
  TopicDocuments all = documents(level);
  TopicDocuments own(all.size());
  for (const std::size_t topic : topics) own[topic] = std::move(all[topic]);
  TopicDocuments found = find_typical_documents(
      source, level, own, [&](std::size_t document, std::size_t topic) { return weight(document, level, topic); },
      context);
  for (const std::size_t topic : topics) typical_[level][topic] = std::move(found[topic]);
}

}  // namespace topicsmith
