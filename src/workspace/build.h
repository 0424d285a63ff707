#pragma once

#include <filesystem>

#include "topicsmith/corpus/filter.h"
#include "topicsmith/formats/input.h"
#include "topicsmith/workspace/embedders.h"
#include "topicsmith/workspace/info.h"

// The operations that write a workspace. Each makes one revision, or leaves the workspace as it was.
namespace topicsmith {

/// The lemma of a word in lower case; nothing leaves it to the stemmer.
using Lemmatizer = std::function<std::optional<std::string>(const std::string& form)>;

struct ImportSettings {
  InputOptions input;
  std::optional<std::string> language;
  FrequencyFilter filter;
  std::vector<ModalityChoice> modalities;
  bool phrases = true;
  std::vector<std::string> stop_words;       // files
  std::vector<std::string> more_stop_words;  // the words themselves
  bool default_stop_words = true;
  std::optional<std::string> lemmas;
  Lemmatizer lemmatizer;
  // These three may also be among the input's paths, where they can be told by their content.
  std::optional<std::string> dictionary;
  std::optional<std::string> cooccurrences;
  std::optional<std::string> model;
  // With one of these two, the input may be empty: the workspace's documents then get these vectors.
  std::optional<std::string> encoder;  // auto, a name on the hub, or a folder
  GivenVectors vectors;
  std::shared_ptr<Embedders> embedders;  // optional: keeps the encoder loaded for later calls
  bool replace = false;                  // a corpus that the workspace already has
  bool append = false;                   // to it, with the settings that it was imported with
  bool replace_known = false;            // and then a document takes the place of the one with its id

  [[nodiscard]] bool only_gives_vectors() const {
    return (encoder || !vectors.empty()) && input.paths.empty() && !input.in_memory && !input.token_lists;
  }
  /// Whether the folder need not be a workspace yet.
  [[nodiscard]] bool may_create() const { return !append && !only_gives_vectors(); }
};

WorkspaceInfo import_documents(const std::filesystem::path& root, const ImportSettings& settings,
                               const Context& context = {});

/// Trains a new model version, indexes the documents with it, and makes it current.
WorkspaceInfo train(const std::filesystem::path& root, const TrainSettings& settings, const Context& context = {});

/// Both of the above. If the input has a model, that is taken in place of training, with the settings' document passes
/// and regularisers of Θ.
WorkspaceInfo build(const std::filesystem::path& root, ImportSettings import_settings, TrainSettings train_settings,
                    const Context& context = {});

}  // namespace topicsmith
