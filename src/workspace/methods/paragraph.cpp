#include <fmt/format.h>

#include <set>

#include "topicsmith/corpus/boilerplate.h"
#include "topicsmith/encoder/model_source.h"
#include "topicsmith/model/growing_samples.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/store/json_struct.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/workspace/methods/descriptions.h"
#include "topicsmith/workspace/methods/wording.h"
#include "topicsmith/workspace/methods/works.h"
#include "topicsmith/workspace/steps/correction_steps.h"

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

std::string capitalized(std::string name) {
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

const char* was(std::uint64_t count) { return count == 1 ? "was" : "were"; }

/// Each method adds the sentences on one stage of the work, and the works that they cite.
class Paragraph {
 public:
  Paragraph(const Workspace& workspace, const Lineage& lineage, Methods& methods)
      : workspace_(workspace),
        lineage_(lineage),
        methods_(methods),
        about_(workspace.corpus().description),
        dictionary_(workspace.model().dictionary),
        run_(model_as_run(workspace.model_info(), workspace.model())),
        trained_(lineage.model(lineage.training)),
        distinct_(run_.distinct.value_or(trained_.documents)) {}

  void write() {
    if (about_.profiling) {
      purchases(*about_.profiling);
    } else {
      corpus();
      words();
    }
    vocabulary();
    other_modalities();
    vectors();
    if (run_.source) {
      say("A model with {} was trained with another tool, and the documents' topics were inferred with {}.", levels(),
          program());
    } else {
      counting();
      model();
      regularizers();
      start();
      passes();
    }
    later_documents();
    edits();
    std::ranges::sort(methods_.references);
  }

 private:
  template <class... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    methods_.text += (methods_.text.empty() ? "" : " ") + fmt::format(format, std::forward<Args>(args)...);
  }

  std::string cite(const Work& work) {
    methods_.references.push_back(
        fmt::format("{} ({}).{}", work.authors, work.year, work.title.empty() ? "" : fmt::format(" {}.", work.title)));
    return fmt::format("{}, {}", work.authors, work.year);
  }

  [[nodiscard]] std::string program() const {
    std::set<std::string> versions;
    for (const std::size_t step : lineage_.path) {
      if (step >= lineage_.first_import) versions.insert(lineage_.revision(step).call.version);
    }
    if (versions.contains("")) return "Topicsmith";
    return "Topicsmith " + listed(std::vector(versions.begin(), versions.end()));
  }

  void corpus() {
    const CorpusInfo& info = about_.info;
    if (info.documents == 0) {
      say("The corpus had {}.", count_of(trained_.documents, "document"));
      return;
    }
    say("The corpus had {}{}.", count_of(info.documents, about_.split ? "passage" : "document"),
        dates_in_words(workspace_.corpus().documents));
    if (about_.split) say("These were cut from longer texts, about {} words to a passage.", *about_.split);
    if (!about_.split && about_.was_split) say("Some of them are passages that were cut from longer texts.");
    std::vector<std::string> odd;
    if (info.empty > 0) odd.push_back(fmt::format("{} had no usable word", with_commas(info.empty)));
    if (info.duplicates > 0) odd.push_back(fmt::format("{} repeated an earlier text", with_commas(info.duplicates)));
    if (!odd.empty()) say("Of these, {}.", listed(odd));
    std::vector<std::string> languages;
    for (const Language* language : about_.analyzer.languages())
      languages.push_back(capitalized(std::string(language->name)));
    if (languages.empty() || !about_.analyzer.prose) return;
    say("The language{} {} {} {}.", languages.size() == 1 ? "" : "s", was(languages.size()),
        about_.analyzer.language == "auto" ? "detected as" : "set to", listed(languages));
  }

  void purchases(const Profiling& profiling) {
    const ProfileRules& rules = profiling.rules;
    say("The purchases of each client{} were read as one document, with the categories bought as its terms ({}).",
        rules.per ? fmt::format(" in each {}", name_of(*rules.per)) : "", cite(kProfilesWork));
    say("This gave {}{}.", count_of(about_.info.documents, "profile"), dates_in_words(workspace_.corpus().documents));
    constexpr std::array kWeights{"weighed the logarithm of its amount, relative to the median", "weighed its amount",
                                  "counted once, whatever its amount"};
    say("A purchase {}, and all profiles were scaled to the same length.",
        kWeights.at(static_cast<std::size_t>(rules.weight.value_or(PurchaseWeight::kCount))));
    if (!profiling.groups.empty()) say("The codes of purchases were gathered into groups by a table.");
    if (!rules.excluded.empty()) say("Purchases in {} of the categories were left out.", rules.excluded.size());
    if (rules.linked) say("The features of one purchase were tied to one topic.");
  }

  void words() {
    const AnalyzerSettings& analyzer = about_.analyzer;
    const Json given = lineage_.options(lineage_.first_import);
    const bool has_lists = workspace_.snapshot().find(kLexiconPart) != nullptr;
    std::vector<std::string> dropped;
    const bool has_language = analyzer.prose && analyzer.language != "none";
    if (has_language && analyzer.stop_words) dropped.emplace_back("standard stop words");
    if (given.contains("stop_words")) {
      dropped.emplace_back("a custom list of stop words");
    } else if (given.contains("more_stop_words")) {
      dropped.push_back(count_of(given["more_stop_words"].size(), "custom stop word"));
    }
    if (analyzer.prose) {
      dropped.insert(dropped.begin(), {"numbers", "web addresses"});
      say("Texts were split into lower-case words, and {} were removed.", listed(dropped));
      const bool has_lemmas =
          given.contains("lemmas") ||
          std::ranges::count(lineage_.revision(lineage_.first_import).call.attached, "lemmatizer") > 0;
      if (has_lemmas) {
        say("Words were replaced by custom lemmas{}.", has_language ? ", or else stemmed with Snowball" : "");
      } else if (has_language) {
        stems();
      }
    } else {
      say("{}{}.",
          about_.info.own_tokenizer ? "Texts were split into tokens by a custom tokenizer"
                                    : "They were given as ready-made tokens",
          dropped.empty() ? "" : ", less " + listed(dropped));
    }
    if (has_lists && given.is_null()) say("A custom list of stop words or lemmas was also applied.");
  }

  void stems() {
    const std::vector<const Language*> languages = about_.analyzer.languages();
    const auto stemmed = std::ranges::count_if(languages, has_stemmer);
    if (stemmed == 0 && !languages.empty()) return;
    say("Words were stemmed with Snowball{}.", stemmed == std::ssize(languages) ? "" : ", where it has the language");
  }

  /// Its defaults go by the number of different documents. Where that was not kept, the rarest word may show it lower.
  [[nodiscard]] FrequencyFilter filter_of_words() const {
    std::uint64_t rarest = distinct_;
    for (std::size_t row = 0; row < dictionary_.rows(0).end; ++row)
      rarest = std::min(rarest, dictionary_.tokens().stats(row).df);
    for (std::uint64_t documents = distinct_;; documents -= (documents + 9) / 10) {
      const FrequencyFilter filter = with_prose_defaults(about_.filter, documents);
      const bool fits = filter.min_df.value_or(Amount()).value <= static_cast<double>(rarest);
      if (run_.distinct || about_.filter.min_df || fits || documents == 0) return filter;
    }
  }

  /// The main modality.
  void vocabulary() {
    const std::string& name = dictionary_.tokens().modalities().front();
    const bool is_words = about_.analyzer.prose && name == kTextModality;
    FrequencyFilter filter = about_.filter;
    if (is_words && !about_.info.dictionary) filter = filter_of_words();
    const std::size_t size = dictionary_.rows(0).size();
    std::vector<std::string> limits;
    if (about_.info.dictionary) limits.emplace_back("a given dictionary");
    if (filter.min_df && (filter.min_df->is_share || filter.min_df->value > 1))
      limits.push_back("at least " + documents_in_words(*filter.min_df));
    if (filter.max_df) limits.push_back("at most " + documents_in_words(*filter.max_df));
    const char* noun = is_words ? "word" : "term";
    if (!run_.source && (is_words || !about_.analyzer.prose) && !limits.empty())
      say("Only {}s found in {} were kept.", noun, listed(limits));
    const auto counted = std::ranges::find(about_.info.modalities, name, &ModalityInfo::name);
    const bool has_count =
        !about_.profiling && !run_.source && counted != about_.info.modalities.end() && counted->tokens > 0;
    say("The vocabulary had {}{}{}.", filter.max_words == size ? "the commonest " : "",
        about_.profiling ? fmt::format("{} {}", with_commas(size), size == 1 ? "category" : "categories")
                         : count_of(size, noun),
        has_count ? ", and the corpus kept " + count_of(counted->tokens, "token") : "");
  }

  /// The name of a field is the user's text, so it is not given.
  [[nodiscard]] std::string modality_in_words(std::size_t modality) const {
    const std::string& name = dictionary_.tokens().modalities()[modality];
    const std::size_t size = dictionary_.rows(modality).size();
    if (about_.analyzer.prose && name == kPhraseModality) return count_of(size, "phrase") + " of two or three words";
    if (about_.profiling && name == kBandModality) return count_of(size, "band") + " of amounts";
    if (about_.profiling && comes_from_purchases(name)) return count_of(size, name);
    if (about_.profiling) return "an attribute of the clients with " + count_of(size, "value");
    return "a field with " + count_of(size, "value");
  }

  [[nodiscard]] std::string weight_in_words(std::size_t modality) const {
    if (dictionary_.weight(modality) == dictionary_.weight(0)) return "weighted like the vocabulary";
    return fmt::format("with {:.3g}% of the vocabulary's total weight",
                       100 * ratio(dictionary_.mass(modality), dictionary_.mass(0)));
  }

  void other_modalities() {
    std::vector<std::string> others;
    for (std::size_t modality = 1; modality < dictionary_.shown_modalities(); ++modality)
      others.push_back(fmt::format("{} ({})", modality_in_words(modality), weight_in_words(modality)));
    if (!others.empty()) say("The model also used {}.", listed(others));
  }

  void vectors() {
    const std::optional<VectorsInfo>& info = about_.info.vectors;
    if (!info || !run_.uses_vectors) return;
    std::string source = "made with another tool";
    if (info->encoder) {
      source = is_usual_model(*info->encoder) ? "from the encoder " + *info->encoder : "from a custom encoder";
      source += fmt::format(" ({})", cite(kEncoderWork));
    }
    say("Sentence vectors of {} dimensions, {}, were turned into tokens by their nearest cluster centres and used too, "
        "{}.",
        info->dimensions, source, weight_in_words(dictionary_.shown_modalities()));
  }

  void counting() {
    const Weighting& weighting = dictionary_.weighting();
    if (weighting.damped) say("A term that occurs n times in a document counted as 1 + ln n.");
    if (!weighting.boilerplate) return;
    say("Groups of more than three copies or near-copies of a text, {} and very long texts were down-weighted.",
        about_.analyzer.prose ? "boilerplate such as signatures," : "repeated passages");
  }

  [[nodiscard]] std::string levels() const {
    const std::vector<LevelInfo>& all = trained_.info.levels;
    const int background = all.front().background;
    std::string text = count_of(all.front().topics, "topic");
    if (all.size() > 1) {
      std::vector<std::string> counts;
      for (const LevelInfo& level : all) counts.push_back(with_commas(level.topics));
      text = fmt::format("{} levels of {} topics", all.size(), listed(counts));
    }
    if (background == 0) return text;
    return fmt::format("{}, plus {}{} for common terms", text, count_of(background, "background topic"),
                       all.size() > 1 ? " at each level" : "");
  }

  std::string kind() {
    switch (run_.settings.model) {
      case ModelKind::kPlsa:
        return fmt::format("probabilistic latent semantic analysis (PLSA; {})", cite(kPlsaWork));
      case ModelKind::kLda:
        return fmt::format("latent Dirichlet allocation (LDA; {}), as a maximum a posteriori estimate", cite(kLdaWork));
      case ModelKind::kThetaless:
        return fmt::format("a thetaless additively regularised topic model ({})", cite(kThetalessWork));
      case ModelKind::kAuto:
      case ModelKind::kArtm:
        break;
    }
    return fmt::format("an additively regularised topic model (ARTM; {})", cite(kArtmWork));
  }

  void model() {
    say("Using {}, we fitted {}, with {}.", program(), kind(), levels());
    if (trained_.info.levels.size() > 1)
      say("Each level was tied to the one above it as in hierarchical ARTM ({}).", cite(kHierarchyWork));
    std::size_t seeds = 0;
    for (const SeededTopic& topic : run_.settings.seeded_topics) seeds += topic.words.size();
    if (seeds > 0) {
      say("We guided {} by {} in all.", count_of(run_.settings.seeded_topics.size(), "topic"),
          count_of(seeds, "seed word"));
    }
    if (lineage_.step(lineage_.training).command == "tune") {
      const Json given = lineage_.options(lineage_.training);
      const std::string recipe = given.is_null() ? "" : given.value("recipe", "baseline");
      say("Its settings were chosen by a search in stages{}, each going on from the best models of the one before.",
          shipped_recipe(recipe).empty() ? "" : fmt::format(" (the recipe \"{}\")", recipe));
    }
  }

  void regularizers() {
    std::vector<RegularizerSpec> specs = run_.settings.regularizers;
    specs.insert(specs.end(), run_.recipe.begin(), run_.recipe.end());
    std::vector<std::string> texts;  // those for each modality read alike
    bool has_relative = false;
    for (const RegularizerSpec& spec : specs) {
      const bool is_idle = std::holds_alternative<OneTopic>(spec.kind) && workspace_.corpus().holds_purchases();
      const std::string text = regularizer_in_words(spec);
      if (spec.tau == 0 || is_idle || std::ranges::count(texts, text) > 0) continue;
      texts.push_back(text);
      has_relative = has_relative || (!spec.absolute && !spec.sparsity);
    }
    if (run_.own_regularizer) texts.emplace_back("a custom regulariser");
    if (texts.empty()) return;
    say("The regulariser{}{} {} {}.", texts.size() == 1 ? "" : "s",
        has_relative ? ", with τ relative to the counts acted on," : "", was(texts.size()), listed(texts));
  }

  std::string start_in_words() {
    if (lineage_.step(lineage_.training).command == "bank")
      return fmt::format("a bank of good topics from many earlier models ({})", cite(kBankWork));
    const StartKind kind = run_.settings.start.value_or(StartKind::kRandom);
    if (kind == StartKind::kRandom) return "random topics";
    const std::size_t sample = sample_size(dictionary_, distinct_);
    const std::string where = sample < distinct_ ? ", found in a sample of " + count_of(sample, "document") : "";
    if (kind == StartKind::kAnchor) return fmt::format("anchor words ({}){}", cite(kAnchorWork), where);
    if (kind == StartKind::kContext)
      return fmt::format("clusters of words' contexts ({}){}", cite(kContextWork), where);
    return fmt::format("spectral clusters of the documents (by randomised SVD and varimax; {}; {}){}", cite(kSvdWork),
                       cite(kVarimaxWork), where);
  }

  void start() {
    say("Training started from {}, with the random seed {}.", start_in_words(), run_.settings.seed);
    if (workspace_.model().levels.back().shortlists)
      say("To save time, each document followed only its likeliest topics.");
  }

  void passes() {
    const TrainSettings& settings = run_.settings;
    const std::vector<LevelInfo>& all = trained_.info.levels;
    const bool is_staged = is_one_of(lineage_.step(lineage_.training).command, "tune use");
    std::vector<std::string> counts;
    for (const LevelInfo& level : all) counts.push_back(std::to_string(level.perplexities.size()));
    if (settings.passes) counts = {std::to_string(*settings.passes)};
    const std::string method = settings.online ? fmt::format("Online EM ({})", cite(kOnlineWork)) : "The EM algorithm";
    const bool settled = std::ranges::all_of(all, &LevelInfo::converged);
    if (is_staged && !settings.passes) {
      say("{} ran{}.", method, settled ? " until the perplexity settled" : " in stages");
      return;
    }
    const char* where = counts.size() > 1 ? " at the successive levels" : " at each level";
    say("{} ran for {} pass{}{}{}.", method, listed(counts), listed(counts) == "1" ? "" : "es",
        all.size() > 1 ? where : "", settled ? ", until the perplexity settled" : "");
    const LevelPlan plan = replan_level(settings, dictionary_, all.size() - 1, trained_.levels.back().topics);
    const SamplePlan samples = SamplePlan::of(distinct_, plan.subjects, false);
    if (plan.takes_samples && !settings.passes && is_large(distinct_ - std::min(distinct_, about_.info.empty)) &&
        !samples.later.empty() && workspace_.corpus().vocabulary.transaction_types().empty()) {
      say("The early passes read samples, from about {} up, and the last two read the whole corpus.",
          count_of(samples.first, "different document"));
    }
  }

  void later_documents() {
    std::uint64_t added = 0;
    std::uint64_t removed = 0;
    bool was_changed = false;
    for (const std::size_t number : lineage_.path) {
      const std::optional<std::size_t> parent = lineage_.parent(number);
      if (number <= lineage_.training || !parent) continue;
      const std::uint64_t before = lineage_.step(*parent).documents;
      const std::uint64_t after = lineage_.step(number).documents;
      (after > before ? added : removed) += std::max(before, after) - std::min(before, after);
      was_changed =
          was_changed || lineage_.step(number).command == "erase" || lineage_.options(number).contains("append");
    }
    const char* noun = about_.profiling ? "profile" : "document";
    std::vector<std::string> changes;
    if (added > 0) changes.push_back(fmt::format("{} {} added", count_of(added, noun), was(added)));
    if (removed > 0) changes.push_back(fmt::format("{} {} removed", count_of(removed, noun), was(removed)));
    if (changes.empty() && was_changed) changes.push_back(fmt::format("some {}s were updated or erased", noun));
    if (changes.empty()) return;
    if (run_.source) {
      say("Later, {}.", listed(changes));
    } else {
      say("The model was trained on {}; afterwards {}.", count_of(trained_.documents, noun), listed(changes));
    }
  }

  std::vector<std::string> model_edits() {
    std::map<std::string, std::size_t> counts;
    for (const std::size_t number : lineage_.edits) {
      const Json given = lineage_.options(number);
      const bool only_learns = given.is_object() && given.value("rounds", 1) == 0;
      ++counts[only_learns ? "teach" : lineage_.step(number).command];
    }
    std::size_t banned = 0;
    for (const Level& level : workspace_.model().levels) {
      for (const Topic& topic : level.topics) banned += topic.banned.size();
    }
    const auto times = [](std::size_t count) {
      return count > 2 ? count_of(count, "time") : std::array{"", "once", "twice"}.at(count);
    };
    std::vector<std::string> done;
    if (counts["merge"] > 0) done.push_back("merged topics " + times(counts["merge"]));
    if (counts["split"] > 0) done.push_back("split " + count_of(counts["split"], "topic"));
    if (banned > 0) done.push_back(fmt::format("banned {} from particular topics", count_of(banned, "term")));
    if (counts["improve"] > 0) {
      done.push_back(fmt::format("retrained the model {} with its good topics kept (ITAR; {})",
                                 times(counts["improve"]), cite(kItarWork)));
    }
    if (counts["adopt"] > 0) done.push_back("added topics for new groups of documents " + times(counts["adopt"]));
    if (counts["teach"] > 0) done.push_back("refitted the topics to corrected documents " + times(counts["teach"]));
    if (done.empty() && run_.edited && lineage_.step(lineage_.training).command == "use")
      done.emplace_back("edited the topics");
    return done;
  }

  void edits() {
    const Snapshot& snapshot = workspace_.snapshot();
    std::vector<std::string> done = model_edits();
    const auto named = std::ranges::count_if(load_ledger(snapshot).marks, [&](const Mark& mark) {
      return mark.part == snapshot.require(kModelPart).id && !mark.name.empty();
    });
    if (named > 0) done.push_back("named " + count_of(named, "topic"));
    const std::size_t corrected =
        corrections_in_force(snapshot, workspace_.corpus().documents, workspace_.model()).size();
    if (corrected > 0)
      done.push_back("corrected the main topic of " + count_of(corrected, about_.profiling ? "profile" : "document"));
    if (!done.empty()) say("We then {}.", listed(done));
    std::vector<std::string> counts;
    bool differs = false;
    for (std::size_t level = 0; level < run_.levels.size(); ++level) {
      const int live = run_.levels[level].topics - run_.levels[level].dead;
      counts.push_back(with_commas(live));
      differs = differs || live != trained_.info.levels.at(level).topics;
    }
    if (differs) say("The final model had {} topic{}.", listed(counts), listed(counts) == "1" ? "" : "s");
  }

  const Workspace& workspace_;
  const Lineage& lineage_;
  Methods& methods_;
  const CorpusDescription& about_;
  const Dictionary& dictionary_;
  ModelAsRun run_;
  ModelDescription trained_;  // before any edit
  std::uint64_t distinct_;    // of its documents; all of them, where that was not kept
};

}  // namespace

void write_paragraph(const Workspace& workspace, const Lineage& lineage, Methods& methods) {
  Paragraph(workspace, lineage, methods).write();
}

}  // namespace topicsmith
