#include "topicsmith/search/assignment.h"

#include <algorithm>
#include <numeric>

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
  const std::span<const T> values = column.slice(0, column.size());
  return {values.begin(), values.end()};
}

template <class T>
void write_whole_column(const std::filesystem::path& path, const std::vector<T>& values) {
  ColumnWriter<T> file(path);
  file.append(values);
  file.finish();
}

}  // namespace

Assignment::Assignment(const ModelledCorpus& source, std::span<const TopicIndex> indexes, const Context& context)
    : tree_(source.model), lone_words_(find_lone_words(source)), main_(source.corpus.size()) {
  find_main_topics(source, indexes.back(), context);
  find_shares(source.model, indexes, context);
  for (std::size_t level = 0; level < indexes.size(); ++level) {
    const auto weight = [&](std::size_t document, std::size_t topic) {
      return tree_.weights(indexes.back().theta(document), level)[topic];
    };
    typical_.push_back(find_typical_documents(source, level, documents(level), weight, context));
  }
}

Assignment::Assignment(const std::filesystem::path& folder, const Model& model)
    : tree_(model),
      lone_words_(read_whole_column<TokenId>(folder / kLoneWordsFile)),
      main_(read_whole_column<MainTopic>(folder / kMainFile)),
      shares_(read_whole_column<double>(folder / kSharesFile)),
      backgrounds_(read_whole_column<double>(folder / kBackgroundsFile)),
      typical_(model.levels.size()) {
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    const ListColumn<std::uint64_t> lists(folder / level_file("typical", level));
    for (std::size_t t = 0; t < lists.size(); ++t) typical_[level].emplace_back(lists[t].begin(), lists[t].end());
  }
}

bool Assignment::is_in(const std::filesystem::path& folder) { return std::filesystem::exists(folder / kMainFile); }

void Assignment::save(const std::filesystem::path& folder) const {
  write_whole_column(folder / kLoneWordsFile, lone_words_);
  write_whole_column(folder / kMainFile, main_);
  write_whole_column(folder / kSharesFile, shares_);
  write_whole_column(folder / kBackgroundsFile, backgrounds_);
  for (std::size_t level = 0; level < typical_.size(); ++level) {
    ListColumnWriter<std::uint64_t> file(folder / level_file("typical", level));
    for (const auto& list : typical_[level]) file.add(std::vector<std::uint64_t>(list.begin(), list.end()));
    file.finish();
  }
}

std::optional<std::size_t> Assignment::main_topic(std::size_t document, std::size_t level) const {
  return tree_.above(main_[document], level);
}

TopicDocuments Assignment::documents(std::size_t level) const {
  TopicDocuments lists(tree_.subjects(level));
  for (std::size_t document = 0; document < main_.size(); ++document) {
    if (const auto topic = main_topic(document, level)) lists[*topic].push_back(document);
  }
  return lists;
}

void Assignment::find_main_topics(const ModelledCorpus& source, const TopicIndex& finest, const Context& context) {
  const MainTopicFinder finder(source.model, lone_words_);
  parallel_for(context, {0, main_.size()}, kAssignedAtOnce, [&](Range piece) {
    KnownText text;
    for (std::size_t document = piece.begin; document < piece.end; ++document) {
      source.read(document, text);
      main_[document] = finder.find(text, finest.theta(document));
    }
  });
}

void Assignment::find_shares(const Model& model, std::span<const TopicIndex> indexes, const Context& context) {
  const std::size_t grain = std::max(kAssignedAtOnce, main_.size() / 256);
  shares_ = parallel_sum(context, {0, main_.size()}, grain, tree_.leaves(), [&](Range piece, std::span<double> sums) {
    for (std::size_t document = piece.begin; document < piece.end; ++document) {
      if (!has_weights(document)) continue;
      const std::vector<double> weights = tree_.weights(indexes.back().theta(document), indexes.size() - 1);
      std::ranges::transform(sums, weights, sums.begin(), std::plus());
    }
  });
  // A model without documents still knows how large its topics were.
  if (std::ranges::none_of(main_, &MainTopic::has_weights)) {
    for (std::size_t leaf = 0; leaf < shares_.size(); ++leaf) shares_[leaf] = model.levels.back().topics[leaf].mass;
  }
  const double total = std::accumulate(shares_.begin(), shares_.end(), 0.0);
  for (double& share : shares_) share = ratio(share, total);

  for (const TopicIndex& index : indexes) {
    double sum = 0;
    std::size_t counted = 0;
    for (std::size_t document = 0; document < index.size(); ++document) {
      if (index.is_empty(document)) continue;
      for (const float part : index.theta(document).subspan(index.subjects())) sum += part;
      ++counted;
    }
    backgrounds_.push_back(ratio(sum, counted));
  }
}

}  // namespace topicsmith
