#include "topicsmith/curation/teaching.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/curation/edits.h"
#include "topicsmith/curation/followers.h"
#include "topicsmith/model/algebra.h"
#include "topicsmith/model/count_walks.h"

namespace topicsmith {
namespace {

constexpr int kTeachingSteps = 12;
constexpr float kCorrectedWeight = 5;
constexpr double kDoubt = 4;                // counts on both sides of the ratio, so that a rare word moves little
constexpr double kLeastGap = 0.5;           // in counts; a smaller one is noise, and would fill a sparse Φ
constexpr double kFrequencyPart = 3.0 / 7;  // as in OneTopic
constexpr double kLeastLeft = 0.25;         // of a word after a step, so that none becomes impossible
constexpr float kLeastWeight = 0.02F;       // of a topic in a document, for it to count there

/// What a level makes of some documents.
struct Placing {
  Placing(const Block& block, const Model& model, const Level& level, const Context& context)
      : weights(block.size(), subject_count(level.topics)) {
    const Mixtures mixtures = fit_theta(block, level.phi, inference_rules(model, level), context);
    for (std::size_t d = 0; d < block.size(); ++d) {
      topics.push_back(largest_subject(mixtures.theta[d], level.topics));
      std::ranges::copy(mixtures.theta[d].first(weights.columns()), weights[d].begin());
      normalize(weights[d]);
    }
  }

  Matrix<float> weights;            // of the subject topics
  std::vector<std::size_t> topics;  // the largest of each
};

/// The steps of the header's equation, on a block of documents.
class Teacher {
 public:
  Teacher(const Block& block, const LevelTrainer& level_trainer, MatrixView<const float> weights,
          std::span<const Placement> corrected, std::span<const Placement> followers)
      : counts_(block.counts),
        dictionary_(level_trainer.dictionary()),
        sunk_(sunk_rows(level_trainer.sunk(), dictionary_)),
        factors_(block.size(), 1) {
    Matrix<float> wanted(weights);
    for (const auto& placements : {corrected, followers}) {
      for (const auto [document, topic] : placements) {
        std::ranges::fill(wanted[document], 0.0F);
        wanted[document][topic] = 1;
      }
    }
    for (const Placement& one : corrected) factors_[one.document] = kCorrectedWeight;
    wanted_ = by_topic(wanted);
  }

  void step(bool is_first, MatrixView<const float> weights, std::span<const std::size_t> open, Drafts& topics,
            const Context& context) const {
    const SparseMatrix present = by_topic(weights);
    parallel_for(context, {0, open.size()}, 1, [&](Range piece) {
      const std::size_t t = open[piece.begin];
      topics[t].phi = moved(is_first, topics[t].phi, count_tokens(wanted_, t), count_tokens(present, t));
      apply_bans(topics[t], dictionary_);
    });
  }

 private:
  static SparseMatrix by_topic(MatrixView<const float> weights) {
    return transposed(large_shares(weights, kLeastWeight), weights.columns);
  }

  [[nodiscard]] std::vector<double> count_tokens(const SparseMatrix& members, std::size_t topic) const {
    std::vector<double> sums(dictionary_.size());
    for (std::size_t i = members.offsets[topic]; i < members.offsets[topic + 1]; ++i) {
      const std::size_t d = members.columns[i];
      const double weight = factors_[d] * members.values[i];
      for_each_count(counts_, d, [&](TokenId row, float count) { sums[row] += weight * count; });
    }
    return sums;
  }

  [[nodiscard]] PhiColumn moved(bool is_first, const PhiColumn& column, std::span<const double> wanted,
                                std::span<const double> present) const {
    const std::vector<float> phi = column.values(dictionary_);
    std::vector<float> excess(phi.size());
    for (const auto [row, weight] : column.excess()) excess[row] = weight;
    std::vector<double> lengths(dictionary_.modality_count(), 1);
    for (std::size_t w = 0; w < phi.size(); ++w) lengths[dictionary_.tokens()[w].modality] += present[w];
    for (std::size_t w = 0; w < phi.size(); ++w) {
      if (sunk_[w] || std::abs(wanted[w] - present[w]) < kLeastGap) continue;
      const double factor = std::sqrt((wanted[w] + kDoubt) / (present[w] + kDoubt));
      const double gain = is_first ? (wanted[w] - present[w]) / lengths[dictionary_.tokens()[w].modality]
                                   : (factor - 1) * (phi[w] + kFrequencyPart * dictionary_.frequency(w));
      excess[w] = static_cast<float>(std::max(excess[w] + gain, kLeastLeft * excess[w]));
    }
    return PhiColumn(excess, column.floors()).normalized(dictionary_);
  }

