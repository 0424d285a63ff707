#include "topicsmith/workspace/methods/wording.h"

#include <fmt/core.h>

#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

std::string topics_in_words(const RegularizerSpec& spec) {
  const auto has = [&](std::string_view name) { return std::ranges::count(spec.topics, name) > 0; };
  if (has("all") || (has("subject") && has("background"))) return "all topics";
  if (spec.topics.empty() || has("subject")) return "the subject topics";
  return has("background") ? "the background" : count_of(spec.topics.size(), "chosen topic");
}

std::string action_in_words(const RegularizerSpec& spec) {
  const char* change = spec.tau < 0 ? "sparsing" : "smoothing";
  if (const auto* phi = std::get_if<SmoothPhi>(&spec.kind)) {
    return fmt::format("{} of term weights in {}{}", change, topics_in_words(spec),
                       phi->by_frequency ? " by corpus frequency" : "");
  }
  if (const auto* theta = std::get_if<SmoothTheta>(&spec.kind)) {
    return fmt::format("{} of the shares of {} in {}", change, topics_in_words(spec),
                       theta->documents.empty() ? "documents" : count_of(theta->documents.size(), "chosen document"));
  }
  if (const auto* background = std::get_if<BackgroundShare>(&spec.kind))
    return fmt::format("a pull of each document's background share towards {:g}", background->share);
  if (std::holds_alternative<OneTopic>(spec.kind)) return "a pull of each short document towards its one best topic";
  if (std::holds_alternative<Decorrelation>(spec.kind)) return "decorrelation of " + topics_in_words(spec);
  if (std::holds_alternative<HierarchySparsing>(spec.kind)) return "sparsing of the links between levels";
  return fmt::format("the regulariser {}", spec.name());
}

}  // namespace

std::string listed(std::span<const std::string> items) {
  if (items.size() < 2) return join(items);
  return join(items.first(items.size() - 1)) + " and " + items.back();
}

std::string capitalized(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

const char* was(std::uint64_t count) { return count == 1 ? "was" : "were"; }

std::string with_commas(std::uint64_t number) { return std::string(split(count_of(number, "")).front()); }

std::string documents_in_words(Amount amount) {
  return amount.is_share ? fmt::format("{:g}% of the documents", amount.value * 100)
                         : count_of(amount.value, "document");
}

std::string regularizer_in_words(const RegularizerSpec& spec) {
  std::string strength = spec.sparsity ? fmt::format("to {:g}% zeros", *spec.sparsity * 100)
                                       : fmt::format("{}τ = {:g}", spec.absolute ? "absolute " : "", spec.tau);
  if (spec.from > 1) strength += fmt::format(", from pass {}", spec.from);
  if (spec.until) strength += fmt::format(", until pass {}", *spec.until);
  if (spec.ramp || !spec.factors.empty()) strength += ", on a schedule";
  if (spec.level) strength += fmt::format(", at level {}", *spec.level);
  return fmt::format("{} ({})", action_in_words(spec), strength);
}

}  // namespace topicsmith
