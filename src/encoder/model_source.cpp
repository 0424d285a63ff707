#include "topicsmith/encoder/model_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/encoder/hub_cache.h"
#include "topicsmith/encoder/sentence_encoder.h"

namespace topicsmith {
namespace {

/// A name without an owner is of sentence-transformers, as in that library; but the E5s are intfloat's.
std::string repository_of(std::string_view name) {
  if (name.find('/') != std::string_view::npos) return std::string(name);
  const bool is_e5 = name.starts_with("e5-") || name.starts_with("multilingual-e5-");
  return fmt::format("{}/{}", is_e5 ? "intfloat" : "sentence-transformers", name);
}

bool is_on_disk(std::string_view name) {
  std::error_code absent;
  return std::filesystem::exists(name, absent);
}

OpenedModel load_encoder(const std::filesystem::path& folder, ModelSource source) {
  const auto encoder = std::make_shared<const SentenceEncoder>(folder, source.revision ? source.name : "");
  source.checksum = fmt::format("{:016x}", encoder->checksum());
  return {std::move(source), encoder, encoder->dimensions()};
}

OpenedModel open_model_folder(const std::filesystem::path& folder) {
  if (!std::filesystem::is_directory(folder)) {
    throw InputError({folder}, is_on_disk(folder.native()) ? "‹encoder› takes a model's folder, and this is a file"
                                                           : "there is no such folder");
  }
  const std::string path = (std::filesystem::absolute(folder) / "").lexically_normal().parent_path();
  return load_encoder(path, {path});
}

/// Whether the cache has all that is needed. Other tools fetch only what they read, so a file that is not there may
/// yet exist: but one that asked for modules.json was after a sentence model, and took its settings too.
bool is_whole(const CachedModel& cached, std::string_view repository) {
  if (!cached.find("modules.json") && !cached.is_known_absent("modules.json")) return false;
  try {
    SentenceEncoder::gather_files(repository, [&](std::string_view file) { return cached.find(file); });
  } catch (const InputError&) {
    return false;
  }
  return true;
}

OpenedModel open_hub_model(const std::string& repository, const std::optional<std::string>& revision,
                           const Context& context) {
  CachedModel cached(repository, revision, context);
  const bool has_all = !revision && is_whole(cached, repository);  // a recorded model comes here only to be mended
  SentenceEncoder::gather_files(repository, [&](std::string_view file) {
    const bool is_listed = cached.find(file) || std::filesystem::is_symlink(cached.folder() / file);
    return has_all && !is_listed ? std::nullopt : cached.fetch(file);
  });
  cached.finish();
  return load_encoder(cached.folder(), {repository, cached.commit()});
}

OpenedModel find_again(const ModelSource& source, const Context& context) {
  if (!source.revision) return open_model_folder(source.name);
  if (!is_plain_hub_path(source.name)) throw Error("that is no name of a model");
  try {
    // The checksum vouches for the files, at a tenth of the cost of the hub's hashes.
    OpenedModel model = load_encoder(CachedModel(source.name, source.revision, context).folder(), source);
    if (model.source.checksum == source.checksum) return model;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): what is missing or damaged is fetched
  }
  return open_hub_model(source.name, source.revision, context);
}

}  // namespace

OpenedModel open_model(const std::string& name, const Context& context) {
  if (name.empty()) throw UsageError("‹encoder› is empty. Give it auto, a model's name or a folder");
  context.report("Loading the encoder", std::nullopt);
  const bool could_be_on_hub = is_plain_hub_path(name) && std::ranges::count(name, '/') <= 1;
  if (is_on_disk(name) || !could_be_on_hub) return open_model_folder(name);
  return open_hub_model(repository_of(name), std::nullopt, context);
}

OpenedModel reopen_model(const ModelSource& source, const Context& context) {
  std::string cause;
  try {
    OpenedModel model = find_again(source, context);
    if (model.source.checksum == source.checksum) return model;
    cause = fmt::format("it has changed, from the checksum {} to {}", source.checksum, model.source.checksum);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    cause = error.what();
  }
  throw Error(
      fmt::format("new texts need the encoder {}, which made the workspace's vectors: {}. To say where it is "
                  "now, or to encode the documents with another, run import with ‹encoder› and no files",
                  source.name, cause));
}

bool is_usual_model(std::string_view name) {
  const std::string repository = repository_of(name);
  return (repository == kEnglishModel || repository == kMultilingualModel || repository == "intfloat/e5-small-v2") &&
         !is_on_disk(name);
}

bool is_in_cache(std::string_view repository, const Context& context) {
  try {
    return is_whole(CachedModel(std::string(repository), std::nullopt, context), repository);
  } catch (const Error&) {
    return false;  // there is no cache
  }
}

void require_usual_model(const Context& context) {
  for (const std::string_view repository : {kEnglishModel, kMultilingualModel}) {
    if (is_in_cache(repository, context)) return;
  }
  CachedModel(std::string(kEnglishModel), std::nullopt, context).fetch(kModelConfig);
}

}  // namespace topicsmith