  const Counts& counts_;
  const Dictionary& dictionary_;
  std::vector<bool> sunk_;
  std::vector<float> factors_;  // v_d
  SparseMatrix wanted_;         // topics × documents
};

/// The lessons by the sample's rows and the topics' places, less those whose topic is gone or whose words are unknown.
std::vector<Placement> place_lessons(const Editor& editor, const Sample& sample) {
  std::vector<Placement> placements;
  for (const Lesson& lesson : editor.lessons) {
    const auto row = static_cast<std::size_t>(std::ranges::lower_bound(sample.documents, lesson.document) -
                                              sample.documents.begin());
    auto t =
        static_cast<std::size_t>(std::ranges::find(editor.topics, lesson.topic, &Topic::id) - editor.topics.begin());
    if (const auto heir = editor.heirs.find(lesson.topic); heir != editor.heirs.end()) t = heir->second;
    const bool is_readable =
        sample.counts.cells(row).size() > 0 || (sample.landmarks.rows() > 0 && sample.landmarks.cells(row).size() > 0);
    if (t < editor.topics.size() && editor.topics[t].is_live_subject() && is_readable) placements.push_back({row, t});
  }
  return placements;
}

/// The topics that the mistakes are from and to. One that is only named or seeded may learn.
std::vector<std::size_t> topics_to_teach(Editor& editor, std::span<const Placement> corrected, const Placing& now,
                                         std::vector<std::string>& notes) {
  std::set<std::size_t> concerned;
  for (const auto [document, topic] : corrected) {
    if (now.topics[document] != topic) concerned.insert({now.topics[document], topic});
  }
  std::vector<std::size_t> open;
  std::vector<std::string> good;
  for (const std::size_t t : concerned) {
    const Draft& topic = editor.topics[t];
    const Mark* mark = editor.ledger.on(editor.part(), topic.id);
    const bool is_restored = topic.id.empty() && topic.by_person && topic.verdict == Verdict::kGood;
    if (mark != nullptr && mark->by_person && mark->verdict == Verdict::kGood) {
      good.push_back(topic.id);
    } else if (topic.is_live_subject() && !is_restored) {
      open.push_back(t);
    }
  }
  if (!good.empty()) {
    notes.push_back(
        fmt::format("good topics stay exactly as they are, so corrections cannot change {}. Mark a topic "
                    "neutral to let it learn",
                    join(good)));
  }
  return open;
}

}  // namespace

void teach(Editor& editor, std::unique_ptr<Regrouper>& regrouper, std::vector<std::string>& notes) {
  const LevelTrainer level_trainer = editor.level_trainer();
  const Context& context = level_trainer.context();
  const Context quiet = context.silent();
  if (!regrouper) regrouper = std::make_unique<Regrouper>(level_trainer, subject_count(editor.level().topics));
  const Sample& sample = regrouper->sample();
  const std::vector<Placement> corrected = place_lessons(editor, sample);
  if (corrected.empty() || regrouper->neighbours().rows() == 0) {
    notes.emplace_back("the corrections have nothing to teach, as the model lacks their words or their topics");
    return;
  }
  const Collection& collection = level_trainer.scoring_trainer().collection();
  const Block block(0, collection.read(sample.documents, quiet));
  const auto place = [&] {
    const Level& like = editor.trained ? editor.trained->level : editor.level();
    return Placing(block, editor.model(), level_of(editor.topics, editor.dictionary(), like), quiet);
  };
  Placing now = place();
  const std::vector<std::size_t> first_topics = now.topics;
  const std::vector<std::size_t> open = topics_to_teach(editor, corrected, now, notes);
  if (!open.empty()) {
    const Teacher teacher(block, level_trainer, now.weights, corrected,
                          find_followers(regrouper->neighbours(), now.weights, now.topics, corrected, quiet));
    for (int step = 0; step < kTeachingSteps; ++step) {
      context.report("Learning from corrections", ratio(step, kTeachingSteps));
      teacher.step(step == 0, now.weights, open, editor.topics, quiet);
      now = place();
    }
    for (const std::size_t t : open) {
      Draft& topic = editor.topics[t];
      if (!topic.by_person || topic.verdict != Verdict::kGood) topic.name.clear();  // a seeded topic keeps its own
    }
    editor.taught = true;
    editor.marks_only = false;
  }

  const auto learned =
      std::ranges::count_if(corrected, [&](Placement one) { return now.topics[one.document] == one.topic; });
  for (const Placement& one : corrected) now.topics[one.document] = first_topics[one.document];
  const auto others = std::inner_product(first_topics.begin(), first_topics.end(), now.topics.begin(), 0.0, std::plus(),
                                         std::not_equal_to());
  notes.push_back(fmt::format("the model now agrees with {} of {}, and learning them moved about {}", learned,
                              count_of(editor.lessons.size(), "correction"),
                              count_of(std::round(others * ratio(collection.size(), block.size())), "other document")));
}

const Draft* heir_of(const Editor& editor, const std::string& topic, std::optional<std::size_t> document) {
  const auto [first, end] = editor.heirs.equal_range(topic);
  if (first == end) return nullptr;
  if (!document || std::next(first) == end) return &editor.topics[first->second];
  const Block block(0, editor.level_trainer().scoring_trainer().collection().read({&*document, 1}, {}));
  const Placing placing(block, editor.model(), editor.level(), {});
  const auto weight = [&](const auto& heir) { return placing.weights[0][heir.second]; };
  return &editor.topics[std::ranges::max_element(first, end, {}, weight)->second];
}

}  // namespace topicsmith
