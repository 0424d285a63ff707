#include "topicsmith/workspace/shards.h"

#include <algorithm>
#include <numeric>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/mapped_file.h"
#include "topicsmith/corpus/builder.h"
#include "topicsmith/formats/input.h"
#include "topicsmith/model/trainer.h"
#include "topicsmith/store/model_step.h"
#include "topicsmith/store/packed.h"
#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/steps/import_step.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {
namespace {

/// Partitions cannot learn their languages apart from each other.
AnalyzerSettings shared_analyzer(const ImportSettings& settings, bool prose) {
  AnalyzerSettings analyzer = analyzer_of(settings, prose);
  if (prose && analyzer.language == "auto") analyzer.language = "english,russian";
  return analyzer;
}

FieldRoles fields_of(const ImportSettings& settings) {
  FieldRoles fields = settings.input.fields;
  for (const ModalityChoice& choice : settings.modalities) {
    if (!comes_from_prose(choice.name)) fields.modalities.push_back(choice.name);
  }
  return fields;
}

std::pair<CorpusDescription, std::vector<std::vector<TokenId>>> describe_census(const Census& whole,
                                                                                const ImportSettings& settings) {
  CorpusDescription about{.fields = fields_of(settings),
                          .split = settings.input.split,
                          .analyzer = shared_analyzer(settings, whole.prose.value_or(true)),
                          .filter = settings.filter,
                          .modalities = settings.modalities,
                          .awaits_documents = true,
                          .phrases = settings.phrases};
  auto usable = filter_tokens(whole.vocabulary, whole.documents, about.analyzer.prose, about.filter);
  count_tokens(whole.vocabulary, usable, about);
  return {std::move(about), std::move(usable)};
}

/// The phrases, as yet in no document, so that those of documents imported later are counted.
Vocabulary known_phrases(const Vocabulary& whole) {
  Vocabulary known;
  const auto phrases = whole.find_modality(kPhraseModality);
  if (!phrases) return known;
  for (const std::string& name : whole.modalities()) known.add_modality(name);
  for (std::size_t id = 0; id < whole.size(); ++id) {
    if (const Token token = whole[id]; token.modality == *phrases) known.put({token.modality, token.key, token.form});
  }
  return known;
}

bool has_only_tables(const Input& input) {
  return std::ranges::all_of(input.formats(), [](std::string_view format) {
    using enum InputFormat;
    return format == describe(kCsv) || format == describe(kJson) || format == describe(kWorkbook);
  });
}

/// Once all is read.
IdRules id_rules_of(const Input& input, const InputOptions& options, std::span<const std::string> ids) {
  if (!input.has_numbered() || input.has_field(options.fields.id.value_or("id")))
    return {.refuses_repeats = has_only_tables(input)};
  // Passages have more than a number, and so may some lines of a file.
  for (std::size_t row = 0; row < ids.size(); ++row) {
    if (ids[row] != numbered_id(options.prefix(), row + 1)) return {};
  }
  return {.number_prefix = options.prefix()};
}

bool fits(const Shard& shard, std::size_t tokens) {
  return std::ranges::all_of(shard.counts.columns, [&](TokenId token) { return token < tokens; });
}

void require_encoded(const Shard& shard, const Level& level) {
  if (!fits(shard, level.phi.rows)) throw UsageError("the shard is not encoded for this model");
}

ClusterStep unpack_step(std::string_view bytes, const Dictionary& dictionary) {
  Unpacker unpacker(bytes);
  ClusterStep step{unpack_level(unpacker, dictionary), unpacker.take<bool>(), unpacker.take<float>()};
  Matrix<float> negligible(step.level.phi.is_sparse() ? 2 * dictionary.modality_count() : 0, step.level.topics.size());
  unpacker.take_into(negligible.view().cells());
  step.negligible = share(std::move(negligible));
  return step;
}

std::string packed_counts(const ClusterCounts& counts) {
  Packer packer;
  pack(packer.add(counts.values), counts.n_wt);
  return std::move(packer).finish();
}

}  // namespace

