#include <fmt/format.h>

#include <set>

#include "topicsmith/corpus/boilerplate.h"
#include "topicsmith/model/growing_samples.h"
#include "topicsmith/model/recipe.h"
#include "topicsmith/model/sample.h"
#include "topicsmith/store/json_struct.h"
#include "topicsmith/workspace/calls/recording.h"
#include "topicsmith/workspace/methods/paragraph.h"
#include "topicsmith/workspace/methods/wording.h"

namespace topicsmith {
namespace {

std::string program_in_words(const Paragraph& p) {
  std::set<std::string> versions;
  for (const std::size_t step : p.lineage.path) {
    if (step >= p.lineage.first_import) versions.insert(p.lineage.revision(step).call.version);
  }
  if (versions.contains("")) return "Topicsmith";
  return "Topicsmith " + listed(std::vector(versions.begin(), versions.end()));
}

void tell_counting(Paragraph& p) {
  const Weighting& weighting = p.dictionary.weighting();
  if (weighting.damped) p.say("A term that occurs n times in a document counted as 1 + ln n.");
  if (!weighting.boilerplate) return;
  p.say("Groups of more than three copies or near-copies of a text, {} and very long texts were down-weighted.",
        p.about.analyzer.prose ? "boilerplate such as signatures," : "repeated passages");
}

std::string levels_in_words(const Paragraph& p) {
  const std::vector<LevelInfo>& all = p.trained.info.levels;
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

std::string kind_in_words(Paragraph& p) {
  switch (p.run.settings.model) {
    case ModelKind::kPlsa:
      return fmt::format("probabilistic latent semantic analysis (PLSA; {})", p.cite(kPlsaWork));
    case ModelKind::kLda:
      return fmt::format("latent Dirichlet allocation (LDA; {}), as a maximum a posteriori estimate", p.cite(kLdaWork));
    case ModelKind::kThetaless:
      return fmt::format("a thetaless additively regularised topic model ({})", p.cite(kThetalessWork));
    case ModelKind::kAuto:
    case ModelKind::kArtm:
      break;
  }
  return fmt::format("an additively regularised topic model (ARTM; {})", p.cite(kArtmWork));
}

void tell_kind(Paragraph& p) {
  p.say("Using {}, we fitted {}, with {}.", program_in_words(p), kind_in_words(p), levels_in_words(p));
  if (p.lineage.options(p.lineage.training).contains(kDefaultTopicsKey))
    p.say("The number of topics was the program's own choice for this corpus.");
  if (p.trained.info.levels.size() > 1)
    p.say("Each level was tied to the one above it as in hierarchical ARTM ({}).", p.cite(kHierarchyWork));
  std::size_t seeds = 0;
  for (const SeededTopic& topic : p.run.settings.seeded_topics) seeds += topic.words.size();
  if (seeds > 0) {
    p.say("We guided {} by {} in all.", count_of(p.run.settings.seeded_topics.size(), "topic"),
          count_of(seeds, "seed word"));
  }
  if (p.lineage.step(p.lineage.training).command == "tune") {
    const Json given = p.lineage.options(p.lineage.training);
    const std::string recipe = given.is_null() ? "" : given.value("recipe", "baseline");
    p.say("Its settings were chosen by a search in stages{}, each going on from the best models of the one before.",
          shipped_recipe(recipe).empty() ? "" : fmt::format(" (the recipe \"{}\")", recipe));
  }
}

void tell_regularizers(Paragraph& p) {
  std::vector<RegularizerSpec> specs = p.run.settings.regularizers;
  specs.insert(specs.end(), p.run.recipe.begin(), p.run.recipe.end());
  std::vector<std::string> texts;  // those for each modality read alike
  bool has_relative = false;
  for (const RegularizerSpec& spec : specs) {
    const std::string text = regularizer_in_words(spec);
    if (spec.tau == 0 || std::ranges::count(texts, text) > 0) continue;
    texts.push_back(text);
    has_relative = has_relative || (!spec.absolute && !spec.sparsity);
  }
  if (p.run.own_regularizer) texts.emplace_back("a custom regulariser");
  if (texts.empty()) return;
  p.say("The regulariser{} {} {}{}.", texts.size() == 1 ? "" : "s", was(texts.size()), listed(texts),
        has_relative ? ", where τ is a strength relative to the counts that it acts on" : "");
}

std::string start_in_words(Paragraph& p) {
  if (p.lineage.step(p.lineage.training).command == "bank")
    return fmt::format("a bank of good topics from many earlier models ({})", p.cite(kBankWork));
  const StartKind kind = p.run.settings.start.value_or(StartKind::kRandom);
  if (kind == StartKind::kRandom) return "random topics";
  const std::size_t sample = sample_size(p.dictionary, p.distinct);
  const std::string where = sample < p.distinct ? ", found in a sample of " + count_of(sample, "document") : "";
  if (kind == StartKind::kAnchor) return fmt::format("anchor words ({}){}", p.cite(kAnchorWork), where);
  if (kind == StartKind::kContext)
    return fmt::format("clusters of words' contexts ({}){}", p.cite(kContextWork), where);
  return fmt::format("spectral clusters of the documents (by randomised SVD and varimax; {}; {}){}", p.cite(kSvdWork),
                     p.cite(kVarimaxWork), where);
}

void tell_start(Paragraph& p) {
  p.say("Training started from {}, with the random seed {}.", start_in_words(p), p.run.settings.seed);
  if (p.workspace.model().levels.back().shortlists)
    p.say("To save time, each document followed only its likeliest topics.");
}

void tell_passes(Paragraph& p) {
  const TrainSettings& settings = p.run.settings;
  const std::vector<LevelInfo>& all = p.trained.info.levels;
  const bool is_staged = is_one_of(p.lineage.step(p.lineage.training).command, "tune use");
  std::vector<std::string> counts;
  for (const LevelInfo& level : all) counts.push_back(std::to_string(level.perplexities.size()));
  if (settings.passes) counts = {std::to_string(*settings.passes)};
  const std::string method = settings.online ? fmt::format("Online EM ({})", p.cite(kOnlineWork)) : "The EM algorithm";
  const bool settled = std::ranges::all_of(all, &LevelInfo::converged);
  if (is_staged && !settings.passes) {
    p.say("{} ran{}.", method, settled ? " until the perplexity settled" : " in stages");
    return;
  }
  const char* where = counts.size() > 1 ? " at the successive levels" : " at each level";
  p.say("{} ran for {} pass{}{}{}.", method, listed(counts), listed(counts) == "1" ? "" : "es",
        all.size() > 1 ? where : "", settled ? ", until the perplexity settled" : "");
  const LevelPlan plan = replan_level(settings, p.dictionary, all.size() - 1, p.trained.levels.back().topics);
  const SamplePlan samples = SamplePlan::of(p.distinct, plan.subjects, false);
  if (plan.takes_samples && !settings.passes && is_large(p.distinct - std::min(p.distinct, p.about.info.empty)) &&
      !samples.later.empty() && p.workspace.corpus().vocabulary.transaction_types().empty()) {
    p.say("The early passes read samples, from about {} up, and the last two read the whole corpus.",
          count_of(samples.first, "different document"));
  }
}

}  // namespace

void tell_training(Paragraph& p) {
  if (p.run.source) {
    p.say("A model with {} was trained with another tool, and the documents' topics were inferred with {}.",
          levels_in_words(p), program_in_words(p));
    return;
  }
  tell_counting(p);
  tell_kind(p);
  tell_regularizers(p);
  tell_start(p);
  tell_passes(p);
}

}  // namespace topicsmith
