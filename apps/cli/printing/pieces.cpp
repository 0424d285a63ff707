#include "printing.h"

namespace topicsmith::cli {
namespace {

/// "good", "bad by score", "good: the note"
std::string mark_text(const MarkSummary& mark) {
  std::vector<std::string> pieces;
  if (mark.verdict != Verdict::kNone)
    pieces.push_back(std::string(name_of(mark.verdict)) + (mark.by_person ? "" : " by score"));
  if (!mark.note.empty()) pieces.push_back(printable(mark.note));
  return join(pieces, ": ");
}

}  // namespace

std::string without_controls(std::string_view text) {
  std::string shown;
  for_each_character(text, [&](std::string_view bytes, std::int32_t character) {
    const bool is_harmless = character == '\n' || character == '\t' || (character >= 0 && !is_control(character));
    shown += is_harmless ? bytes : "\uFFFD";
  });
  return shown;
}

std::string shares_text(std::span<const TopicShare> shares) {
  std::vector<std::string> pieces;
  for (const TopicShare& share : shares) {
    pieces.push_back(fmt::format("{} {} {:.0f}%", share.id, printable(share.name), share.weight * 100));
  }
  return join(pieces, " · ");
}

std::string workspace_word(const Console& console) {
  return shell_word((console.workspace.starts_with('-') ? "./" : "") + console.workspace);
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
