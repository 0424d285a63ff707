#include "topicsmith/search/assignment.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "topicsmith/search/lone_words.h"
#include "topicsmith/search/typical_documents.h"

namespace topicsmith {
namespace {

constexpr std::string_view kMainFile = "main";
constexpr std::string_view kLoneWordsFile = "lone-words";
constexpr std::string_view kSharesFile = "shares";
constexpr std::string_view kBackgroundsFile = "backgrounds";
constexpr std::size_t kAssignedAtOnce = 512;

template <class T>
std::vector<T> read_whole_column(const std::filesystem::path& path) {
  const Column<T> column(path);
  const std::span<const T> values = column.all();
  return {values.begin(), values.end()};
}

std::vector<std::size_t> numbers_in(Range range) {
  std::vector<std::size_t> numbers(range.size());
  std::iota(numbers.begin(), numbers.end(), range.begin);
  return numbers;
}

}  // namespace

Assignment::Assignment(const ModelledCorpus& source, std::span<const TopicIndex> indexes, const Context& context)
    : tree_(source.model), lone_words_(find_lone_words(source)) {
  add_documents(source, indexes, totals(indexes, {}, context), context);
  for (std::size_t level = 0; level < indexes.size(); ++level) {
    typical_.emplace_back(source.model.levels[level].topics.size());
    find_typical(source, indexes.back(), level, numbers_in({0, tree_.subjects(level)}), context);
  }
}

Assignment::Assignment(const std::filesystem::path& folder, const IndexPieces& pieces, const Model& model)
    : tree_(model),
      lone_words_(read_whole_column<TokenId>(folder / kLoneWordsFile)),
      shares_(read_whole_column<double>(folder / kSharesFile)),
      backgrounds_(read_whole_column<double>(folder / kBackgroundsFile)),
      typical_(model.levels.size()) {
  main_.reserve(pieces.rows.size());
  for (std::size_t piece = 0; piece < pieces.folders.size(); ++piece)
    pieces.rows.append_values(piece, Column<MainTopic>(pieces.folders[piece] / kMainFile).all(), main_);
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    const ListColumn<std::uint64_t> lists(folder / level_file("typical", level));
    for (std::size_t t = 0; t < lists.size(); ++t) typical_[level].emplace_back(lists[t].begin(), lists[t].end());
  }
}

bool Assignment::is_in(const std::filesystem::path& folder) { return std::filesystem::exists(folder / kMainFile); }

void Assignment::save(const std::filesystem::path& folder, std::size_t first) const {
  write_column<TokenId>(folder / kLoneWordsFile, lone_words_);
  write_column(folder / kMainFile, std::span(main_).subspan(first));
  write_column<double>(folder / kSharesFile, shares_);
  write_column<double>(folder / kBackgroundsFile, backgrounds_);
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    ListColumnWriter<std::uint64_t> file(folder / level_file("typical", level));
    for (const auto& list : typical_[level]) file.add(std::vector<std::uint64_t>(list.begin(), list.end()));
    file.finish();
  }
}

std::optional<std::size_t> Assignment::main_topic(std::size_t document, std::size_t level) const {
  return tree_.above(main_[document], level);
}

std::vector<double> Assignment::weights(std::size_t document, const TopicIndex& finest, std::size_t level) const {
  if (has_weights(document) && !is_corrected(document)) return tree_.weights(finest.theta(document), level);
  std::vector<double> whole(tree_.subjects(level));
  if (const auto topic = main_topic(document, level)) whole[*topic] = 1;
  return whole;
}

TopicDocuments Assignment::documents(std::size_t level) const {
  TopicDocuments lists(tree_.subjects(level));
  for (std::size_t document = 0; document < main_.size(); ++document) {
    if (const auto topic = main_topic(document, level)) lists[*topic].push_back(document);
  }
  return lists;
}

void Assignment::update(std::span<const std::size_t> removed, std::span<const TopicIndex> before,
                        const ModelledCorpus& source, std::span<const TopicIndex> indexes, const Context& context) {
  removed = {removed.begin(), std::ranges::lower_bound(removed, main_.size())};
  // The stored means, times what they were taken over, less the removed documents' part.
  std::vector<double> sums = totals(before, removed, context);
  const auto weighed = static_cast<double>(std::ranges::count_if(main_, &MainTopic::has_weights));
  const std::size_t leaves = tree_.leaves();
  for (std::size_t leaf = 0; leaf < leaves; ++leaf) sums[leaf] = std::max(0.0, shares_[leaf] * weighed - sums[leaf]);
  for (std::size_t level = 0; level < before.size(); ++level) {
    double counted = 0;
    for (std::size_t document = 0; document < main_.size(); ++document)
      counted += before[level].is_empty(document) ? 0 : 1;
    sums[leaves + level] = std::max(0.0, backgrounds_[level] * counted - sums[leaves + level]);
    sums[leaves + before.size() + level] = counted - sums[leaves + before.size() + level];
  }

  RowMap left(main_.size());
  left.remove(removed);
  left.append_values<MainTopic>(0, std::exchange(main_, {}), main_);
  add_documents(source, indexes, std::move(sums), context);

  // A topic's typical documents are found again if it loses one, or has too few and gains a document.
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    std::set<std::size_t> touched;
    for (std::size_t topic = 0; topic < typical_[level].size(); ++topic) {
      for (std::size_t& document : typical_[level][topic]) {
        if (!left.document_at({0, document})) touched.insert(topic);
        document = left.document_at({0, document}).value_or(0);
      }
    }
    for (std::size_t document = left.size(); document < main_.size(); ++document) {
      const std::optional<std::size_t> topic = main_topic(document, level);
      if (topic && typical_[level][*topic].size() < kTypicalDocuments) touched.insert(*topic);
    }
    if (!touched.empty())
      find_typical(source, indexes.back(), level, std::vector(touched.begin(), touched.end()), context);
  }
}

