#pragma once

#include <fmt/core.h>

#include "support/files.h"
#include "topicsmith/base/hash.h"
#include "topicsmith/workspace/build.h"
#include "topicsmith/workspace/config.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith::test {

/// Vowpal Wabbit text in which document d mostly uses the twenty words of subject d % subjects, named s0w0, s0w1, …
inline std::string planted_corpus(int documents, int subjects, int length = 30) {
  Random random(7);
  std::string text;
  for (int d = 0; d < documents; ++d) {
    text += fmt::format("d{}", d);
    for (int i = 0; i < length; ++i) {
      const auto subject = random.below(10) == 0 ? random.below(subjects) : d % subjects;
      text += fmt::format(" s{}w{}", subject, std::min(random.below(20), random.below(20)));
    }
    text += '\n';
  }
  return text;
}

/// A test with a folder for one workspace.
class WorkspaceTest : public testing::Test {
 protected:
  ImportSettings input(const std::string& name, const std::string& bytes) const {  // NOLINT(modernize-use-nodiscard)
    return {.input = {.paths = {folder_.write(name, bytes)}}, .replace = true};
  }

  StoredCorpus imported(const ImportSettings& settings) {
    import_documents(root_, settings);
    return StoredCorpus::load(Snapshot::read(root_));
  }

  Workspace built(const ImportSettings& settings, const TrainSettings& training) {
    build(root_, settings, training);
    return Workspace(root_);
  }

  TemporaryFolder folder_;
  std::filesystem::path root_ = folder_ / "workspace";
};

}  // namespace topicsmith::test
