#include "topicsmith/model/document_naming.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "topicsmith/base/strings.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/model/term_usage.h"

namespace topicsmith {
namespace {

constexpr std::size_t kFewestToNameBy = 3;  // documents
constexpr std::size_t kMostToNameBy = 500;
constexpr std::size_t kUsesRead = 60;
constexpr std::size_t kTermsRead = 20;
constexpr double kTrueCoverage = 0.25;
constexpr double kPhraseWorth = 2;   // a phrase is rarer than its words, and says more
constexpr double kVerbCost = 0.7;    // of the score of a term that is always a verb
constexpr double kLeastScore = 0.2;  // of the best term's, for a term to add anything

struct NameTerm {
  TokenId token = 0;                   // of the corpus
  std::vector<std::size_t> documents;  // those of the sample that have it
  double coverage = 0;                 // their share
  double score = 0;
  TermUsage usage;
};

/// The candidates that are in the topic's documents, each with coverage · √(the topic's part of all that have it).
std::vector<NameTerm> count_terms(const ModelledCorpus& source, std::span<const TokenId> rows,
                                  std::span<const std::size_t> documents) {
  const Vocabulary& tokens = source.model.dictionary.tokens();
  std::vector<NameTerm> terms;
  std::vector<std::uint8_t> places(tokens.size());  // by row, from 1
  for (const TokenId row : rows) {
    const auto modality = source.vocabulary.find_modality(tokens.modalities()[tokens[row].modality]);
    const auto token = modality ? source.vocabulary.find(*modality, tokens[row].key) : std::nullopt;
    if (!token) continue;
    terms.push_back({*token});
    places[row] = static_cast<std::uint8_t>(terms.size());
  }
  const std::vector<std::size_t> sample = spread_sample(documents.size(), kMostToNameBy);
  KnownText text;
  for (const std::size_t i : sample) {
    source.read(documents[i], text);
    for (const TokenCount& cell : text.cells) {
      if (places[cell.token] > 0 && cell.count > 0.5F) terms[places[cell.token] - 1U].documents.push_back(documents[i]);
    }
  }
  std::erase_if(terms, [](const NameTerm& term) { return term.documents.empty(); });
  for (NameTerm& term : terms) {
    term.coverage = ratio(term.documents.size(), sample.size());
    const double part = term.coverage * ratio(documents.size(), source.vocabulary[term.token].df);
    term.score = term.coverage * std::sqrt(std::min(part, 1.0));
  }
  return terms;
}

/// A term's words as the corpus's sequences have them; none for a token that is not from prose.
std::vector<TokenId> words_in_prose(const ModelledCorpus& source, const Token& term) {
  const auto text = source.vocabulary.find_modality(kTextModality);
  if (!source.is_prose || !text || !comes_from_prose(source.vocabulary.modalities()[term.modality])) return {};
  std::vector<TokenId> words;
  for (const std::string_view key : split(term.key)) {
    const auto word = source.vocabulary.find(*text, key);
    if (!word) return {};
    words.push_back(*word);
  }
  return words;
}

/// The best first.
std::vector<NameTerm> rank_name_terms(const ModelledCorpus& source, std::span<const TokenId> rows,
                                      std::span<const std::size_t> documents) {
  std::vector<NameTerm> terms = count_terms(source, rows, documents);
  for (NameTerm& term : terms) {
    const Token& token = source.vocabulary[term.token];
    if (source.vocabulary.modalities()[token.modality] == kPhraseModality) term.score *= kPhraseWorth;
  }
  std::ranges::stable_sort(terms, std::greater(), &NameTerm::score);
  terms.resize(std::min(terms.size(), kTermsRead));
  for (NameTerm& term : terms) {
    std::vector<std::size_t> read;
    for (const std::size_t i : spread_sample(term.documents.size(), kUsesRead)) read.push_back(term.documents[i]);
    term.usage = read_usage(words_in_prose(source, source.vocabulary[term.token]), source.corpus, read);
    if (term.usage.form.empty()) term.usage.form = source.vocabulary[term.token].form;
    term.score *= 1 - kVerbCost * term.usage.as_verb;
  }
  std::ranges::stable_sort(terms, std::greater(), &NameTerm::score);
  return terms;
}

/// Gives out names, each set of terms once.
class NameChooser {
 public:
  explicit NameChooser(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  /// False if it is taken.
  bool claim(std::string_view name) {
    std::set<std::string> forms;
    for (const std::string_view form : split(name, ",")) forms.emplace(trim(form));
    return taken_.insert(std::move(forms)).second;
  }

  std::string choose(std::span<const NameTerm> ranked, const Topic& topic) {
    std::vector<const NameTerm*> chosen;
    const auto is_worth = [&](const NameTerm& term) { return term.score >= kLeastScore * ranked.front().score; };
    fill(chosen, ranked, [&](const NameTerm& term) { return term.coverage >= kTrueCoverage && is_worth(term); });
    if (chosen.empty()) fill(chosen, ranked, is_worth);
    if (claim(name_of(chosen))) return name_of(chosen);
    // Another has it, so the next best term tells them apart, and a true one if there is one.
    std::vector<const NameTerm*> others;
    for (const NameTerm& term : ranked) {
      if (is_new(chosen, term)) others.push_back(&term);
    }
    std::ranges::stable_partition(others, [](const NameTerm* term) { return term->coverage >= kTrueCoverage; });
    if (!has_room_for_term(forms_of(chosen))) chosen.pop_back();
    for (const NameTerm* term : others) {
      chosen.push_back(term);
      if (claim(name_of(chosen))) return name_of(chosen);
      chosen.pop_back();
    }
    return name_of(chosen) + ", " + topic.id;
  }

 private:
  [[nodiscard]] bool is_new(std::span<const NameTerm* const> chosen, const NameTerm& term) const {
    return std::ranges::none_of(chosen, [&](const NameTerm* other) {
      return share_a_word(vocabulary_[other->token].key, vocabulary_[term.token].key);
    });
  }

  void fill(std::vector<const NameTerm*>& chosen, std::span<const NameTerm> ranked,
            FunctionRef<bool(const NameTerm&)> is_fit) const {
    for (const NameTerm& term : ranked) {
      if (is_fit(term) && is_new(chosen, term) && has_room_for_term(forms_of(chosen))) chosen.push_back(&term);
    }
  }

  static std::vector<std::string> forms_of(std::span<const NameTerm* const> terms) {
    std::vector<std::string> forms;
    for (const NameTerm* term : terms) forms.push_back(term->usage.form);
    return forms;
  }

  static std::string name_of(std::span<const NameTerm* const> terms) { return join(forms_of(terms)); }

  const Vocabulary& vocabulary_;
  std::set<std::set<std::string>> taken_;
};

/// By topic; none for one that keeps its name.
std::vector<std::vector<NameTerm>> terms_of_level(const Level& level, const ModelledCorpus& source,
                                                  const TopicDocuments& documents, const Context& context) {
  std::vector<std::vector<NameTerm>> terms(level.topics.size());
  if (std::ranges::none_of(level.topics, &Topic::provisional_name)) return terms;
  const std::vector<std::vector<TokenId>> candidates = rank_terms(level, source.model.dictionary);
  parallel_for(context, {0, documents.size()}, 1, [&](Range piece) {
    const std::size_t t = piece.begin;
    if (level.topics[t].provisional_name && documents[t].size() >= kFewestToNameBy)
      terms[t] = rank_name_terms(source, candidates[t], documents[t]);
  });
  return terms;
}

}  // namespace

void name_by_documents(std::span<Level> levels, const ModelledCorpus& source, std::span<const TopicDocuments> documents,
                       const Context& context) {
  struct Unnamed {
    Topic* topic;
    std::vector<NameTerm> terms;
    std::size_t size;
  };
  std::vector<Unnamed> unnamed;
  NameChooser chooser(source.vocabulary);
  for (std::size_t level = 0; level < levels.size(); ++level) {
    std::vector<std::vector<NameTerm>> terms = terms_of_level(levels[level], source, documents[level], context);
    for (std::size_t t = 0; t < terms.size(); ++t) {
      Topic& topic = levels[level].topics[t];
      topic.provisional_name = false;
      if (terms[t].empty()) {
        chooser.claim(topic.name);
      } else {
        unnamed.push_back({&topic, std::move(terms[t]), documents[level][t].size()});
      }
    }
  }
  std::ranges::stable_sort(unnamed, std::greater(), &Unnamed::size);
  for (const Unnamed& each : unnamed) each.topic->name = chooser.choose(each.terms, *each.topic);
}

}  // namespace topicsmith
