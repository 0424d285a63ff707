#include "topicsmith/workspace/results/rare_words.h"

#include <ranges>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/workspace/results/topic_sheet.h"

namespace topicsmith {
namespace {

constexpr std::size_t kFewestToShow = 3;

class RareWords {
 public:
  RareWords(const Workspace& workspace, const Context& context)
      : workspace_(workspace), context_(context), clusters_(workspace.population({}, context).clusters.get(context)) {}

  /// Those of the forms that a rare token of the model has.
  [[nodiscard]] std::set<std::string> among(const std::set<std::string, std::less<>>& forms) const {
    const Dictionary& dictionary = workspace_.model().dictionary;
    const Vocabulary& vocabulary = workspace_.corpus().vocabulary;
    std::set<std::string> rare;
    for (std::size_t row = 0; row < dictionary.terms(); ++row) {
      const Token term = dictionary.tokens()[row];
      if (!forms.contains(term.form)) continue;
      const auto modality = vocabulary.find_modality(dictionary.tokens().modalities()[term.modality]);
      const auto token = modality ? vocabulary.find(*modality, term.key) : std::nullopt;
      if (token ? is_rare(*token) : !is_outside_model()) rare.emplace(term.form);
    }
    return rare;
  }

  /// A name spells its words as the topic's documents do, so it is read as a text.
  [[nodiscard]] bool has_rare_word(std::string_view prose) const {
    SearchRequest request;
    request.set_text(prose, /*plain=*/true);
    const Query query = workspace_.readers().with_reader(
        workspace_.indexed(), [&](QueryReader& reader) { return reader.read(request, context_).query; });
    return (query.known < 1 && !is_outside_model()) ||
           std::ranges::any_of(query.sequence, [&](TokenId token) { return is_rare(token); });
  }

 private:
  /// Its words that the documents lack are none of theirs. Otherwise they are those of removed documents.
  [[nodiscard]] bool is_outside_model() const { return workspace_.model_info().source.has_value(); }

  [[nodiscard]] bool is_rare(TokenId token) const {
    std::set<std::size_t> sources;
    TokenPostings postings = workspace_.indexed().words.postings(token);
    for (auto block = postings.next(); !block.empty(); block = postings.next()) {
      for (const Posting& posting : block) {
        sources.insert(clusters_[posting.document]);
        if (sources.size() == kFewestToShow) return false;
      }
    }
    return true;
  }

  const Workspace& workspace_;
  const Context& context_;
  const Clusters& clusters_;  // the workspace's own
};

void for_each_word_list(TopicList& list, FunctionRef<void(std::vector<WeightedWord>&)> visit) {
  for (TopicSummary& topic : list.topics) {
    visit(topic.words);
    visit(topic.spending);
    for (auto& [modality, words] : topic.modalities) visit(words);
  }
}

std::vector<std::string> terms_of_name(std::string_view name) {
  std::vector<std::string> terms;
  for (const std::string_view term : split(name, ",")) terms.emplace_back(trim(term));
  return terms;
}

}  // namespace

void hide_rare_words(TopicList& list, const Workspace& workspace, const Context& context) {
  const RareWords rare_words(workspace, context);
  std::set<std::string, std::less<>> forms;
  for_each_word_list(list, [&](const std::vector<WeightedWord>& words) {
    for (const WeightedWord& each : words) forms.insert(each.word);
  });
  for (const TopicSummary& topic : list.topics) {
    for (const std::string& term : terms_of_name(topic.name)) forms.insert(term);
  }
  const std::set<std::string> rare = rare_words.among(forms);
  for_each_word_list(list, [&](std::vector<WeightedWord>& words) {
    std::erase_if(words, [&](const WeightedWord& each) { return rare.contains(each.word); });
  });

  const CorpusDescription& corpus = workspace.corpus().description;
  const bool is_prose = corpus.analyzer.prose && !corpus.info.own_tokenizer;
  for (TopicSummary& topic : list.topics) {
    if (topic.mark && !topic.mark->name.empty()) continue;
    std::vector<std::string> terms = terms_of_name(topic.name);
    const auto is_hidden = [&](const std::string& term) {
      if (term == topic.id) return false;
      if (is_prose) return rare.contains(term) || rare_words.has_rare_word(term);
      // A given token may hold a comma.
      return std::ranges::any_of(rare,
                                 [&](const auto& form) { return std::ranges::count(terms_of_name(form), term) > 0; });
    };
    if (std::erase_if(terms, is_hidden) == 0) continue;
    if (terms.empty()) {
      for (const WeightedWord& each : shown_words(topic) | std::views::take(3)) terms.push_back(each.word);
    }
    topic.name = terms.empty() ? topic.id : join(terms);
  }
}

}  // namespace topicsmith