SparseMatrix Shard::rows(std::span<const std::size_t> documents) const {
  SparseMatrix some;
  for (const std::size_t row : documents)
    some.offsets.push_back(some.offsets.back() + counts.offsets.at(row + 1) - counts.offsets[row]);
  some.columns.resize(some.offsets.back());
  some.values.resize(some.offsets.back());
  for (std::size_t i = 0; i < documents.size(); ++i) {
    const Range cells = counts.cells(documents[i]);
    std::copy_n(counts.columns.data() + cells.begin, cells.size(), some.columns.data() + some.offsets[i]);
    std::copy_n(counts.values.data() + cells.begin, cells.size(), some.values.data() + some.offsets[i]);
  }
  return some;
}

std::string Shard::packed() const {
  Packer packer;
  pack(packer, counts);
  for (const std::string& id : ids) packer.add(id);
  packer.add(std::uint64_t{files.size()});
  for (const auto& [name, bytes] : files) packer.add(name).add(bytes);
  return std::move(packer).finish();
}

Shard Shard::unpack(std::string_view bytes) {
  Unpacker unpacker(bytes);
  Shard shard{.counts = unpack_sparse_matrix(unpacker)};
  while (shard.ids.size() < shard.counts.rows()) shard.ids.push_back(unpacker.take<std::string>());
  shard.files.resize(unpacker.take<std::uint64_t>());
  for (auto& file : shard.files) file = {unpacker.take<std::string>(), unpacker.take<std::string>()};
  return shard;
}

void Census::absorb(const Census& other) {
  if (prose && other.prose && prose != other.prose)
    throw UsageError("prose and ready-made tokens cannot be mixed in one corpus");
  vocabulary.absorb(other.vocabulary);
  documents += other.documents;
  if (!prose) prose = other.prose;
}

std::string Census::packed() const {
  Packer packer;
  pack(packer, vocabulary);
  packer.add(documents).add(prose.value_or(false));
  return std::move(packer).finish();
}

Census Census::unpack(std::string_view bytes) {
  Unpacker unpacker(bytes);
  Census census{unpack_vocabulary(unpacker), unpacker.take<std::uint64_t>(), unpacker.take<bool>()};
  if (census.documents == 0) census.prose.reset();
  return census;
}

std::tuple<Shard, Census, IdRules> read_shard(const ImportSettings& settings, const std::filesystem::path& scratch,
                                              const Context& context) {
  if (settings.encoder || !settings.vectors.empty())
    throw UsageError("‹encoder› and ‹vectors› cannot be used on a cluster");
  InputOptions options = settings.input;
  options.fields = fields_of(settings);
  Input input(options, context);
  input.require_only_documents();
  if (input.reading().options.format == InputFormat::kTransactions)
    throw UsageError("a client's transactions may lie in any partition, so they are read on one machine");
  Census census{.prose = input.is_prose()};
  AnalyzerSettings analyzer = shared_analyzer(settings, input.is_prose());
  SurveyedSource source(input, analyzer, /*is_first=*/false);
  census.documents = build_segment(source, census.vocabulary, scratch, context).documents;
  if (!census.vocabulary.transaction_types().empty())
    throw UsageError("tokens that are tied in transactions cannot be trained on a cluster");
  const CorpusSegment segment(scratch);
  Shard shard;
  for (std::size_t row = 0; row < segment.size(); ++row) {
    shard.ids.emplace_back(Document(segment, row).id());
    for (const auto [token, count] : Document(segment, row).counts()) shard.counts.add(token, count);
    shard.counts.end_row();
  }
  if (settings.phrases && input.is_prose()) {
    for (const auto& file : std::filesystem::directory_iterator(scratch))
      shard.files.emplace_back(file.path().filename(), MappedFile(file.path()).bytes());
  }
  IdRules rules = id_rules_of(input, options, shard.ids);
  return {std::move(shard), std::move(census), std::move(rules)};
}

std::vector<std::string> ids_in_whole(const Shard& shard, const std::optional<std::string>& number_prefix,
                                      std::uint64_t start, const std::vector<std::size_t>& repeats) {
  std::vector<std::string> ids = shard.ids;
  if (number_prefix) {
    for (std::size_t row = 0; row < ids.size(); ++row) ids[row] = numbered_id(*number_prefix, start + row + 1);
  }
  for (const std::size_t row : repeats) ids.at(row) = renamed_id(ids.at(row), start + row + 1);
  return ids;
}

