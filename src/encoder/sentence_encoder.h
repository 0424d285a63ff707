#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "topicsmith/corpus/embedder.h"
#include "topicsmith/encoder/encoder_settings.h"

namespace topicsmith {

/// A sentence model of the BERT family, run from its own files.
class SentenceEncoder : public Embedder {
 public:
  /// A file that is missing, damaged or of another kind of model gets an InputError that names it. `name` is the
  /// model's name on the hub, if it has one: only that, or else the folder's, tells that a model is an E5.
  explicit SentenceEncoder(const std::filesystem::path& folder, std::string_view name = {});
  ~SentenceEncoder() override;

  /// Asks `fetch` for each file that the constructor would read, the small ones first. Throws before it asks for the
  /// weights if those show a model that cannot be run, and throws if a needed file is not there.
  static void gather_files(std::string_view name, ModelFiles fetch);

  [[nodiscard]] std::size_t dimensions() const;
  /// Of all that decides the vectors. It is the same on every machine, wherever the folder is. Each call reads
  /// all the weights.
  [[nodiscard]] std::uint64_t checksum() const;

  /// The ids that the model would be given for a whole text, with no prompt and however many they are.
  [[nodiscard]] std::vector<std::uint32_t> tokens(std::string_view text) const;

  /// A text that fits the model is one passage, and a blank one has none. It reports no progress.
  [[nodiscard]] std::vector<TextVectors> embed(std::span<const std::string_view> texts, TextRole role,
                                               const Context& context) const override;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace topicsmith
