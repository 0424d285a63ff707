#include "topicsmith/corpus/shown_forms.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/corpus/record.h"
#include "topicsmith/text/printable.h"
#include "topicsmith/text/russian_dictionary.h"
#include "topicsmith/text/russian_forms.h"

namespace topicsmith {
namespace {

/// The spelling with the most votes; null for lower case.
const Term* usual_capitals(std::span<const SpellingUses> spellings) {
  std::uint64_t plain = 0;
  std::uint64_t capitals = 0;
  for (const SpellingUses& one : spellings) (one.term->written.empty() ? plain : capitals) += one.case_votes;
  if (capitals <= plain) return nullptr;
  const auto votes = [](const SpellingUses& one) { return one.term->written.empty() ? 0 : one.case_votes; };
  return std::ranges::max_element(spellings, {}, votes)->term;
}

/// The dictionary would take Песков for a plural of песок.
bool is_surname(FormUses commonest, std::span<const SpellingUses> spellings) {
  std::uint64_t uses = 0;
  for (const SpellingUses& one : spellings) uses += one.uses;
  return (commonest.form.ends_with("ов") || commonest.form.ends_with("ев")) && 10 * commonest.uses >= 7 * uses &&
         usual_capitals(spellings) != nullptr;
}

bool is_hangul(std::string_view word) { return word >= "가" && word.substr(0, 3) <= "힣"; }

/// A Korean stem may be cut too short, so what is shown is what its usual spellings start with.
std::string shared_start(std::span<const FormUses> forms) {
  std::string_view start = forms[0].form;
  for (const auto& [form, uses] : forms) {
    if (20 * uses >= forms[0].uses)
      start = utf8_prefix(start, static_cast<std::size_t>(std::ranges::mismatch(start, form).in1 - start.begin()));
  }
  return std::string(start.empty() ? forms[0].form : start);
}

/// `spellings` are one token's, each once, with those of one form together. `key` is empty unless it is a word of
/// prose.
std::string word_form(std::span<const SpellingUses> spellings, std::string_view key, bool has_russian) {
  if (spellings.size() == 1 && spellings[0].term->written.empty() && !is_cyrillic(key)) return spellings[0].term->form;
  std::vector<FormUses> forms;
  for (const SpellingUses& one : spellings) {
    if (forms.empty() || forms.back().form != one.term->form) forms.push_back({one.term->form, 0});
    forms.back().uses += one.uses;
  }
  std::ranges::stable_sort(forms, std::greater(), &FormUses::uses);
  std::string form = is_hangul(key) ? shared_start(forms) : std::string(forms[0].form);
  if (has_russian && is_cyrillic(key) && !is_surname(forms[0], spellings)) form = russian_dictionary_form(key, forms);
  const auto own = std::ranges::equal_range(
      spellings, std::pair(form.size(), std::string_view(form)), {},
      [](const SpellingUses& one) { return std::pair(one.term->form.size(), std::string_view(one.term->form)); });
  // A nominative mostly opens its sentence, so in Russian the other cases vote too.
  const Term* usual = usual_capitals(is_cyrillic(key) ? spellings : std::span(own));
  if (usual == nullptr) return form;
  return usual->form == form ? usual->written : with_capitals_of(form, usual->written);
}

std::string with_words_capitals(std::string phrase, std::span<const TokenId> words, const Vocabulary& vocabulary) {
  std::size_t begin = 0;
  for (const TokenId word : words) {
    const std::size_t end = std::min(phrase.find_first_of(" -", begin), phrase.size());
    const std::string shown = with_capitals_of(phrase.substr(begin, end - begin), vocabulary[word].form);
    phrase.replace(begin, end - begin, shown);
    begin = std::min(phrase.find_first_not_of(" -", begin + shown.size()), phrase.size());
  }
  return phrase;
}

/// How many of a Russian phrase's words are in the nominative.
std::size_t nominatives(std::string_view phrase, std::span<const TokenId> words, const Vocabulary& vocabulary) {
  const std::vector<std::string_view> written = split(phrase, " -");
  std::size_t count = 0;
  for (std::size_t i = 0; i < std::min(written.size(), words.size()); ++i) {
    if (is_nominative_adjective(written[i]) || written[i] == unicode_lower(vocabulary[words[i]].form)) ++count;
  }
  return count;
}

}  // namespace

std::string with_capitals_of(std::string word, std::string_view model) {
  const std::string lower = unicode_lower(model);
  if (lower.size() != model.size()) return lower == word ? std::string(model) : word;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(word, lower).in1 - word.begin());
  const std::string_view start = utf8_prefix(model, same);
  return word.replace(0, start.size(), start);
}

