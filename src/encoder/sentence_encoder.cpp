#include "topicsmith/encoder/sentence_encoder.h"

#include <fmt/core.h>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/parallel.h"
#include "topicsmith/encoder/bert.h"
#include "topicsmith/encoder/passage_choice.h"
#include "topicsmith/encoder/tokenizer_file.h"

namespace topicsmith {
namespace {

// Attention's cost grows with a passage's length, and its vector gets vaguer.
constexpr std::size_t kPassageTokens = 256;
constexpr std::size_t kDocumentTokens = 2048;

EncoderSettings read_folder(const std::filesystem::path& folder, std::string_view name) {
  std::error_code ignored;
  const std::string named =
      name.empty() ? std::filesystem::absolute(folder, ignored).lexically_normal().string() : std::string(name);
  return read_encoder_settings(named, [&](std::string_view file) {
    return std::filesystem::exists(folder / file, ignored) ? std::optional(folder / file) : std::nullopt;
  });
}

Bert::Tokens framed_tokens(const ModelTokenizer& tokenizer, std::string_view text, std::size_t most) {
  Bert::Tokens ids{tokenizer.opening};
  for (const ModelToken& token : tokenizer.tokenize(text)) ids.push_back(token.id);
  ids.resize(std::min(ids.size(), most - 1));
  ids.push_back(tokenizer.closing);
  return ids;
}

}  // namespace

struct SentenceEncoder::Parts {
  explicit Parts(EncoderSettings read) : settings(std::move(read)) {
    settings.max_tokens = std::min(settings.max_tokens, kDocumentTokens);
    parallel_for({}, {0, 2}, 1, [&](Range job) {
      if (job.begin == 0) pieces = read_tokenizer(settings);
      if (job.begin == 1) bert.emplace(settings.shape, settings.weights);
    });
  }

  [[nodiscard]] PassageLimits limits(std::string_view prompt) const {
    const std::size_t passage = std::min(settings.max_tokens, kPassageTokens);
    const std::size_t taken = framed_tokens(pieces.tokenizer, prompt, passage - 1).size();
    return {settings.max_tokens - taken, passage - taken, kDocumentTokens / passage};
  }

  EncoderSettings settings;
  TokenizerFile pieces;
  std::optional<Bert> bert;
};

SentenceEncoder::SentenceEncoder(const std::filesystem::path& folder, std::string_view name)
    : parts_(std::make_unique<Parts>(read_folder(folder, name))) {}

SentenceEncoder::~SentenceEncoder() = default;

void SentenceEncoder::gather_files(std::string_view name, ModelFiles fetch) { read_encoder_settings(name, fetch); }

std::size_t SentenceEncoder::dimensions() const { return parts_->settings.shape.width; }

std::uint64_t SentenceEncoder::checksum() const {
  // The settings count by their meaning. The weights' header has the other sizes.
  const EncoderSettings& settings = parts_->settings;
  return hash_bytes(fmt::format("{} {} {} {} {} {} {} {}\n{}", parts_->bert->file().checksum(), parts_->pieces.checksum,
                                settings.shape.heads, settings.shape.epsilon, static_cast<int>(settings.shape.pooling),
                                settings.max_tokens, settings.lowercase, settings.query_prompt,
                                settings.document_prompt));
}

std::vector<std::uint32_t> SentenceEncoder::tokens(std::string_view text) const {
  return framed_tokens(parts_->pieces.tokenizer, text, std::numeric_limits<std::size_t>::max());
}

std::vector<TextVectors> SentenceEncoder::embed(std::span<const std::string_view> texts, TextRole role,
                                                const Context& context) const {
  const EncoderSettings& settings = parts_->settings;
  const ModelTokenizer& tokenizer = parts_->pieces.tokenizer;
  const std::string& prompt = role == TextRole::kQuery ? settings.query_prompt : settings.document_prompt;
  const PassageLimits limits = parts_->limits(prompt);

  std::vector<std::vector<Range>> chosen(texts.size());
  parallel_for(context, {0, texts.size()}, 16, [&](Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) chosen[i] = choose_passages(texts[i], tokenizer, limits);
  });
  std::vector<std::string_view> passages;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    for (const Range bytes : chosen[i]) passages.push_back(texts[i].substr(bytes.begin, bytes.size()));
  }

  // Each is tokenised again, so that its vector is that of its own text.
  std::vector<Bert::Tokens> tokens(passages.size());
  parallel_for(context, {0, passages.size()}, 16, [&](Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i)
      tokens[i] = framed_tokens(tokenizer, std::string(prompt).append(passages[i]), settings.max_tokens);
  });
  std::vector<float> vectors(passages.size() * dimensions());
  parts_->bert->encode(tokens, context, vectors);

  std::vector<TextVectors> results(texts.size());
  for (std::size_t i = 0, row = 0; i < texts.size(); ++i) {
    for (const Range bytes : chosen[i]) {
      results[i].add(static_cast<std::uint32_t>(bytes.begin), static_cast<std::uint32_t>(bytes.size()),
                     std::span(vectors).subspan(row++ * dimensions(), dimensions()));
    }
  }
  return results;
}

}  // namespace topicsmith
