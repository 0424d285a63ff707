#include "topicsmith/search/topic_piece.h"

#include <deque>

#include "topicsmith/model/recipe.h"
#include "topicsmith/search/topic_index.h"

namespace topicsmith {
namespace {

/// The files of one level.
class LevelWriter {
 public:
  LevelWriter(std::filesystem::path folder, const Model& model, std::size_t level)
      : folder_(std::move(folder)),
        number_(level),
        level_(model.levels[level]),
        rules_(inference_rules(model, level_)),
        theta_(file("theta"), level_.topics.size()),
        lengths_(file("lengths")),
        norms_(file("norms")),
        posting_counts_(subject_count(level_.topics)) {}

  [[nodiscard]] SparseMixtures fit(const Block& block, const Context& context) const {
    SparseMixtures mixtures = fit_sparse_theta(block, level_.phi, rules_, context);
    mixtures.ratios = std::vector<float>();  // the largest part, and of no use here
    return mixtures;
  }

  void add(const SparseMixtures& mixtures) {
    theta_.add(mixtures.theta);
    const std::size_t subjects = posting_counts_.size();
    const float floor = TopicIndex::floor(subjects);
    ThetaEntries shares;
    for (std::size_t row = 0; row < mixtures.fits.size(); ++row) {
      lengths_.add(mixtures.fits[row].explained);
      if (mixtures.fits[row].explained == 0) ++empty_;
      list_entries(mixtures.theta, row, shares);
      keep_subject_shares(shares, subjects);
      entries_ += shares.size();
      for (const auto [topic, share] : shares) posting_counts_[topic] += share >= floor ? 1 : 0;
      norms_.add(static_cast<float>(norm_of(shares)));
    }
  }

  IndexSummary finish(const Context& context) {
    theta_.finish();
    lengths_.finish();
    norms_.finish();
    write_postings(context);
    const std::uint64_t cells = posting_counts_.size() * (lengths_.size() - empty_);
    return {empty_, ratio(cells - entries_, cells)};
  }

 private:
  [[nodiscard]] std::filesystem::path file(std::string_view name) const { return folder_ / level_file(name, number_); }

  // From the file, so that only one level's are held, and in just the room that they need.
  void write_postings(const Context& context) const {
    std::vector<std::vector<Posting>> postings(posting_counts_.size());
    for (std::size_t t = 0; t < postings.size(); ++t) postings[t].reserve(posting_counts_[t]);
    const float floor = TopicIndex::floor(postings.size());
    const ThetaFile theta(file("theta"), level_.topics.size());
    ThetaEntries shares;
    for (std::uint32_t row = 0; row < lengths_.size(); ++row) {
      if (row % kSweepDocuments == 0) context.check();
      theta.read(row, shares);
      keep_subject_shares(shares, postings.size());
      for (const auto [topic, share] : shares) {
        if (share >= floor) postings[topic].push_back({row, share});
      }
    }
    ListColumnWriter<Posting> lists(file("postings"));
    for (const std::vector<Posting>& list : postings) lists.add(list);
    lists.finish();
  }

  std::filesystem::path folder_;
  std::size_t number_;
  const Level& level_;
  ThetaRules rules_;
  ThetaFileWriter theta_;
  ColumnWriter<float> lengths_;
  ColumnWriter<float> norms_;
  std::vector<std::size_t> posting_counts_;  // by subject topic
  std::uint64_t empty_ = 0;
  std::uint64_t entries_ = 0;  // of the subject topics
};

struct FittedBlock {
  std::size_t number = 0;
  std::vector<SparseMixtures> levels;
};

}  // namespace

std::vector<IndexSummary> write_topic_piece(const std::filesystem::path& folder, const ModelledCorpus& source,
                                            const Collection& collection,
                                            FunctionRef<std::size_t(std::size_t)> number_of, Range levels,
                                            std::span<const TokenId> lone_words, const Context& context) {
  const Model& model = source.model;
  std::deque<LevelWriter> writers;
  for (std::size_t level = levels.begin; level < levels.end; ++level) writers.emplace_back(folder, model, level);
  std::optional<MainTopicFinder> finder;
  if (levels.end == model.levels.size()) finder.emplace(model, lone_words);
  std::vector<MainTopic> main(finder ? collection.size() : 0);

  const auto find_main_topics = [&](std::size_t first, const SparseMatrix& theta) {
    parallel_for(context, {0, theta.rows()}, 128, [&](Range rows) {
      KnownText text;
      ThetaEntries entries;
      for (std::size_t row = rows.begin; row < rows.end; ++row) {
        source.read(number_of(first + row), text);
        list_entries(theta, row, entries);
        main[first + row] = finder.value().find(text, entries);
      }
    });
    source.corpus.release_counts();
  };

  // Reading and writing a block are partly serial, so a large corpus has two under way.
  std::vector<FittedBlock> slots(is_large(source.corpus.size()) && thread_count() > 1 ? 2 : 1);
  std::size_t next = 0;
  ordered_pipeline(
      slots.size(),
      [&](std::size_t slot) {
        if (next == collection.block_count()) return false;
        context.report("Indexing", ratio(next, collection.block_count()));
        slots[slot] = {next++};
        return true;
      },
      [&](std::size_t slot) {
        collection.visit_block(slots[slot].number, context, [&](const Block& block) {
          for (const LevelWriter& writer : writers) slots[slot].levels.push_back(writer.fit(block, context));
          if (finder) find_main_topics(block.first_document, slots[slot].levels.back().theta);
        });
      },
      [&](std::size_t slot) {
        for (std::size_t i = 0; i < writers.size(); ++i) writers[i].add(slots[slot].levels[i]);
      });

  if (finder) write_column<MainTopic>(folder / kMainTopicsFile, main);
  std::vector<IndexSummary> summaries;
  for (LevelWriter& writer : writers) summaries.push_back(writer.finish(context));
  return summaries;
}

}  // namespace topicsmith
