#include "printing.h"

#include <algorithm>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/workspace/json.h"

namespace topicsmith::cli {
namespace {

std::string counted(auto number, std::string_view noun) { return count_of(static_cast<double>(number), noun); }

void print_level(Console& console, const LevelInfo& level) {
  std::string text = counted(level.topics, "topic");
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
  if (level.empty_documents > 0) text += "; no known word in " + counted(level.empty_documents, "document");
  console.line("  {}", text);
  for (const SeedSupport& support : level.seeds) console.line("    {}: {}", support.topic, support_text(support));
}

}  // namespace

void print_info(Console& console, const WorkspaceInfo& info) {
  for (const std::string& note : info.notes) console.note("Note: " + note);
  if (console.json) {
    console.line("{}", display_json(info));
    return;
  }
  console.line("{}{}", counted(info.documents, "document"),
               info.empty > 0 ? fmt::format(", {} empty", info.empty) : "");
  for (const ModalityInfo& modality : info.modalities) {
    console.line("  {}: {}, {}{}", printable(modality.name), counted(modality.tokens, "token"),
                 counted(modality.vocabulary, "term"),
                 modality.dropped > 0 ? "; " + counted(modality.dropped, "term") + " too rare or too common" : "");
  }
  if (!info.model) {
    console.line("No model yet");
    return;
  }
  console.line("Model {} ({}, seed {})", info.model->version, name_of(info.model->settings.model),
               info.model->settings.seed);
  for (const LevelInfo& level : info.model->levels) print_level(console, level);
}

std::string shares_text(std::span<const TopicShare> shares) {
  std::vector<std::string> pieces;
  for (const TopicShare& share : shares) {
    pieces.push_back(fmt::format("{} {} {:.0f}%", share.id, printable(share.name), share.weight * 100));
  }
  return join(pieces, " · ");
}

std::string words_text(std::span<const WeightedWord> words) {
  std::vector<std::string> pieces;
  for (const WeightedWord& word : words) pieces.push_back(word.word);
  return printable(join(pieces));
}

std::string support_text(const SeedSupport& support) {
  std::vector<std::string> pieces;
  for (const SeedWordSupport& word : support.words) {
    pieces.push_back(
        word.npmi ? fmt::format("{} ({}, NPMI {:.2f})", word.word, counted(word.documents, "document"), *word.npmi)
                  : word.word + " (not in the model)");
  }
  return printable(fmt::format("{} support for {}", support.verdict == "none" ? "no" : support.verdict, join(pieces)));
}

}  // namespace topicsmith::cli
