#include <fmt/format.h>

#include "topicsmith/encoder/model_source.h"
#include "topicsmith/store/json_struct.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/methods/paragraph.h"
#include "topicsmith/workspace/methods/wording.h"

namespace topicsmith {
namespace {

std::string month_in_words(Date date) {
  const auto months = split("January February March April May June July August September October November December");
  const auto month = static_cast<std::size_t>(date / 100 % 100);
  return month == 0 ? std::to_string(date / 10'000) : fmt::format("{} {}", months.at(month - 1), date / 10'000);
}

/// Empty if no document has a date.
std::string dates_in_words(const Corpus& documents) {
  Date first = 0;
  Date last = 0;
  std::size_t dated = 0;
  for (std::size_t d = 0; d < documents.size(); ++d) {
    const Date date = documents[d].date();
    if (date == 0) continue;
    first = dated++ == 0 ? date : std::min(first, date);
    last = std::max(last, date);
  }
  if (dated == 0) return "";
  const std::string which = dated == documents.size() ? "" : with_commas(dated) + " of them ";
  if (month_in_words(first) == month_in_words(last)) return fmt::format(", {}dated {}", which, month_in_words(first));
  return fmt::format(", {}dated from {} to {}", which, month_in_words(first), month_in_words(last));
}

/// Where Snowball lacks the language, the very word is handed back.
bool has_stemmer(const Language* language) {
  constexpr std::string_view kWord = "word";
  return Stemmer(std::string(language->name)).stem(kWord).data() != kWord.data();
}

void tell_documents(Paragraph& p) {
  const CorpusInfo& info = p.about.info;
  if (info.documents == 0) {
    p.say("The corpus had {}.", count_of(p.trained.documents, "document"));
    return;
  }
  p.say("The corpus had {}{}.", count_of(info.documents, p.about.split ? "passage" : "document"),
        dates_in_words(p.workspace.corpus().documents));
  if (p.about.split) p.say("These were cut from longer texts, about {} words to a passage.", *p.about.split);
  if (!p.about.split && p.about.was_split) p.say("Some of them are passages that were cut from longer texts.");
  std::vector<std::string> odd;
  if (info.empty > 0) odd.push_back(fmt::format("{} had no usable word", with_commas(info.empty)));
  if (info.duplicates > 0) odd.push_back(fmt::format("{} repeated an earlier text", with_commas(info.duplicates)));
  if (!odd.empty()) p.say("Of these, {}; none was left out for that.", listed(odd));
  std::vector<std::string> languages;
  for (const Language* language : p.about.analyzer.languages())
    languages.push_back(capitalized(std::string(language->name)));
  if (languages.empty() || !p.about.analyzer.prose) return;
  p.say("The language{} {} {} {}.", languages.size() == 1 ? "" : "s", was(languages.size()),
        p.about.analyzer.language == "auto" ? "detected as" : "set to", listed(languages));
}

void tell_purchases(Paragraph& p, const Profiling& profiling) {
  const ProfileRules& rules = profiling.rules;
  p.say("The purchases of each client{} were read as one document, with the categories bought as its terms ({}).",
        rules.per ? fmt::format(" in each {}", name_of(*rules.per)) : "", p.cite(kProfilesWork));
  p.say("This gave {}{}.", count_of(p.about.info.documents, "profile"), dates_in_words(p.workspace.corpus().documents));
  constexpr std::array kWeights{"weighed the logarithm of its amount, relative to the median", "weighed its amount",
                                "counted once, whatever its amount"};
  p.say("A purchase {}.", kWeights.at(static_cast<std::size_t>(rules.weight.value_or(PurchaseWeight::kCount))));
  if (profiling.columns.amount) p.say("Refunds were taken off their categories.");
  p.say("Profiles were scaled to the same total weight, but those with fewer than {} weighed less.",
        count_of(rules.enough_purchases(), "purchase"));
  if (!profiling.groups.empty()) p.say("The codes of purchases were gathered into groups by a table.");
  if (!rules.excluded.empty()) p.say("Purchases in {} of the categories were left out.", rules.excluded.size());
  if (rules.linked) p.say("The features of one purchase were tied to one topic.");
}

void tell_stems(Paragraph& p) {
  const std::vector<const Language*> languages = p.about.analyzer.languages();
  const auto stemmed = std::ranges::count_if(languages, has_stemmer);
  if (stemmed == 0 && !languages.empty()) return;
  p.say("Words were stemmed with Snowball{}.", stemmed == std::ssize(languages) ? "" : ", where it has the language");
}

/// What docs/languages.md has for particular languages, where it changes the terms much.
void tell_language_rules(Paragraph& p) {
  if (p.about.analyzer.edition < 2) return;
  for (const Language* language : p.about.analyzer.languages()) {
    if (language->code == "ru") p.say("Russian words were first brought to their dictionary form, by Hunspell's list.");
    if (language->code == "ko") p.say("Particles were cut off Korean words.");
    if (language->code == "zh")
      p.say("Chinese was divided by ICU's dictionary, and characters that mostly stand together were joined.");
  }
}

void tell_words(Paragraph& p) {
  const AnalyzerSettings& analyzer = p.about.analyzer;
  const Json given = p.lineage.options(p.lineage.first_import);
  const bool has_lists = p.workspace.snapshot().find(kLexiconPart) != nullptr;
  std::vector<std::string> dropped;
  const bool has_language = analyzer.prose && analyzer.language != "none";
  if (has_language && analyzer.stop_words) dropped.emplace_back("standard stop words");
  if (given.contains("stop_words")) {
    dropped.emplace_back("a custom list of stop words");
  } else if (given.contains("more_stop_words")) {
    dropped.push_back(count_of(given["more_stop_words"].size(), "custom stop word"));
  }
  std::size_t later = 0;
  for (const std::size_t number : p.lineage.path) {
    const Json options = p.lineage.options(number);
    if (number > p.lineage.first_import && number <= p.lineage.training && options.contains("leave_out"))
      later += options["leave_out"].size();
  }
  if (later > 0) dropped.push_back(count_of(later, "further stop word"));
  if (analyzer.prose) {
    dropped.insert(dropped.begin(), {"numbers", "single letters", "web addresses"});
    p.say("Texts were split into lower-case words, and {} were removed.", listed(dropped));
    const bool has_lemmas =
        given.contains("lemmas") ||
        std::ranges::count(p.lineage.revision(p.lineage.first_import).call.attached, "lemmatizer") > 0;
    if (has_lemmas) {
      p.say("Words were replaced by custom lemmas{}.", has_language ? ", or else stemmed with Snowball" : "");
    } else if (has_language) {
      tell_stems(p);
      tell_language_rules(p);
    }
  } else {
    p.say("{}{}.",
          p.about.info.own_tokenizer ? "Texts were split into tokens by a custom tokenizer"
                                     : "They were given as ready-made tokens",
          dropped.empty() ? "" : ", less " + listed(dropped));
  }
  if (has_lists && given.is_null()) p.say("A custom list of stop words or lemmas was also applied.");
}

/// Its defaults go by the number of different documents. Where that was not kept, the rarest word may show it lower.
FrequencyFilter filter_of_words(const Paragraph& p) {
  std::uint64_t rarest = p.distinct;
  for (std::size_t row = 0; row < p.dictionary.rows(0).end; ++row)
    rarest = std::min(rarest, p.dictionary.tokens().stats(row).df);
  for (std::uint64_t documents = p.distinct;; documents -= (documents + 9) / 10) {
    const FrequencyFilter filter = with_prose_defaults(p.about.filter, documents);
    const bool fits = filter.min_df.value_or(Amount()).value <= static_cast<double>(rarest);
    if (p.run.distinct || p.about.filter.min_df || fits || documents == 0) return filter;
  }
}

/// The main modality.
void tell_vocabulary(Paragraph& p) {
  const std::string& name = p.dictionary.tokens().modalities().front();
  const bool is_words = p.about.analyzer.prose && name == kTextModality;
  FrequencyFilter filter = p.about.filter;
  if (is_words && !p.about.info.dictionary) filter = filter_of_words(p);
  const std::size_t size = p.dictionary.rows(0).size();
  std::vector<std::string> limits;
  if (p.about.info.dictionary) limits.emplace_back("a given dictionary");
  if (filter.min_df && (filter.min_df->is_share || filter.min_df->value > 1))
    limits.push_back("at least " + documents_in_words(*filter.min_df));
  if (filter.max_df) limits.push_back("at most " + documents_in_words(*filter.max_df));
  const char* noun = is_words ? "word" : "term";
  if (!p.run.source && (is_words || !p.about.analyzer.prose) && !limits.empty())
    p.say("Only {}s found in {} were kept.", noun, listed(limits));
  const auto counted = std::ranges::find(p.about.info.modalities, name, &ModalityInfo::name);
  const bool has_count =
      !p.about.profiling && !p.run.source && counted != p.about.info.modalities.end() && counted->tokens > 0;
  if (has_count) p.say("This left {}.", count_of(counted->tokens, "token"));
  p.say("The model's vocabulary had {}{}.", filter.max_words == size ? "the commonest " : "",
        p.about.profiling ? fmt::format("{} {}", with_commas(size), size == 1 ? "category" : "categories")
                          : count_of(size, noun));
}

/// The name of a field is the user's text, so it is not given.
std::string modality_in_words(const Paragraph& p, std::size_t modality) {
  const std::string& name = p.dictionary.tokens().modalities()[modality];
  const std::size_t size = p.dictionary.rows(modality).size();
  if (p.about.analyzer.prose && name == kPhraseModality) return count_of(size, "phrase") + " of two or three words";
  if (p.about.profiling && name == kBandModality) return count_of(size, "band") + " of amounts";
  if (p.about.profiling && comes_from_purchases(name)) return count_of(size, name);
  if (p.about.profiling) return "an attribute of the clients with " + count_of(size, "value");
  return "a field with " + count_of(size, "value");
}

std::string weight_in_words(const Paragraph& p, std::size_t modality) {
  if (p.dictionary.weight(modality) == p.dictionary.weight(0))
    return "each counting as much as a term of the vocabulary";
  return fmt::format("with {:.3g}% of the vocabulary's total weight",
                     100 * ratio(p.dictionary.mass(modality), p.dictionary.mass(0)));
}

void tell_other_modalities(Paragraph& p) {
  std::vector<std::string> others;
  for (std::size_t modality = 1; modality < p.dictionary.shown_modalities(); ++modality)
    others.push_back(fmt::format("{} ({})", modality_in_words(p, modality), weight_in_words(p, modality)));
  if (!others.empty()) p.say("The model also used {}.", listed(others));
}

void tell_vectors(Paragraph& p) {
  const std::optional<VectorsInfo>& info = p.about.info.vectors;
  if (!info || !p.run.uses_vectors) return;
  std::string source = "made with another tool";
  if (info->encoder) {
    source = is_usual_model(*info->encoder) ? "from the encoder " + *info->encoder : "from a custom encoder";
    source += fmt::format(" ({})", p.cite(kEncoderWork));
  }
  p.say(
      "Sentence vectors of {} dimensions, {}, were turned into tokens by their nearest cluster centres and used too, "
      "{}.",
      info->dimensions, source, weight_in_words(p, p.dictionary.shown_modalities()));
}

}  // namespace

void tell_corpus(Paragraph& p) {
  if (p.about.profiling) {
    tell_purchases(p, *p.about.profiling);
  } else {
    tell_documents(p);
    tell_words(p);
  }
  tell_vocabulary(p);
  tell_other_modalities(p);
  tell_vectors(p);
}

}  // namespace topicsmith
