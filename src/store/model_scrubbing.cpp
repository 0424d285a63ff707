#include "topicsmith/store/model_scrubbing.h"

#include "topicsmith/corpus/boilerplate.h"
#include "topicsmith/model/naming.h"
#include "topicsmith/model/phi_column.h"
#include "topicsmith/store/landmark_scrubbing.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_vectors.h"

namespace topicsmith {
namespace {

/// Of the passages in any model's boilerplate, those that some document still has.
std::set<std::uint64_t> passages_in_use(const Snapshot& snapshot, const StoredCorpus& corpus, const Context& context) {
  std::unordered_set<std::uint64_t> listed;
  for (const Part* part : snapshot.parts()) {
    if (part->pruned || !holds_topics(*part)) continue;
    const auto boilerplate = Boilerplate::load(snapshot.checked_folder(*part));
    for (std::size_t i = 0; boilerplate && i < boilerplate->entries().size(); ++i)
      listed.insert(boilerplate->entries()[i].hash);
  }
  std::set<std::uint64_t> used;
  const std::vector<TokenHash> hashes = hash_tokens(corpus.vocabulary);
  for (std::size_t d = 0; d < corpus.documents.size() && !listed.empty(); ++d) {
    context.check();
    const Wording wording = Wording::of(corpus.documents[d], hashes);
    for_each_passage(wording, [&](const Excerpt& passage) {
      if (listed.contains(passage.hash)) used.insert(passage.verbatim(wording));
    });
  }
  return used;
}

/// Returns whether nothing is left for it to act on.
bool scrub_regularizer(RegularizerSpec& spec, const ErasedWords& words) {
  if (auto* network = std::get_if<NetPlsa>(&spec.kind)) {
    std::erase_if(network->edges,
                  [&](const Edge& edge) { return words.has_lost(edge.from) || words.has_lost(edge.to); });
    std::erase_if(network->vertex_weights, [&](const auto& vertex) { return words.has_lost(vertex.first); });
    return network->edges.empty();
  }
  auto* smoothing = std::get_if<SmoothTheta>(&spec.kind);
  if (smoothing == nullptr || smoothing->documents.empty()) return false;
  for (auto i = std::ssize(smoothing->documents); i-- > 0;) {
    if (!words.ids.contains(smoothing->documents[static_cast<std::size_t>(i)])) continue;
    smoothing->documents.erase(smoothing->documents.begin() + i);
    if (smoothing->multipliers.size() > 1) smoothing->multipliers.erase(smoothing->multipliers.begin() + i);
  }
  return smoothing->documents.empty();
}

void scrub_regularizers(std::vector<RegularizerSpec>& specs, const ErasedWords& words) {
  std::vector<RegularizerSpec> left;
  for (RegularizerSpec& spec : specs) {
    if (!scrub_regularizer(spec, words)) left.push_back(std::move(spec));
  }
  specs = std::move(left);
}

void scrub_info(ModelInfo& info, const ErasedWords& words) {
  for (SeededTopic& topic : info.settings.seeded_topics) {
    topic.name = words.blanked(topic.name);
    std::erase_if(topic.words, [&](const std::string& word) { return words.has_lost(word); });
  }
  std::erase_if(info.settings.seeded_topics, [](const SeededTopic& topic) { return topic.words.empty(); });
  scrub_regularizers(info.settings.regularizers, words);
  for (LevelInfo& level : info.levels) {
    for (SeedSupport& seeds : level.seeds)
      std::erase_if(seeds.words, [&](const SeedWordSupport& seed) { return words.has_lost(seed.word); });
  }
}

/// A name that is left with no word is made anew.
void scrub_topics(Model& model, const ErasedWords& words) {
  TopicNamer namer(model.dictionary);
  for (Level& level : model.levels) {
    scrub_regularizers(level.theta_regularizers, words);
    bool has_unnamed = false;
    for (Topic& topic : level.topics) {
      std::erase_if(topic.banned, [&](const std::string& key) { return words.has_lost(key); });
      const std::string name = words.shortened(topic.name);
      has_unnamed = has_unnamed || (name.empty() && !topic.name.empty());
      namer.reserve(topic.name = name);
    }
    if (has_unnamed) namer.name_topics(level);
  }
}

/// Nothing reads the words of a pruned model's row, and nothing can tell whose they were.
std::string without_words(ModelDescription about) {
  about.info.settings.seeded_topics.clear();
  about.info.settings.regularizers.clear();
  for (LevelInfo& level : about.info.levels) level.seeds.clear();
  for (Level& level : about.levels) {
    level.theta_regularizers.clear();
    for (Topic& topic : level.topics) {
      topic.name.clear();
      topic.banned.clear();
    }
  }
  return exact_json(about);
}

}  // namespace

ModelScrubber::ModelScrubber(Change& change, const StoredCorpus& corpus, std::span<const DocumentTrace> traces,
                             bool known, PartId first, ErasedWords& words, const Context& context)
    : change_(change),
      corpus_(corpus),
      traces_(traces),
      known_(known),
      first_(first),
      words_(words),
      context_(context),
      kept_passages_(passages_in_use(change.state(), corpus, context)) {}

std::optional<Token> ModelScrubber::scrubbed(const Token& token, const std::string& modality, bool is_strict) {
  const Vocabulary& live = corpus_.vocabulary;
  const auto same_modality = live.find_modality(modality);
  const auto same = same_modality ? live.find(*same_modality, token.key) : std::nullopt;
  bool is_clean = !words_.has_erased(token.form);
  if (is_strict) is_clean = (same || (!same_modality && modality != kPhraseModality)) && words_.is_kept(token.form);
  if (is_clean && (same || !words_.has_erased(token.key))) return token;
  words_.add_lost(token.form);
  words_.add_lost(token.key);
  if (!same) return std::nullopt;
  Token respelled = token;
  respelled.form = live[*same].form;
  return respelled;
}

ModelScrubber::Tokens ModelScrubber::scrubbed_tokens(const Dictionary& dictionary, const Landmarks* moved,
                                                     bool is_strict) {
  // Landmarks' keys stand for their points.
  const Vocabulary renamed = moved == nullptr ? Vocabulary() : moved->tokens(Corpus({}), {});
  Tokens tokens{.rows = std::vector<std::optional<TokenId>>(dictionary.size()), .differ = moved != nullptr};
  for (const std::string& name : dictionary.tokens().modalities()) {
    const ModalityId modality = tokens.vocabulary.add_modality(name);
    const Range rows = dictionary.rows(modality);
    const std::size_t before = tokens.vocabulary.size();
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      std::optional<Token> token = dictionary.tokens()[row];
      if (row < dictionary.terms() && token->key != kErasedToken) token = scrubbed(*token, name, is_strict);
      if (row >= dictionary.terms() && moved != nullptr) token->key = token->form = renamed[row - rows.begin].key;
      if (token) tokens.rows[row] = tokens.vocabulary.put(*token);
      tokens.differ = tokens.differ || !token || token->form != dictionary.tokens()[row].form;
    }
    if (tokens.vocabulary.size() == before) tokens.vocabulary.put({modality, kErasedToken, kErasedToken, kUnseenCount});
  }
  for (const std::string& type : dictionary.tokens().transaction_types()) tokens.vocabulary.add_transaction_type(type);
  return tokens;
}

