// Prints the seconds of each PLSA pass (E-step and M-step) over a workspace's corpus: WORKSPACE TOPICS PASSES THREADS
#include <fmt/core.h>

#include <chrono>
#include <string>

#include "topicsmith/model/trainer.h"
#include "topicsmith/workspace/stored_corpus.h"

namespace topicsmith {
namespace {

void time_passes(const std::string& workspace, int topics, int passes) {
  const StoredCorpus corpus = StoredCorpus::load(Snapshot::read(workspace));
  const std::vector<ModalityChoice> modality{{corpus.vocabulary.modalities().front()}};
  const auto tokens = filter_tokens(corpus.vocabulary, corpus.documents.size(), false, {});
  const Dictionary dictionary = Dictionary::select(corpus.vocabulary, tokens, modality);
  const Collection collection(corpus.documents, corpus.vocabulary, dictionary, {});

  // The trainer reports once at the start of each block, so the gaps between whole passes time the real loop.
  std::vector<std::chrono::steady_clock::time_point> starts;
  const Context context{[&](const Progress& progress) {
    if (progress.fraction.value_or(-1) * (passes + 1) >= static_cast<double>(starts.size()) - 1e-9) {
      starts.push_back(std::chrono::steady_clock::now());
    }
  }};
  Trainer(collection, {}, {}, context).train({.topics = {topics}, .model = ModelKind::kPlsa, .passes = passes + 1});
  for (int pass = 0; pass < passes; ++pass) {
    fmt::print("{}\n", std::chrono::duration<double>(starts.at(pass + 1) - starts.at(pass)).count());
  }
}

}  // namespace
}  // namespace topicsmith

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc != 5) return 2;
  topicsmith::with_threads(std::stoi(argv[4]),
                           [&] { topicsmith::time_passes(argv[1], std::stoi(argv[2]), std::stoi(argv[3])); });
}
