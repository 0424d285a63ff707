#include "topicsmith/workspace/steps/vectors_step.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/encoder/model_source.h"
#include "topicsmith/model/vector_order.h"
#include "topicsmith/store/encoded_texts.h"
#include "topicsmith/store/parts.h"
#include "topicsmith/store/stored_vectors.h"
#include "topicsmith/text/language_guess.h"

namespace topicsmith {
namespace {

constexpr std::string_view kHowToChangeVectors =
    "To give all the documents other vectors, run import with ‹encoder› or ‹vectors› and no files";

bool may_be_english(const std::string& language) { return is_one_of(ascii_lower(language), "auto en english"); }

/// Whether a twentieth of the texts are not English. An English model would put those together.
bool has_other_languages(std::span<const std::string> texts) {
  std::vector<std::string_view> starts;
  for (const std::string& text : texts) starts.push_back(utf8_prefix(text, 1000));
  return foreign_share(starts) >= 0.05;
}

/// Of the documents from `first` on.
bool has_other_languages(const Corpus& corpus, std::size_t first) {
  constexpr std::size_t kSample = 1000;
  const std::size_t size = corpus.size() - first;
  std::vector<std::string> texts;
  Random random(1);  // even steps could fall on one language of texts that alternate
  for (std::size_t i = 0; i < std::min(size, kSample); ++i)
    texts.emplace_back(utf8_prefix(corpus[first + (size > kSample ? random.below(size) : i)].text(), 1000));
  return has_other_languages(texts);
}

/// The documents that the workspace held, if the same model made their vectors.
Corpus encoded_before(const Snapshot& before, const std::string& checksum) {
  const Part* part = before.find(kCorpusPart);
  const auto about = part == nullptr ? CorpusDescription() : kCorpusPart.description(*part);
  try {
    if (about.info.vectors && about.info.vectors->checksum == checksum) return load_segments(before, about);
  } catch (const DamageError&) {  // NOLINT(bugprone-empty-catch): importing again is how a workspace is mended
  }
  return Corpus({});
}

void require_text(const CorpusDescription& stored, Input* input) {
  const bool has_text = input == nullptr ? stored.analyzer.prose || stored.info.own_tokenizer
                                         : input->is_prose() || input->reading().options.tokenizer;
  if (has_text) return;
  throw UsageError(
      "‹encoder› and a function for ‹vectors› read prose, and these documents are purchases or ready-made tokens. Give "
      "‹vectors› a row for each document instead");
}

}  // namespace

VectorsStep::VectorsStep(const ImportSettings& settings, const CorpusDescription& stored, Input* input,
                         const Context& context)
    : settings_(settings),
      context_(context),
      embedders_(settings.embedders ? settings.embedders : std::make_shared<Embedders>()),
      appends_(input != nullptr && stored.info.documents > 0) {
  const GivenVectors& given = settings.vectors;
  if (settings.encoder == "none") throw UsageError("to do without an encoder, leave out ‹encoder›");
  if (settings.encoder && !given.empty()) throw UsageError("give ‹encoder› or ‹vectors›, not both");
  const bool is_asked = settings.encoder || !given.empty();
  if (!is_asked && !(appends_ && stored.info.vectors)) return;
  if (input == nullptr && stored.info.documents == 0)
    throw UsageError("there are no documents for ‹encoder› or ‹vectors›. Name their files too");
  table_ = given.open_table(context);
  if (appends_ && stored.info.vectors) {
    check_append(*stored.info.vectors);
  } else if (appends_ && table_) {
    throw UsageError(
        fmt::format("the workspace's documents have no vectors, so new ones cannot. {}", kHowToChangeVectors));
  }
  if (table_) return;
  require_text(stored, input);
  if (!given.function) {
    prepare_encoder(stored);
  } else {
    source_.embedder =
        appends_ && stored.info.vectors ? with_checks(given.function, *stored.info.vectors) : given.function;
  }
}

void VectorsStep::check_append(const VectorsInfo& stored) const {
  if (stored.encoder && !settings_.vectors.empty()) {
    throw UsageError(fmt::format("{} made the workspace's vectors, and encodes new documents too. Leave out ‹vectors›",
                                 *stored.encoder));
  }
  if (!stored.encoder && settings_.vectors.empty()) {
    throw UsageError(
        fmt::format("the workspace's vectors are your own, so new documents need ‹vectors› too, with {} "
                    "numbers each. {}",
                    stored.dimensions, kHowToChangeVectors));
  }
  if (table_) require_same_width(table_->columns(), stored);
}

void VectorsStep::prepare_encoder(const CorpusDescription& stored) {
  const std::string name = settings_.encoder.value_or("auto");
  const std::optional<VectorsInfo> kept = appends_ ? stored.info.vectors : std::nullopt;
  if (name == "auto" && kept) {
    source_ = {*kept, embedders_->of(*kept, context_)};
    return;
  }
  if (name != "auto") {
    source_ = embedders_->named(name, context_);
    if (!kept || kept->checksum == source_.info.checksum) return;
    throw UsageError(
        fmt::format("{} made the workspace's vectors, and {} is not the same model. Leave out ‹encoder›. {}",
                    kept->encoder.value_or(""), quote(name), kHowToChangeVectors));
  }
  if (may_be_english(settings_.language.value_or(stored.analyzer.language))) {
    require_usual_model(context_);
    awaits_language_ = true;
  } else {
    source_ = embedders_->named(std::string(kMultilingualModel), context_);
  }
}

void VectorsStep::store_table(Change& change, StoredCorpus& corpus, std::size_t first) const {
  const CorpusDescription& about = corpus.description;
  const std::size_t documents = corpus.documents.size() - first;
  if (table_->rows() != documents) {
    const bool is_split = about.split || settings_.input.split;
    throw InputError(
        {table_->name()},
        fmt::format("it has {} for {}. Give one for each, in their order{}", count_of(table_->rows(), "row"),
                    count_of(documents, is_split ? "passage" : "document"),
                    is_split ? ": with ‹split›, each passage is a document" : ", and zeros for an empty one"));
  }
  TextVectors vectors;
  const auto vectors_of = [&](std::size_t document) {
    vectors = table_->vectors(document - first, corpus.documents[document].text_bytes());
    return vectors.view();
  };
  while (about.vectors.size() < about.segments.size()) add_segment_vectors(change, corpus, vectors_of, context_);
}

std::uint64_t VectorsStep::store_encoded(Change& change, const Snapshot& before, StoredCorpus& corpus,
                                         std::size_t first, Reading& reading) const {
  const CorpusDescription& about = corpus.description;
  VectorsInfo& info = corpus.description.info.vectors.value();
  EncodedTexts texts(change.state().root, info.encoder ? std::optional(info.checksum) : std::nullopt);
  // To look through the stored texts costs about as much as to encode a thousandth of them.
  if (info.encoder && 1000 * (corpus.documents.size() - first) > first)
    texts.reuse(encoded_before(before, info.checksum), context_);
  texts.encode(corpus.documents, first, *source_.embedder, context_);
  if (texts.resumed() > 0)
    reading.note(fmt::format("went on after {} that were encoded before", count_of(texts.resumed(), "text")));
  if (info.dimensions == 0) info.dimensions = texts.dimensions();
  if (info.dimensions == 0) throw UsageError("‹vectors› gave only zeros");
  while (about.vectors.size() < about.segments.size())
    add_segment_vectors(change, corpus, [&](std::size_t document) { return texts[document - first]; }, context_);
  return texts.encoded();
}

std::uint64_t VectorsStep::run(Change& change, const Snapshot& before, StoredCorpus& corpus, Reading& reading) {
  if (awaits_language_) {
    const bool is_mixed = has_other_languages(corpus.documents, 0);
    source_ = embedders_->named(std::string(is_mixed ? kMultilingualModel : kEnglishModel), context_);
  }
  if (!table_ && !source_.embedder) return 0;
  CorpusDescription& about = corpus.description;
  const bool is_same_model =
      about.info.vectors && source_.info.encoder && about.info.vectors->checksum == source_.info.checksum;
  // To name the same model again only says where it is now. Its vectors are still stored anew, which mends damage.
  const bool extends = about.info.vectors && appends_;
  const std::string old_checksum = about.info.vectors.value_or(VectorsInfo()).checksum;
  const std::uint64_t old_content = vectors_checksum(before, about);
  if (!extends) about.vectors.clear();
  VectorsInfo& info = extends ? *about.info.vectors : about.info.vectors.emplace(source_.info);
  if (is_same_model) std::tie(info.encoder, info.revision) = std::tie(source_.info.encoder, source_.info.revision);

  const std::size_t first =
      about.vectors.empty() ? 0 : corpus.documents.rows().documents_of(about.vectors.size() - 1).end;
  std::uint64_t encoded = 0;
  if (table_) {
    info.dimensions = table_->columns();
    store_table(change, corpus, first);
    if (info.documents == 0) throw InputError({table_->name()}, "it holds only zeros");
  } else {
    encoded = store_encoded(change, before, corpus, first, reading);
  }
  if (info.checksum.empty()) {
    // After an append, the checksum is still that of the first import's vectors.
    const std::uint64_t content = vectors_checksum(change.state(), about);
    info.checksum = content == old_content ? old_checksum : fmt::format("{:016x}", content);
  }
  corpus.documents = load_segments(change.state(), about, corpus.documents.rows());
  if (table_ && first == 0 && vectors_seem_shuffled(corpus.documents, corpus.vocabulary)) {
    reading.note(
        "documents with the same words have no nearer ‹vectors› than any others. Are the rows in the documents' order? "
        "If not, the topics will mean nothing");
  }
  if (info.encoder == kEnglishModel && !awaits_language_ && has_other_languages(corpus.documents, first)) {
    reading.note(
        fmt::format("{} reads only English, and some of these texts are not. For them, run import with "
                    "‹encoder={}› and no files",
                    kEnglishModel, kMultilingualModel));
  }
  return encoded;
}

std::string_view choose_usual_model(const std::string& language, std::span<const std::string> texts) {
  return may_be_english(language) && !has_other_languages(texts) ? kEnglishModel : kMultilingualModel;
}

std::optional<std::string> encoder_advice(const Snapshot& snapshot) {
  constexpr double kShortTextWords = 30;  // without stop words
  constexpr std::uint64_t kFewestTexts = 100;
  const CorpusDescription about = snapshot.description(kCorpusPart);
  if (about.info.vectors || !about.analyzer.prose || about.info.documents < kFewestTexts) return std::nullopt;
  if (ratio(about.info.modalities.at(0).tokens, about.info.documents - about.info.empty) >= kShortTextWords)
    return std::nullopt;
  return "these texts are short, so an encoder would help their topics and search. Add ‹encoder=auto›, which fetches "
         "one";
}

}  // namespace topicsmith
