#include "printing.h"

#include <algorithm>
#include <cmath>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

void print_import(Console& console, const ImportReport& report) {
  if (report.read == 0) return;
  const std::string passages = report.added == report.read ? "" : " as " + count_of(report.added, "passage");
  console.line("Read {}{} ({}): {} empty, {} (kept), {} skipped", count_of(report.read, "document"), passages,
               join(report.formats), report.empty, count_of(report.duplicates, "duplicate"),
               count_of(report.skipped, "file"));
  std::vector<std::string> kinds;
  for (const auto& [kind, count] : report.skipped_kinds) kinds.push_back(fmt::format("{} {}", count, printable(kind)));
  if (!kinds.empty()) console.line("  skipped: {}", join(kinds));
  if (!report.languages.empty()) console.line("  language: {}", join(report.languages));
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

void print_workspace(Console& console, const WorkspaceInfo& info) {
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
  if (!info.model) {
    console.line("No model yet");
    return;
  }
  const ModelInfo& model = *info.model;
  console.line("Model {} ({})", model.version,
               model.source ? fmt::format("from {}, {}", printable(*model.source), count_of(model.terms, "term"))
                            : fmt::format("{}, seed {}", name_of(model.settings.model), model.settings.seed));
  for (const LevelInfo& level : info.model->levels) print_level(console, level);
}

/// "good", "bad by score", "good: the note"
std::string mark_text(const MarkSummary& mark) {
  std::vector<std::string> pieces;
  if (mark.verdict != Verdict::kNone)
    pieces.push_back(std::string(name_of(mark.verdict)) + (mark.by_person ? "" : " by score"));
  if (!mark.note.empty()) pieces.push_back(printable(mark.note));
  return join(pieces, ": ");
}

}  // namespace

void print_info(Console& console, const WorkspaceInfo& info) { print_report(console, info, print_workspace); }

std::string shares_text(std::span<const TopicShare> shares) {
  std::vector<std::string> pieces;
  for (const TopicShare& share : shares) {
    pieces.push_back(fmt::format("{} {} {:.0f}%", share.id, printable(share.name), share.weight * 100));
  }
  return join(pieces, " · ");
}

std::string number_text(std::optional<double> value) {
  if (!value) return "–";
  if (std::abs(*value) >= 100) return fmt::format("{:.0f}", *value);
  return std::abs(*value) < 0.01 && *value != 0 ? fmt::format("{:.2g}", *value) : fmt::format("{:.3f}", *value);
}

std::string words_text(std::span<const WeightedWord> words) {
  std::vector<std::string> pieces;
  for (const WeightedWord& word : words) pieces.push_back(word.word);
  return printable(join(pieces));
}

std::string percents_text(std::span<const WeightedWord> words) {
  std::vector<std::string> pieces;
  for (const WeightedWord& word : words) {
    if (word.weight >= 0.005 || pieces.empty())
      pieces.push_back(fmt::format("{} {:.0f}%", printable(word.word), word.weight * 100));
  }
  return join(pieces, " · ");
}

std::string support_text(const SeedSupport& support) {
  std::vector<std::string> pieces;
  for (const SeedWordSupport& word : support.words) {
    pieces.push_back(
        word.npmi ? fmt::format("{} ({}, NPMI {:.2f})", word.word, count_of(word.documents, "document"), *word.npmi)
                  : word.word + " (not in the model)");
  }
  return printable(fmt::format("{} support for {}", support.verdict == "none" ? "no" : support.verdict, join(pieces)));
}

std::string marks_text(const std::optional<MarkSummary>& mark, const std::optional<MarkSummary>& seen) {
  std::string text = mark && !mark_text(*mark).empty() ? "  [" + mark_text(*mark) + "]" : "";
  if (seen)
    text += "  [" +
            std::string(trim(fmt::format("already seen: {} {}{}", seen->id,
                                         seen->name.empty() ? "" : printable(seen->name) + ", ", mark_text(*seen)),
                             " ,")) +
            "]";
  return text;
}

}  // namespace topicsmith::cli
