#include "topicsmith/corpus/analyzer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/language_guess.h"
#include "topicsmith/text/stop_phrases.h"

namespace topicsmith {
namespace {

constexpr std::uint32_t kHasCapitals = 1U << 31U;
constexpr std::uint32_t kNoSpelling = kHasCapitals - 1;
/// A lone Chinese character is often a piece of a name, or has many senses. At full weight they lead the topics, and
/// without them the topics are worse.
constexpr float kLoneCharacter = 0.5F;

/// For a word with capitals. Those that open a sentence say nothing, and those of a headline little.
std::uint32_t case_votes(std::string_view word, std::string_view gap, bool follows_capitals) {
  const bool is_inside = !gap.empty() && gap.find_first_of(".!?:\n") == std::string_view::npos;
  if (is_inside) return follows_capitals ? 1 : Occurrence::kFullVotes;
  return std::ranges::any_of(word.substr(1), [](char c) { return c >= 'A' && c <= 'Z'; }) ? 1 : 0;
}

/// Of those from `first` on, whose spans count from `position`.
void drop_within(std::span<const Range> bytes, std::size_t position, std::size_t first,
                 std::vector<Occurrence>& occurrences) {
  const auto dropped = std::ranges::remove_if(std::span(occurrences).subspan(first), [&](const Occurrence& word) {
    while (!bytes.empty() && position + bytes.front().end <= word.span.begin) bytes = bytes.subspan(1);
    return !bytes.empty() && position + bytes.front().begin <= word.span.begin;
  });
  occurrences.resize(occurrences.size() - dropped.size());
}

bool share_a_script(const Language& one, const Language& other) {
  const auto script = [](const Language& language) { return language.code == "ja" ? "Hani" : language.script; };
  return &one != &other && script(one) == script(other);
}

}  // namespace

std::vector<const Language*> AnalyzerSettings::languages() const {
  return find_languages(is_one_of(language, "auto none") ? join(found) : language);
}

std::string AnalyzerSettings::languages_for(const Language* own) const {
  if (language == "none") return language;
  std::vector<const Language*> chosen(own != nullptr ? 1 : 0, own);
  for (const Language* next : languages()) {
    if (next != own &&
        std::ranges::none_of(chosen, [&](const Language* first) { return share_a_script(*first, *next); }))
      chosen.push_back(next);
  }
  std::vector<std::string> codes;
  for (const Language* each : chosen) {
    if (!is_one_of(each->code, "en ru")) codes.emplace_back(each->code);  // which apply anyway
  }
  std::ranges::sort(codes);
  return join(codes);
}

Analyzer::Analyzer(const AnalyzerSettings& settings) : splitter_(true, settings.edition) { follow(settings); }

void Analyzer::follow(const AnalyzerSettings& settings) {
  settings_ = settings;
  in_use_.clear();
  rivals_ = settings.languages();
  const auto has_rival = [&](const Language* one) {
    return std::ranges::any_of(rivals_, [&](const Language* other) { return share_a_script(*one, *other); });
  };
  if (std::ranges::none_of(rivals_, has_rival)) rivals_.clear();
}

Analyzer::WordReader& Analyzer::reader_for(const Language* language) {
  WordReader*& reader = in_use_[language];
  if (reader != nullptr) return *reader;
  const std::string codes = settings_.languages_for(language);
  if (!readers_.contains(codes))
    readers_.emplace(codes, WordReader{Normalizer(codes, settings_.stop_words, settings_.lexicon, settings_.edition),
                                       {},
                                       codes.find("ja") == std::string::npos});
  return *(reader = &readers_.at(codes));
}

std::vector<Occurrence> Analyzer::analyze(const Record& record, const Context& context, const Language* language) {
  if (language == nullptr && !rivals_.empty()) language = likeliest_language(record.text, rivals_);
  WordReader& reader = reader_for(language);
  std::vector<Occurrence> occurrences;
  if (settings_.prose && record.is_prose) {
    add_words(reader, record.text, 0, 1, occurrences, context);
    for (Occurrence& word : occurrences) {
      if (word.span.begin >= record.title_bytes) break;
      word.case_votes = std::min(word.case_votes, 1U);
    }
  }
  hash_given(record);
  occurrences.reserve(occurrences.size() + record.tokens.size());
  for (std::size_t i = 0; i < record.tokens.size(); ++i) {
    if (i % 256 == 0) context.check();
    const GivenToken& token = record.tokens[i];
    const std::string& modality = record.modalities[token.modality];
    if (settings_.prose && token.position && (modality == kDefaultModality || modality == kTextModality)) {
      add_words(reader, token.text, *token.position, token.weight, occurrences, context);
    } else if (settings_.prose && modality == kTextModality) {
      const std::size_t first = occurrences.size();
      add_words(reader, token.text, 0, token.weight, occurrences, context);
      for (Occurrence& word : std::span(occurrences).subspan(first)) word.span = {};
    } else {
      const Span span = token.position ? Span{*token.position, token.shown_bytes} : Span{};
      occurrences.push_back({given_spelling(record, i), token.weight, span});
    }
  }
  if (settings_.prose) return occurrences;  // a model of prose has no transactions, so their tokens stand alone
  for (const Transaction& transaction : record.transactions) {
    for (std::size_t i = transaction.tokens.begin; i < transaction.tokens.end; ++i) {
      occurrences[i].transaction = &transaction;
    }
  }
  return occurrences;
}

void Analyzer::add_words(WordReader& reader, std::string_view text, std::size_t position, float weight,
                         std::vector<Occurrence>& occurrences, const Context& context) {
  // Words are looked up a few at a time, so that their cache misses overlap.
  std::array<std::pair<std::string_view, std::uint64_t>, 32> waiting;
  std::size_t count = 0;
  std::size_t previous_end = std::string_view::npos;
  bool follows_capitals = false;
  const auto look_up = [&] {
    context.check();
    for (const auto& [word, hash] : std::span(waiting).first(std::exchange(count, 0))) {
      const std::optional<std::uint32_t> known = reader.words.find(word, hash);
      const std::uint32_t entry = known ? *known : learn_word(reader, word);
      const auto begin = static_cast<std::size_t>(word.data() - text.data());
      if (const std::uint32_t spelling = entry & kNoSpelling; spelling != kNoSpelling) {
        occurrences.push_back(
            {spelling,
             weight,
             {static_cast<std::uint32_t>(position + begin), static_cast<std::uint32_t>(word.size())}});
        if (entry >= kHasCapitals)
          occurrences.back().case_votes = case_votes(
              word, previous_end > begin ? "" : text.substr(previous_end, begin - previous_end), follows_capitals);
      }
      previous_end = begin + word.size();
      follows_capitals = entry >= kHasCapitals;
    }
  };
  const auto on_word = [&](std::string_view word) {
    waiting[count] = {word, hash_bytes(word)};
    reader.words.prefetch(waiting[count].second);
    if (++count == waiting.size()) look_up();
  };
  const std::size_t first = occurrences.size();
  if (first == 0) occurrences.reserve(text.size() / 10);
  const bool has_chinese = settings_.han_words && reader.joins_han;
  if (has_chinese) {
    settings_.han_words->split(splitter_, text, on_word);
  } else {
    splitter_.split(text, on_word);
  }
  look_up();
  for (Occurrence& word : std::span(occurrences).subspan(has_chinese ? first : occurrences.size())) {
    if (word.span.length == 3 && is_han(text.substr(word.span.begin - position))) word.weight *= kLoneCharacter;
  }
  if (settings_.lexicon)
    drop_within(find_stop_phrases(text, *settings_.lexicon, splitter_, reader.normalizer), position, first,
                occurrences);
}

std::uint32_t Analyzer::learn_word(WordReader& reader, std::string_view word) {
  // Numbers and encoded data are never tokens, and there is no end to them.
  const auto is_numeric = [](char c) { return c == '.' || is_digit(c); };
  if (word.size() > 256 || std::ranges::all_of(word, is_numeric)) return kNoSpelling;
  std::uint32_t spelling = kNoSpelling;
  if (std::optional<Term> term = reader.normalizer.normalize(word)) {
    spelling = static_cast<std::uint32_t>(spellings_.size()) | (term->written.empty() ? 0 : kHasCapitals);
    spellings_.push_back({std::string(kTextModality), std::move(*term)});
  } else if (word != unicode_lower(word)) {
    spelling |= kHasCapitals;
  }
  reader.words.add(word, spelling);
  return spelling;
}

// All are asked for before any is looked up, so that their cache misses overlap.
void Analyzer::hash_given(const Record& record) {
  given_tables_.clear();
  for (const std::string& modality : record.modalities) given_tables_.push_back(&given_[modality]);
  given_hashes_.resize(record.tokens.size());
  for (std::size_t i = 0; i < record.tokens.size(); ++i) {
    given_hashes_[i] = hash_bytes(record.tokens[i].text);
    given_tables_[record.tokens[i].modality]->prefetch(given_hashes_[i]);
  }
}

std::uint32_t Analyzer::given_spelling(const Record& record, std::size_t token) {
  const std::string& text = record.tokens[token].text;
  const std::uint32_t modality = record.tokens[token].modality;
  if (const auto known = given_tables_[modality]->find(text, given_hashes_[token])) return *known;
  const auto spelling = static_cast<std::uint32_t>(spellings_.size());
  given_tables_[modality]->add(text, spelling);
  spellings_.push_back({record.modalities[modality], {settings_.prose ? fold_case(text) : text, text}});
  return spelling;
}

}  // namespace topicsmith
