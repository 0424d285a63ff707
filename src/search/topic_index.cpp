#include "topicsmith/search/topic_index.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "topicsmith/model/algebra.h"

namespace topicsmith {
namespace {

class InvertedTopics {
 public:
  InvertedTopics(const std::filesystem::path& folder, std::size_t level, std::size_t subjects)
      : norms_(folder / level_file("norms", level)),
        file_(folder / level_file("postings", level)),
        postings_(subjects) {}

  void add(std::span<const float> theta, bool is_empty) {
    subject_shares(theta, is_empty ? 0 : postings_.size(), shares_);
    const float floor = TopicIndex::floor(postings_.size());
    for (std::size_t t = 0; t < shares_.size(); ++t) {
      if (shares_[t] >= floor) postings_[t].push_back({static_cast<std::uint32_t>(norms_.size()), shares_[t]});
    }
    norms_.add(static_cast<float>(std::sqrt(dot(shares_, shares_))));
  }

  void finish() {
    for (const std::vector<Posting>& postings : postings_) file_.add(postings);
    file_.finish();
    norms_.finish();
  }

 private:
  ColumnWriter<float> norms_;
  ListColumnWriter<Posting> file_;
  std::vector<std::vector<Posting>> postings_;
  std::vector<float> shares_;
};

}  // namespace

std::string level_file(std::string_view name, std::size_t level) {
  return std::string(name) + "-" + std::to_string(level + 1);
}

TopicIndex::TopicIndex(const IndexPieces& stored, std::size_t level, std::span<const Topic> topics)
    : topics_(topics.size()), subjects_(subject_count(topics)), rows_(stored.rows) {
  for (const std::filesystem::path& folder : stored.folders) {
    const auto file = [&](std::string_view name) { return folder / level_file(name, level); };
    pieces_.push_back({Column<float>(file("theta")), Column<float>(file("lengths")), Column<float>(file("norms")),
                       ListColumn<Posting>(file("postings"))});
  }
}

std::span<const float> TopicIndex::norms() const {
  if (rows_.is_whole()) return pieces_.front().norms.all();
  const std::scoped_lock lock(joined_->mutex);
  if (joined_->norms.empty()) {
    std::vector<float> all;
    for (std::size_t i = 0; i < pieces_.size(); ++i) rows_.append_values(i, pieces_[i].norms.all(), all);
    joined_->norms = std::move(all);
  }
  return joined_->norms;
}

std::span<const Posting> TopicIndex::postings(std::size_t topic) const {
  if (rows_.is_whole()) return pieces_.front().postings[topic];
  const std::scoped_lock lock(joined_->mutex);
  if (!joined_->postings.contains(topic)) {
    std::vector<Posting> all;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const std::size_t first = all.size();
      std::ranges::copy(pieces_[i].postings[topic], std::back_inserter(all));
      all.resize(first + rows_.renumber(i, std::span(all).subspan(first)).size());
    }
    joined_->postings[topic] = std::move(all);
  }
  return joined_->postings[topic];
}

void subject_shares(std::span<const float> theta, std::size_t subjects, std::vector<float>& shares) {
  shares.assign(theta.begin(), theta.begin() + static_cast<std::ptrdiff_t>(subjects));
  normalize(shares);
}

void TopicIndex::subject_shares(std::size_t document, std::vector<float>& shares) const {
  topicsmith::subject_shares(theta(document), subjects_, shares);
  if (is_empty(document)) std::ranges::fill(shares, 0.0F);
}

IndexSummary TopicIndex::write(const std::filesystem::path& folder, const Model& model, std::size_t level,
                               const Collection& collection, const Context& context) {
  ColumnWriter<float> theta(folder / level_file("theta", level));
  ColumnWriter<float> lengths(folder / level_file("lengths", level));
  const ThetaRules rules = inference_rules(model, model.levels[level]);
  const std::vector<Topic>& topics = model.levels[level].topics;
  const auto subjects = subject_count(topics);
  InvertedTopics inverted(folder, level, subjects);
  IndexSummary summary;
  std::uint64_t zeros = 0;
  collection.for_each_block(context, [&](const Block& block) {
    context.report("Indexing", ratio(block.first_document, collection.size()));
    const Mixtures mixtures = fit_theta(block, model.levels[level].phi, rules, context);
    for (std::size_t row = 0; row < block.size(); ++row) {
      theta.append(mixtures.theta[row]);
      lengths.add(mixtures.fits[row].explained);
      inverted.add(mixtures.theta[row], mixtures.fits[row].explained == 0);
      if (mixtures.fits[row].explained == 0) {
        ++summary.empty;
        continue;
      }
      zeros += static_cast<std::uint64_t>(std::ranges::count(mixtures.theta[row].first(subjects), 0.0F));
    }
  });
  theta.finish();
  lengths.finish();
  inverted.finish();
  summary.theta_sparsity = ratio(zeros, subjects * (collection.size() - summary.empty));
  return summary;
}

}  // namespace topicsmith