Model blank_model(const Census& whole, const ImportSettings& import_settings, const TrainSettings& settings) {
  if (whole.vocabulary.size() == 0) throw Error("there are no documents with a word other than stop words and numbers");
  if (settings.keep_repeats == false)
    throw UsageError("copies may lie in any partition, so ‹keep_repeats› cannot be off on a cluster");
  const auto [about, usable] = describe_census(whole, import_settings);
  return {choose_dictionary(about, whole.vocabulary, usable, settings), whole.documents};
}

Shard encode_shard(const Shard& shard, const Census& own, const Model& blank) {
  if (!fits(shard, own.vocabulary.size())) throw UsageError("the census is not that of the shard");
  std::vector<std::size_t> all(shard.ids.size());
  std::iota(all.begin(), all.end(), 0);
  return {shard.ids, weigh_rows(shard.counts, all, blank.dictionary.rows_of(own.vocabulary), blank.dictionary).tokens};
}

std::string packed(const ClusterStep& step) {
  Packer packer;
  pack(packer, step.level);
  packer.add(step.thetaless).add(step.tolerance).add(step.negligible.cells());
  return std::move(packer).finish();
}

ClusterCounts unpack_counts(std::string_view counts) {
  Unpacker unpacker(counts);
  return {unpacker.take<std::vector<double>>(), unpack_sparse_matrix(unpacker)};
}

std::string count_shard(const Shard& shard, const Model& blank, std::string_view step, const Context& context) {
  const ClusterStep unpacked = unpack_step(step, blank.dictionary);
  require_encoded(shard, unpacked.level);
  const LooseDocuments documents{
      .size = shard.counts.rows(),
      .read = [&](std::span<const std::size_t> rows) { return without_transactions(shard.rows(rows)); },
      .cells = [&](std::size_t row) { return shard.counts.cells(row).size(); }};
  const Collection blocks(documents, blank.dictionary, context, {.cached_bytes = 0});
  return packed_counts(count_for_cluster(blocks, blank, unpacked, context));
}

std::string add_counts(std::string_view first, std::string_view second) {
  ClusterCounts sum = unpack_counts(first);
  sum.add(unpack_counts(second));
  return packed_counts(sum);
}

Mixtures fit_shard(const Shard& shard, const Model& model, const Level& level, const Context& context) {
  require_encoded(shard, level);
  return fit_theta({0, without_transactions(shard.counts)}, level.phi, inference_rules(model, level), context);
}

WorkspaceInfo train_on_cluster(const std::filesystem::path& root, const Census& whole,
                               const ImportSettings& import_settings, const TrainSettings& settings,
                               const Cluster& cluster, const Context& context) {
  check_for_cluster(settings);
  Change change(root, true);
  if (change.state().revision.id > 0 && !import_settings.replace)
    throw Error(root.native() + " already holds a workspace. Add ‹force=true› to replace it");
  change.return_to(Revision());
  Model model = blank_model(whole, import_settings, settings);
  const Collection collection(documents_on(cluster, whole.documents), model.dictionary, context);
  StoredCorpus corpus{describe_census(whole, import_settings).first,
                      whole.prose == true ? known_phrases(whole.vocabulary) : Vocabulary(), Corpus({})};
  corpus.description.has_kept_phrases = corpus.vocabulary.size() > 0;
  Trainer trainer(collection, corpus.description.analyzer, {}, context);
  TrainSettings used = settings;
  const std::vector<std::string> notes = trainer.fill_in_topics(used);
  const std::vector<TrainedLevel> trained = trainer.train(used);
  for (const TrainedLevel& level : trained) model.levels.push_back(level.level);

  corpus.store(change);
  model_step(change, corpus, model, Collection(corpus.documents, corpus.vocabulary, model.dictionary, context),
             {.settings = used, .levels = describe_training(trained)}, context);
  WorkspaceInfo info = describe(change.state());
  info.notes.insert(info.notes.begin(), notes.begin(), notes.end());
  change.commit("train", context, "on a cluster");
  return info;
}

}  // namespace topicsmith
