#include <fmt/format.h>

#include "printing.h"

namespace topicsmith::cli {
namespace {

void print_import(Console& console, const ImportReport& report) {
  if (report.read == 0) return;
  const std::string passages = report.added == report.read ? "" : " as " + count_of(report.added, "passage");
  console.line("Read {}{} ({}): {} empty, {} (kept), {} skipped", count_of(report.read, "document"), passages,
               join(report.formats), report.empty, count_of(report.duplicates, "duplicate"),
               count_of(report.skipped, "file"));
  if (report.replaced + report.unchanged > 0)
    console.line("  {} replaced, {} there already and unchanged", report.replaced, report.unchanged);
  std::vector<std::string> kinds;
  for (const auto& [kind, count] : report.skipped_kinds) kinds.push_back(fmt::format("{} {}", count, printable(kind)));
  if (!kinds.empty()) console.line("  skipped: {}", join(kinds));
  if (!report.languages.empty()) console.line("  language: {}", join(report.languages));
}

void print_vectors(Console& console, const VectorsInfo& vectors) {
  const std::string passages =
      vectors.passages == vectors.documents ? "" : " in " + count_of(vectors.passages, "passage");
  console.line("Vectors: {} for {}{}", count_of(vectors.dimensions, "dimension"),
               count_of(vectors.documents, "document"), passages);
  if (!vectors.encoder) {
    console.line("  your own");
    return;
  }
  const std::string revision = vectors.revision ? " at " + vectors.revision->substr(0, 8) : "";
  console.line("  {}", printable(fmt::format("{}{}, checksum {}", *vectors.encoder, revision, vectors.checksum)));
}

void print_level(Console& console, const LevelInfo& level) {
  std::string text = count_of(level.topics, "topic");
  if (level.background > 0) text += fmt::format(" and {} background", level.background);
  if (level.dead > 0) text += fmt::format(", {} dead", level.dead);
  if (!level.perplexities.empty()) {
    text += fmt::format("; perplexity {:.0f} at pass {}", level.perplexities.back(), level.perplexities.size());
  }
  if (std::max(level.phi_sparsity, level.theta_sparsity) >= 0.3) {
    text += fmt::format("; zeros: {:.0f}% of Φ, {:.0f}% of Θ", level.phi_sparsity * 100, level.theta_sparsity * 100);
  }
  if (level.unexplained >= 0.005) {
    text += fmt::format("; {:.0f}% of the tokens are impossible", level.unexplained * 100);
  }
  if (level.empty_documents > 0) text += "; no known word in " + count_of(level.empty_documents, "document");
  console.line("  {}", text);
  for (const SeedSupport& support : level.seeds) console.line("    {}: {}", support.topic, support_text(support));
}

}  // namespace

void print_removal(Console& console, const RemovalReport& report) {
  console.line("{} {}, which leaves {}", report.erased ? "Erased" : "Removed",
               count_of(report.removed.size(), "document"), count_of(report.documents, "document"));
  if (!report.erased) return;
  console.line("This cannot be undone: no step, model or index holds them now.");
  const std::vector<std::int64_t>& steps = report.pruned_steps;
  if (steps.empty()) return;
  console.line("Pruned {} that had other documents: {}. The models stay.", count_of(steps.size(), "earlier step"),
               fmt::join(steps, ", "));
}

void print_info(Console& console, const WorkspaceInfo& info) {
  if (info.imported) print_import(console, *info.imported);
  console.line("{}{}", count_of(info.documents, info.profiles ? "profile" : "document"),
               info.empty > 0 ? fmt::format(", {} empty", info.empty) : "");
  for (const ModalityInfo& modality : info.modalities) {
    console.line("  {}: {}{} kept, {}", printable(modality.name),
                 modality.tokens > 0 ? count_of(modality.tokens, "token") + ", " : "",
                 count_of(modality.vocabulary, "term"), count_of(modality.dropped, "term") + " dropped");
  }
  if (info.dictionary) {
    console.line("Dictionary: {} from {}", count_of(info.dictionary->terms, "term"),
                 count_of(info.dictionary->documents, "document"));
  }
  if (info.cooccurrences) {
    console.line("Co-occurrences: {} of {}", count_of(info.cooccurrences->pairs, "pair"),
                 count_of(info.cooccurrences->terms, "term"));
  }
  if (info.vectors) print_vectors(console, *info.vectors);
  if (!info.model) {
    console.line("No model yet");
    return;
  }
  const ModelInfo& model = *info.model;
  const std::string_view basis = info.vectors && !model.uses_vectors ? ", by words alone" : "";
  console.line("Model {} ({}{})", model.version,
               model.source ? fmt::format("from {}, {}", printable(*model.source), count_of(model.terms, "term"))
                            : fmt::format("{}, seed {}", name_of(model.settings.model), model.settings.seed),
               basis);
  for (const LevelInfo& level : info.model->levels) print_level(console, level);
}

}  // namespace topicsmith::cli