std::shared_ptr<const Landmarks> ModelScrubber::moved_landmarks(const Part& part, const Dictionary& dictionary) {
  const auto& landmarks = dictionary.weighting().landmarks;
  if (!landmarks) return nullptr;
  const auto [entry, is_new] = landmarks_.try_emplace(std::string(dictionary.tokens()[dictionary.terms()].key));
  if (!is_new || part.id < first_) return entry->second;
  const bool has_vectors = corpus_.description.info.vectors && has_same_vectors(change_.state(), part);
  std::vector<Corpus> erased;
  for (const DocumentTrace& trace : traces_) {
    if (has_vectors && trace.vectors == corpus_.description.info.vectors->checksum) erased.push_back(trace.documents);
  }
  return entry->second =
             scrub_landmarks(*landmarks, erased, known_, has_vectors ? corpus_.documents : Corpus({}), context_);
}

std::shared_ptr<const Boilerplate> ModelScrubber::shorter_boilerplate(const Dictionary& dictionary) const {
  const auto& boilerplate = dictionary.weighting().boilerplate;
  if (!boilerplate) return nullptr;
  std::vector<Boilerplate::Entry> entries(boilerplate->entries().begin(), boilerplate->entries().end());
  const auto is_gone = [&](const Boilerplate::Entry& entry) { return !kept_passages_.contains(entry.verbatim); };
  return std::erase_if(entries, is_gone) == 0 ? nullptr : std::make_shared<const Boilerplate>(std::move(entries));
}

