#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/corpus/embedder.h"

// From what a user names, or a workspace has recorded, to a model that is ready to run.
namespace topicsmith {

// The two that `auto` chooses between.
inline constexpr std::string_view kEnglishModel = "sentence-transformers/all-MiniLM-L6-v2";
inline constexpr std::string_view kMultilingualModel = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/// Of one of those two, roughly, so that it can be told without the network.
constexpr std::uint64_t download_bytes(std::string_view model) {
  return model == kEnglishModel ? 91'000'000 : 480'000'000;
}

struct ModelSource {
  std::string name;                     // OWNER/NAME on the hub, or the absolute path of a folder
  std::optional<std::string> revision;  // the hub's commit
  std::string checksum;
};

struct OpenedModel {
  ModelSource source;
  std::shared_ptr<const Embedder> encoder;
  std::size_t dimensions = 0;
};

/// A folder, if there is one of that name; or else a model of the hub, which is fetched unless the cache has it.
OpenedModel open_model(const std::string& name, const Context& context);

/// The very same model again. Throws, with the way out, if it has changed or cannot be had.
OpenedModel reopen_model(const ModelSource& source, const Context& context);

/// Whether the name stands for one of the three models that the docs describe, and for no folder.
bool is_usual_model(std::string_view name);

/// Whether a model of the hub needs no download.
bool is_in_cache(std::string_view repository, const Context& context);

/// For `auto`, before the language is known: throws if neither of its models is in the cache or can be fetched.
void require_usual_model(const Context& context);

}  // namespace topicsmith