void Assignment::correct(std::span<const CorrectedTopic> corrections, const TopicIndex& finest) {
  if (corrections.empty()) return;
  const auto weighed = static_cast<double>(std::ranges::count_if(main_, &MainTopic::has_weights));
  for (double& share : shares_) share *= weighed;
  for (const auto& [document, leaf] : corrections) {
    const std::vector<double> own = weights(document, finest, typical_.size() - 1);
    std::ranges::transform(shares_, own, shares_.begin(),
                           [](double sum, double part) { return std::max(0.0, sum - part); });
    if (leaf) ++shares_[*leaf];
    overruled_[document] =
        std::exchange(main_[document], leaf ? MainTopic{static_cast<std::int32_t>(*leaf)} : MainTopic());
  }
  const double total = std::accumulate(shares_.begin(), shares_.end(), 0.0);
  for (double& share : shares_) share = ratio(share, total);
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
  for (std::size_t document = 0; document < main_.size(); ++document) {
    const std::optional<std::size_t> topic = main_topic(document, level);
    if (!topic || lists[*topic].size() >= kTypicalDocuments) continue;
    if (is_emptied[*topic] || tree_.above(by_model(document), level) != topic) lists[*topic].push_back(document);
  }
}

std::vector<double> Assignment::totals(std::span<const TopicIndex> indexes, std::span<const std::size_t> documents,
                                       const Context& context) const {
  const std::size_t leaves = tree_.leaves();
  const std::size_t grain = std::max(kAssignedAtOnce, documents.size() / 256);
  const auto add = [&](Range piece, std::span<double> sums) {
    for (const std::size_t document : documents.subspan(piece.begin, piece.size())) {
      if (has_weights(document)) {
        const std::vector<double> weights = tree_.weights(indexes.back().theta(document), indexes.size() - 1);
        std::ranges::transform(sums, weights, sums.begin(), std::plus());
      }
      for (std::size_t level = 0; level < indexes.size(); ++level) {
        const TopicIndex& index = indexes[level];
        if (index.is_empty(document)) continue;
        for (const float part : index.theta(document).subspan(index.subjects())) sums[leaves + level] += part;
        ++sums[leaves + indexes.size() + level];
      }
    }
  };
  return parallel_sum(context, {0, documents.size()}, grain, leaves + 2 * indexes.size(), add);
}

void Assignment::add_documents(const ModelledCorpus& source, std::span<const TopicIndex> indexes,
                               std::vector<double> sums, const Context& context) {
  const Range added{main_.size(), source.corpus.size()};
  main_.resize(added.end);
  const MainTopicFinder finder(source.model, lone_words_);
  parallel_for(context, added, kAssignedAtOnce, [&](Range piece) {
    KnownText text;
    for (std::size_t document = piece.begin; document < piece.end; ++document) {
      source.read(document, text);
      main_[document] = finder.find(text, indexes.back().theta(document));
    }
  });
  std::ranges::transform(sums, totals(indexes, numbers_in(added), context), sums.begin(), std::plus());

  const std::size_t leaves = tree_.leaves();
  shares_.assign(sums.begin(), sums.begin() + static_cast<std::ptrdiff_t>(leaves));
  // A model without documents still knows how large its topics were.
  if (std::ranges::none_of(main_, &MainTopic::has_weights)) {
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) shares_[leaf] = source.model.levels.back().topics[leaf].mass;
  }
  const double total = std::accumulate(shares_.begin(), shares_.end(), 0.0);
  for (double& share : shares_) share = ratio(share, total);
  backgrounds_.resize(indexes.size());
  for (std::size_t level = 0; level < indexes.size(); ++level)
    backgrounds_[level] = ratio(sums[leaves + level], sums[leaves + indexes.size() + level]);
}

void Assignment::find_typical(const ModelledCorpus& source, const TopicIndex& finest, std::size_t level,
                              std::span<const std::size_t> topics, const Context& context) {
  TopicDocuments all = documents(level);
  TopicDocuments own(all.size());
  for (const std::size_t topic : topics) own[topic] = std::move(all[topic]);
  const auto weight = [&](std::size_t document, std::size_t topic) {
    return tree_.weights(finest.theta(document), level)[topic];
  };
  TopicDocuments found = find_typical_documents(source, level, own, weight, context);
  for (const std::size_t topic : topics) typical_[level][topic] = std::move(found[topic]);
}

}  // namespace topicsmith