void choose_word_forms(std::span<const SpellingUses> spellings, bool is_prose, bool has_russian, Vocabulary& vocabulary,
                       const Context& context) {
  std::vector<std::size_t> starts(vocabulary.size() + 1);
  for (const SpellingUses& one : spellings) ++starts[one.token];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<SpellingUses> by_token(spellings.size());
  for (const SpellingUses& one : spellings) by_token[--starts[one.token]] = one;

  const auto order = [](const SpellingUses& one) {
    return std::tuple(one.term->form.size(), std::string_view(one.term->form), std::string_view(one.term->written));
  };
  std::vector<std::string> forms(spellings.size());  // each at its token's first spelling
  parallel_for(context, {0, vocabulary.size()}, 2048, [&](Range tokens) {
    std::vector<SpellingUses> merged;  // since each thread has met its own
    for (std::size_t token = tokens.begin; token < tokens.end; ++token) {
      const auto own = std::span(by_token).subspan(starts[token], starts[token + 1] - starts[token]);
      std::ranges::sort(own, {}, order);
      merged.clear();
      for (const SpellingUses& one : own) {
        if (merged.empty() || order(merged.back()) != order(one)) merged.push_back({one.token, one.term, 0, 0});
        merged.back().uses += one.uses;
        merged.back().case_votes += one.case_votes;
      }
      if (merged.empty()) continue;
      const bool is_word = vocabulary.modalities()[vocabulary[token].modality] == kTextModality;
      forms[starts[token]] = word_form(merged, is_prose && is_word ? vocabulary[token].key : "", has_russian);
    }
  });
  for (std::size_t token = 0; token < vocabulary.size(); ++token) {
    if (starts[token] < starts[token + 1]) vocabulary.set_form(token, forms[starts[token]]);
  }
}

std::string choose_phrase_form(std::span<const std::pair<std::string, std::uint64_t>> spellings,
                               std::span<const TokenId> words, const Vocabulary& vocabulary) {
  struct Group {
    std::uint64_t uses = 0;
    std::uint64_t most = 0;  // of one spelling
    std::string commonest;
  };
  std::map<std::string, Group> groups;  // by lower case
  std::uint64_t all_uses = 0;
  for (const auto& [spelling, uses] : spellings) {
    std::string shown = printable(spelling);
    Group& group = groups[unicode_lower(shown)];
    group.uses += uses;
    all_uses += uses;
    if (uses > group.most) std::tie(group.most, group.commonest) = std::pair(uses, std::move(shown));
  }
  const auto& [lower, group] = *std::ranges::max_element(groups, {}, [&](const auto& entry) {
    const bool counts = groups.size() > 1 && is_cyrillic(entry.first) && 40 * entry.second.uses >= all_uses;
    return std::pair(counts ? nominatives(entry.first, words, vocabulary) : 0, entry.second.uses);
  });
  // Capitals that only open a sentence or fill a headline are not the phrase's own.
  const std::string_view first = vocabulary[words.front()].form;
  const std::size_t second = std::min(group.commonest.find_first_of(" -"), group.commonest.size());
  const auto is_shouted = [](std::string_view text) { return text == unicode_upper(text); };
  const bool is_plain = 2 * group.most <= group.uses || lower.ends_with(group.commonest.substr(second)) ||
                        (is_shouted(group.commonest) && !is_shouted(first));
  std::string written = is_plain ? with_words_capitals(lower, words, vocabulary) : group.commonest;
  const std::string nominative = is_cyrillic(lower) ? nominative_phrase(lower) : lower;
  if (nominative == lower) return written;
  std::vector<std::string> shown;
  const std::vector<std::string_view> models = split(written, " ");
  for (const std::string_view word : split(nominative, " "))
    shown.push_back(with_capitals_of(std::string(word), models[shown.size()]));
  return join(shown, " ");
}

Vocabulary with_distinct_forms(Vocabulary vocabulary) {
  std::vector<StringTable> taken(vocabulary.modalities().size());
  for (std::size_t id = 0; id < vocabulary.size(); ++id) {
    const Token token = vocabulary[id];
    std::string form(token.form);
    for (int number = 2; taken[token.modality].find(form); ++number)
      form = std::string(token.form) + "~" + std::to_string(number);
    taken[token.modality].add(form, 0);
    if (form != token.form) vocabulary.set_form(id, form);
  }
  return vocabulary;
}

}  // namespace topicsmith
