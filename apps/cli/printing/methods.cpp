#include <fmt/format.h>

#include "printing.h"

namespace topicsmith::cli {
namespace {

void print_regularizers(Console& console, const ModelAsRun& model) {
  std::vector<std::string> texts;
  for (const std::vector<RegularizerSpec>* specs : {&model.settings.regularizers, &model.recipe}) {
    for (const RegularizerSpec& spec : *specs) {
      std::string text = spec.sparsity ? fmt::format("{:g}% {}", *spec.sparsity * 100,
                                                     spec.acts_on_phi() ? "SparsePhi" : "SparseTheta")
                                       : fmt::format("{:g} {}", spec.tau, spec.name());
      if (!spec.topics.empty()) text += " #" + printable(join(spec.topics, ","));
      if (spec.absolute) text += " absolute";
      if (std::ranges::count(texts, text) == 0) texts.push_back(text);
    }
  }
  console.line("  regularisers: {}", texts.empty() ? "none" : join(texts));
}

}  // namespace

// The texts of Methods are safe for a terminal as they are. The paragraph is one line, to be pasted.
void print_workspace(Console& console, const WorkspaceInfo& info) {
  if (!info.methods) {
    print_info(console, info);
    if (!info.model) return;
    if (const auto start = info.model->settings.start) console.line("  start: {}", name_of(*start));
    print_regularizers(console, *info.model);
    return;
  }
  const Methods& methods = *info.methods;
  if (console.has("--settings")) {
    console.write(methods.settings);
    return;
  }
  console.line("Methods\n\n{}", methods.text);
  if (!methods.references.empty()) console.line("\nReferences\n\n{}", join(methods.references, "\n"));
  console.line("\nSettings\n\n{}", methods.settings);
  console.line("To repeat the run, from the same folder and the same files (the first line saves the settings)\n\n{}",
               join(methods.commands, "\n"));
}

}  // namespace topicsmith::cli
