#include "topicsmith/model/document_naming.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "topicsmith/base/key_index.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/shown_forms.h"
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
constexpr double kPhraseCredit = 0.5;  // of its best word's score
constexpr double kVerbCost = 0.8;      // of the score of a term that is always a verb
constexpr double kLeastScore = 0.2;    // of the best term's, for a term to add anything
constexpr double kRivalScore = 0.6;    // of the true terms' together, for a rarer term to join them
constexpr double kOftenJoined = 0.1;   // of the documents, for two terms to keep their order there

struct NameTerm {
  TokenId token = 0;                   // of the corpus
  std::vector<TokenId> words;          // as the corpus's sequences have them; none unless it is from prose
  std::vector<std::size_t> documents;  // those of the sample that have it
  double coverage = 0;                 // their share
  double score = 0;
  TermUsage usage;
};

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

/// The candidates that are in the topic's documents, each with the score
/// (coverage − that of the other documents) · √(the topic's part of all that have it).
std::vector<NameTerm> count_terms(const ModelledCorpus& source, std::span<const TokenId> rows,
                                  std::span<const std::size_t> documents) {
  const Vocabulary& tokens = source.model.dictionary.tokens();
  std::vector<NameTerm> terms;
  KeyIndex places(rows.size());  // of the terms, by row
  for (const TokenId row : rows) {
    const auto modality = source.vocabulary.find_modality(tokens.modalities()[tokens[row].modality]);
    const auto token = modality ? source.vocabulary.find(*modality, tokens[row].key) : std::nullopt;
    if (!token) continue;
    terms.push_back({*token, words_in_prose(source, source.vocabulary[*token])});
    places.add(row);
  }
  const std::vector<std::size_t> sample = spread_sample(documents.size(), kMostToNameBy);
  KnownText text;
  for (const std::size_t i : sample) {
    source.read(documents[i], text);
    for (const TokenCount& cell : text.cells) {
      if (const auto place = places.find(cell.token); place && cell.count > 0.5F)
        terms[*place].documents.push_back(documents[i]);
    }
  }
  std::erase_if(terms, [](const NameTerm& term) { return term.documents.empty(); });
  for (NameTerm& term : terms) {
    term.coverage = ratio(term.documents.size(), sample.size());
    const double own = term.coverage * static_cast<double>(documents.size());
    const double all = std::max(own, static_cast<double>(source.vocabulary[term.token].df));
    const double elsewhere = ratio(all - own, source.corpus.size() - documents.size());
    term.score = std::max(0.0, term.coverage - elsewhere) * std::sqrt(own / all);
  }
  return terms;
}

/// A term as a topic's documents have it in lower case, if at all, and as the corpus shows it. Outside the Latin script
/// the corpus's is the dictionary form.
std::string shown_as(const std::string& own, const std::string& usual) {
  const bool is_latin = !own.empty() && static_cast<unsigned char>(own[0]) < 0xCE;
  return is_latin && !own.starts_with(unicode_lower(usual) + "'") ? with_capitals_of(own, usual) : usual;
}

/// The wording of two terms together, with their capitals; empty if it has them in other forms.
std::string worded_together(std::string wording, const std::string& first, const std::string& second) {
  const std::string start = unicode_lower(first);
  const std::string end = unicode_lower(second);
  const std::size_t place = wording.rfind(end);
  if (!wording.starts_with(start) || place == std::string::npos || place < start.size()) return {};
  return wording.replace(place, end.size(), second).replace(0, start.size(), first);
}

/// The best first.
std::vector<NameTerm> rank_name_terms(const ModelledCorpus& source, std::span<const TokenId> rows,
                                      std::span<const std::size_t> documents) {
  std::vector<NameTerm> terms = count_terms(source, rows, documents);
  // A phrase says more than a word of it, so it may take the word's place if it is in half of its documents.
  for (NameTerm& phrase : terms) {
    double best = 0;
    for (const NameTerm& word : terms) {
      if (phrase.words.size() > 1 && 2 * phrase.coverage >= word.coverage &&
          std::ranges::count(phrase.words, word.token) > 0)
        best = std::max(best, word.score);
    }
    phrase.score += std::min(kPhraseCredit * best, phrase.score);
  }
  std::ranges::stable_sort(terms, std::greater(), &NameTerm::score);
  terms.resize(std::min(terms.size(), kTermsRead));
  for (NameTerm& term : terms) {
    std::vector<std::size_t> read;
    for (const std::size_t i : spread_sample(term.documents.size(), kUsesRead)) read.push_back(term.documents[i]);
    term.usage = read_usage(term.words, source.corpus, read);
    term.usage.form = shown_as(term.usage.form, std::string(source.vocabulary[term.token].form));
    term.score *= 1 - kVerbCost * term.usage.as_verb;
  }
  std::ranges::stable_sort(terms, std::greater(), &NameTerm::score);
  return terms;
}

using NameTerms = std::vector<const NameTerm*>;

