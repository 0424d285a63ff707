// Prints the seconds of each pass (E-step and M-step) over a workspace's corpus.
// Arguments: WORKSPACE plsa|auto|dense TOPICS PASSES THREADS [INSTRUCTION_SET]
#include <fmt/core.h>

#include <chrono>
#include <string>

#include "topicsmith/kernels/simd.h"
#include "topicsmith/model/trainer.h"
#include "topicsmith/store/training_corpus.h"

namespace topicsmith {
namespace {

void time_passes(const std::string& workspace, const std::string& model, int topics, int passes) {
  const TrainSettings settings{.topics = {topics},
                               .model = model == "plsa" ? ModelKind::kPlsa : ModelKind::kAuto,
                               .passes = passes + 1,
                               .dense = model == "dense"};
  const StoredCorpus corpus = StoredCorpus::load(Snapshot::read(workspace));
  const Dictionary dictionary = WeighedCorpus::choose(corpus, settings, {}).dictionary;
  const Collection collection(corpus.documents, corpus.vocabulary, dictionary, {});

  // The trainer reports once at the start of each block, so the gaps between whole passes time the real loop.
  std::vector<std::chrono::steady_clock::time_point> starts;
  const Context context{[&](const Progress& progress) {
    if (progress.stage == "Training" &&
        progress.fraction.value_or(-1) * (passes + 1) >= static_cast<double>(starts.size()) - 1e-9) {
      starts.push_back(std::chrono::steady_clock::now());
    }
  }};
  Trainer(collection, {}, {}, context).train(settings);
  for (int pass = 0; pass < passes; ++pass) {
    fmt::print("{}\n", std::chrono::duration<double>(starts.at(pass + 1) - starts.at(pass)).count());
  }
}

}  // namespace
}  // namespace topicsmith

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc < 6) return 2;
  if (argc > 6) topicsmith::kernels::use_simd_target(argv[6]);
  topicsmith::with_threads(std::stoi(argv[5]),
                           [&] { topicsmith::time_passes(argv[1], argv[2], std::stoi(argv[3]), std::stoi(argv[4])); });
}
