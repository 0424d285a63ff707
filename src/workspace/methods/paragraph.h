#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "topicsmith/workspace/methods/lineage.h"
#include "topicsmith/workspace/methods/works.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

/// The paragraph of methods while it is written, and the facts that its sentences draw on.
struct Paragraph {
  const Workspace& workspace;
  const Lineage& lineage;
  const CorpusDescription& about = workspace.corpus().description;
  const Dictionary& dictionary = workspace.model().dictionary;
  ModelAsRun run = model_as_run(workspace.model_info(), workspace.model());
  ModelDescription trained = lineage.model(lineage.training);         // before any edit
  std::uint64_t distinct = run.distinct.value_or(trained.documents);  // all of them, where that was not kept

  std::string text;
  std::vector<std::string> references;

  template <class... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    text += (text.empty() ? "" : " ") + fmt::format(format, std::forward<Args>(args)...);
  }

  /// Adds it to the references, and returns its authors and year.
  std::string cite(const Work& work) {
    references.push_back(
        fmt::format("{} ({}).{}", work.authors, work.year, work.title.empty() ? "" : fmt::format(" {}.", work.title)));
    return fmt::format("{}, {}", work.authors, work.year);
  }
};

/// The documents, and how they became terms.
void tell_corpus(Paragraph& p);
/// The model as it was run.
void tell_training(Paragraph& p);
/// The documents that came or went since, and the edits that stand.
void tell_changes(Paragraph& p);

}  // namespace topicsmith