// Each modality sums to 1 again. One that has nothing left gets the corpus's frequencies; but a model's topic with no
// word left dies, or it would take documents that it has nothing to do with.
void ModelScrubber::scrub_phi(const Part& part, const Dictionary& from, const Tokens& tokens, const Dictionary& to,
                              Level& level) {
  PhiColumns columns = columns_of(level.phi);
  for (std::size_t t = 0; t < columns.size(); ++t) {
    if (columns[t].empty()) continue;
    Topic& topic = level.topics[t];
    std::vector<float> excess(to.size());
    for (const auto [row, weight] : columns[t].excess()) {
      if (const auto target = tokens.rows[row]) excess[*target] = weight;
    }
    const std::vector<float> floors = columns[t].floors();
    const std::vector<double> before = columns[t].totals(from);
    std::vector<double> factors = PhiColumn(excess, floors).totals(to);
    if (factors[0] < 0.5) gutted.emplace(part.id, topic.id);
    topic.dead = topic.dead || (factors[0] == 0 && !topic.background && !kTopicsPart.is(part));
    for (std::size_t m = 0; m < factors.size(); ++m) {
      const bool is_emptied = factors[m] == 0 && before[m] > 0;
      for (std::size_t w = to.rows(m).begin; w < to.rows(m).end && is_emptied; ++w)
        excess[w] = static_cast<float>(to.frequency(w));
      factors[m] = factors[m] == 0 ? 1 : before[m] / factors[m];
    }
    columns[t] = topic.dead ? PhiColumn() : PhiColumn(excess, floors).scaled(to, factors);
  }
  level.phi = phi_of(columns, to);
}

PartId ModelScrubber::first_alike(PartId id) {
  const Part& part = change_.state().part(id);
  std::string contents = part.description;
  for (const StoredFile& file : part.files) contents += " " + file.name + " " + std::to_string(file.checksum);
  const PartId first = written_.try_emplace(contents, id).first->second;
  if (first != id) change_.discard_if_new(id);
  return first;
}

void ModelScrubber::scrub(const Part& part) {
  Part row = part;
  ModelDescription about = kModelPart.description(part);
  if (part.pruned) {
    row.description = without_words(std::move(about));
    if (row.description != part.description) change_.put(row);
    return;
  }
  Model model = load_model_as_stored(change_.state(), part);
  const bool is_strict = part.id >= first_ && !is_outside_model(change_.state(), part);
  const auto landmarks = moved_landmarks(part, model.dictionary);
  const auto boilerplate = is_strict ? shorter_boilerplate(model.dictionary) : nullptr;
  const Tokens tokens = scrubbed_tokens(model.dictionary, landmarks.get(), is_strict);
  const bool differs = tokens.differ || boilerplate;
  if (differs) {
    Weighting weighting = model.dictionary.weighting();
    if (landmarks) weighting.landmarks = landmarks;
    if (boilerplate) weighting.boilerplate = boilerplate;
    Dictionary dictionary(tokens.vocabulary, std::move(weighting));
    for (Level& level : model.levels) scrub_phi(part, model.dictionary, tokens, dictionary, level);
    model.dictionary = std::move(dictionary);
  }
  const std::string stored = exact_json(about);
  scrub_topics(model, words_);
  scrub_info(about.info, words_);
  about.levels = model.levels;
  if (kModelPart.is(part)) {
    about.info.terms = model.dictionary.terms();
    for (std::size_t l = 0; l < about.info.levels.size(); ++l)
      about.info.levels[l].dead = static_cast<int>(std::ranges::count(model.levels[l].topics, true, &Topic::dead));
  }
  if (differs) {
    store_matrices(change_, model, about, context_);
    about.tokens = first_alike(about.tokens.value_or(0));
    for (PartId& phi : about.phis) phi = first_alike(phi);
  }
  row.description = exact_json(about);
  if (differs) {
    change_.rewrite(
        row, [&](const std::filesystem::path& folder) { save_weighting(model.dictionary.weighting(), folder); },
        row.description);
    rewritten.insert(row.id);
  } else if (row.description != stored) {
    change_.put(row);
  }
}

}  // namespace topicsmith