std::vector<std::string> forms_of(const NameTerms& terms) {
  std::vector<std::string> forms;
  for (const NameTerm* term : terms) forms.push_back(term->usage.form);
  return forms;
}

/// Of the documents where one term comes right after the other.
TermUsage usage_together(const NameTerm& first, const NameTerm& second, const Corpus& corpus) {
  if (first.words.empty() || second.words.empty()) return {};
  std::vector<TokenId> words = first.words;
  words.insert(words.end(), second.words.begin(), second.words.end());
  std::vector<std::size_t> both;
  std::ranges::set_intersection(first.documents, second.documents, std::back_inserter(both));
  return read_usage(words, corpus, both);
}

/// Two terms that often stand together keep their order, and even their wording if that is true: "source of funds".
std::string write_name(const NameTerms& terms, const Corpus& corpus) {
  TermUsage best;
  std::pair<std::size_t, std::size_t> pair;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    for (std::size_t j = 0; j < terms.size(); ++j) {
      TermUsage usage = i == j ? TermUsage() : usage_together(*terms[i], *terms[j], corpus);
      if (usage.uses <= best.uses) continue;
      best = std::move(usage);
      pair = {i, j};
    }
  }
  std::vector<std::string> forms = forms_of(terms);
  if (best.uses == 0) return join(forms);
  const double per_document = ratio(terms[0]->coverage, terms[0]->documents.size());
  if (per_document * static_cast<double>(best.uses) < kOftenJoined) return join(forms);
  const std::string wording = worded_together(best.form, forms[pair.first], forms[pair.second]);
  const bool is_true = !wording.empty() && per_document * static_cast<double>(best.form_uses) >= kTrueCoverage &&
                       best.form.find_first_of(",.:;?!()\"") == std::string::npos;
  const auto [early, late] = std::minmax(pair.first, pair.second);
  forms[early] = is_true ? wording : forms[pair.first] + ", " + forms[pair.second];
  forms.erase(forms.begin() + static_cast<std::ptrdiff_t>(late));
  return join(forms);
}

/// Gives out names, each set of words once.
class NameChooser {
 public:
  explicit NameChooser(const ModelledCorpus& source) : source_(source) {}

  /// False if it is taken.
  bool claim(std::string_view name) {
    const std::vector<std::string_view> words = split(name, ", ");
    return taken_.emplace(words.begin(), words.end()).second;
  }

  std::string choose(std::span<const NameTerm> ranked, const Topic& topic) {
    NameTerms chosen = best_terms(ranked);
    if (std::string name = write_name(chosen, source_.corpus); claim(name)) return name;
    // Another has it, so the next best term tells them apart, and a true one if there is one.
    NameTerms others;
    for (const NameTerm& term : ranked) {
      if (is_new(chosen, term)) others.push_back(&term);
    }
    std::ranges::stable_partition(others, [](const NameTerm* term) { return term->coverage >= kTrueCoverage; });
    if (!others.empty() && !has_room_for_term(forms_of(chosen))) chosen.pop_back();
    for (const NameTerm* term : others) {
      chosen.push_back(term);
      if (std::string name = write_name(chosen, source_.corpus); claim(name)) return name;
      chosen.pop_back();
    }
    return join(forms_of(chosen)) + ", " + topic.id;
  }

 private:
  [[nodiscard]] bool is_new(const NameTerms& chosen, const NameTerm& term) const {
    return std::ranges::none_of(chosen, [&](const NameTerm* other) {
      return share_a_word(source_.vocabulary[other->token].key, source_.vocabulary[term.token].key);
    });
  }

  [[nodiscard]] NameTerms best_terms(std::span<const NameTerm> ranked) const {
    NameTerms chosen;
    const auto take = [&](FunctionRef<bool(const NameTerm&)> is_fit) {
      for (const NameTerm& term : ranked) {
        if (is_fit(term) && is_new(chosen, term) && has_room_for_term(forms_of(chosen))) chosen.push_back(&term);
      }
    };
    const double least = kLeastScore * ranked.front().score;
    take([&](const NameTerm& term) { return term.coverage >= kTrueCoverage && term.score >= least; });
    // One word is a poor name if any other is true too: "arrived", but "card, arrived".
    take([&](const NameTerm& term) {
      return term.coverage >= kTrueCoverage && term.score > 0 && chosen.size() == 1 && chosen[0]->words.size() < 2;
    });
    // All that a broad topic's documents have in common may be a word such as "data".
    double total = 0;
    for (const NameTerm* term : chosen) total += term->score;
    take([&](const NameTerm& term) { return term.score >= std::max(least, kRivalScore * total); });
    std::ranges::stable_sort(chosen, std::greater(), &NameTerm::score);
    if (chosen.size() > 2 && chosen.back()->usage.as_verb > 0.5) chosen.pop_back();  // a third term must be a noun
    return chosen;
  }

  const ModelledCorpus& source_;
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
  NameChooser chooser(source);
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
