#include "topicsmith/encoder/tokenizer_file.h"

#include <fmt/core.h>

#include "topicsmith/base/base64.h"
#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/encoder/model_file.h"
#include "topicsmith/encoder/unigram.h"
#include "topicsmith/encoder/word_piece.h"
#include "topicsmith/text/characters.h"

namespace topicsmith {
namespace {

/// The time to cut a text grows with the longest piece. Real ones have under 100 bytes.
constexpr std::size_t kLongestPiece = 256;

std::uint32_t checked_id(std::uint64_t id, const EncoderSettings& settings) {
  if (id >= settings.shape.vocabulary)
    throw InputError({settings.tokenizer}, "it has more tokens than config.json says, so it is another model's");
  return static_cast<std::uint32_t>(id);
}

std::string_view checked_piece(std::string_view piece, const EncoderSettings& settings) {
  if (piece.size() > kLongestPiece) throw_damaged_model(settings.tokenizer, "a token is far too long");
  return piece;
}

class TokenizerJson {
 public:
  TokenizerJson(const EncoderSettings& settings, const std::string& bytes)
      : settings_(settings), json_(settings.tokenizer, bytes), model_(json_.root()["model"]) {}

  [[nodiscard]] ModelTokenizer read() const {
    // Older files do not name the model.
    const auto type = json_.find<std::string_view>(model_, "type");
    if (type && !is_one_of(*type, "WordPiece Unigram")) refuse("the tokenizer", *type);
    ModelTokenizer tokenizer{.subwords = model_["vocab"].is_array() ? read_unigram() : read_word_piece()};
    read_added_tokens(tokenizer);
    read_frame(tokenizer);
    return tokenizer;
  }

 private:
  using Value = ModelJson::Value;

  [[noreturn]] void refuse(std::string_view part, std::string_view type) const {
    throw_unsupported_model(json_.name(), fmt::format("{} {}", part, quote(type)));
  }
  [[nodiscard]] std::string_view type_of(const Value& step) const {
    return json_.find<std::string_view>(step, "type").value_or("none");
  }
  [[nodiscard]] std::uint32_t id_of(const Value& value) const {
    return checked_id(json_.as<std::uint64_t>(value, "id"), settings_);
  }
  [[nodiscard]] std::string_view piece_of(const Value& value) const {
    return checked_piece(json_.as<std::string_view>(value, "token"), settings_);
  }

  /// The steps of a stage, which is one step or a sequence. Each must be of an allowed type.
  [[nodiscard]] std::vector<Value> steps(std::string_view stage, std::string_view list,
                                         std::string_view allowed) const {
    std::vector<Value> found{json_.root()[stage]};
    if (const auto sequence = json_.find<simdjson::dom::array>(found[0], list)) {
      found.clear();
      for (const Value step : *sequence) found.push_back(step);
    }
    if (found.empty()) json_.refuse(stage);
    for (const Value& step : found) {
      if (!is_one_of(type_of(step), allowed)) refuse(fmt::format("the {}", stage), type_of(step));
    }
    return found;
  }

  [[nodiscard]] std::unique_ptr<const Subwords> read_word_piece() const {
    const auto vocabulary = json_.get<simdjson::dom::object>(model_, "vocab");
    std::ignore = steps("pre_tokenizer", "pretokenizers", "BertPreTokenizer");
    const Value normalizer = steps("normalizer", "normalizers", "BertNormalizer").front();
    const bool lowercase = json_.get<bool>(normalizer, "lowercase");
    auto pieces = std::make_unique<WordPiece>(
        WordPiece::Rules{
            .clean = json_.get<bool>(normalizer, "clean_text"),
            .split_ideographs = json_.get<bool>(normalizer, "handle_chinese_chars"),
            .strip_accents = json_.find<bool>(normalizer, "strip_accents").value_or(lowercase),
            .lowercase = lowercase || settings_.lowercase,
            .longest_word = json_.get<std::uint64_t>(model_, "max_input_chars_per_word"),
            .continuation = std::string(json_.get<std::string_view>(model_, "continuing_subword_prefix")),
        },
        id_of(vocabulary[json_.get<std::string_view>(model_, "unk_token")]));
    for (auto [piece, id] : vocabulary) pieces->add(checked_piece(piece, settings_), id_of(simdjson::dom::element{id}));
    return pieces;
  }

  [[nodiscard]] std::unique_ptr<const Subwords> read_unigram() const {
    if (settings_.lowercase) refuse("with SentencePiece, the setting", "do_lower_case");
    if (json_.find<bool>(model_, "byte_fallback") == true) refuse("the setting", "byte_fallback");
    if (type_of(steps("pre_tokenizer", "pretokenizers", "WhitespaceSplit Metaspace").back()) != "Metaspace")
      json_.refuse("pre_tokenizer");
    CharacterMap map;
    for (const Value& step : steps("normalizer", "normalizers", "Precompiled Replace Strip none")) {
      // Runs of spaces, and those at the ends, give no tokens anyway.
      if (type_of(step) == "Replace" && json_.find<std::string_view>(step["pattern"], "Regex") != " {2,}")
        refuse("the normalizer", "Replace");
      if (type_of(step) != "Precompiled") continue;
      auto table = CharacterMap::read(decode_base64(json_.get<std::string_view>(step, "precompiled_charsmap")));
      if (!table) json_.refuse("precompiled_charsmap");
      map = std::move(*table);
    }
    auto pieces = std::make_unique<Unigram>(std::move(map), id_of(model_["unk_id"]));
    std::uint64_t id = 0;
    for (const Value entry : json_.get<simdjson::dom::array>(model_, "vocab")) {
      checked_id(id++, settings_);
      pieces->add(piece_of(entry.at(0)), json_.as<double>(entry.at(1), "score"));
    }
    return pieces;
  }

  void read_added_tokens(ModelTokenizer& tokenizer) const {
    for (const Value token : json_.get<simdjson::dom::array>(json_.root(), "added_tokens")) {
      if (json_.find<bool>(token, "single_word") == true) refuse("the setting", "single_word");
      const std::string_view piece = piece_of(token["content"]);
      if (json_.find<bool>(token, "normalized") == true) {
        tokenizer.added.add(tokenizer.subwords->normalize(piece).bytes, id_of(token["id"]));
      } else {
        tokenizer.special.add(piece, id_of(token["id"]));
      }
    }
  }

  void read_frame(ModelTokenizer& tokenizer) const {
    const Value frame =
        steps("post_processor", "processors", "TemplateProcessing BertProcessing RobertaProcessing").front();
    const auto form = json_.find<simdjson::dom::array>(frame, "single");
    if (form && form->size() != 3) refuse("this form of the", "post_processor");
    const auto id = [&](std::size_t place, std::string_view key) {
      if (!form) return id_of(frame[key].at(1));
      return id_of(
          frame["special_tokens"][json_.get<std::string_view>(form->at(place)["SpecialToken"], "id")]["ids"].at(0));
    };
    tokenizer.opening = id(0, "cls");
    tokenizer.closing = id(2, "sep");
  }

  const EncoderSettings& settings_;
  ModelJson json_;
  Value model_;
};

WordPiece::Rules read_word_rules(const EncoderSettings& settings) {
  if (!settings.tokenizer_config) return {};
  const ModelJson json(*settings.tokenizer_config);
  const bool lowercase = json.find<bool>(json.root(), "do_lower_case").value_or(true);
  return {.split_ideographs = json.find<bool>(json.root(), "tokenize_chinese_chars").value_or(true),
          .strip_accents = json.find<bool>(json.root(), "strip_accents").value_or(lowercase),
          .lowercase = lowercase || settings.lowercase};
}

/// A piece on each line.
ModelTokenizer read_piece_list(const EncoderSettings& settings, std::string_view bytes, const WordPiece::Rules& rules) {
  if (!is_valid_utf8(bytes)) throw_damaged_model(settings.tokenizer, "it is not UTF-8");
  std::vector<std::string_view> lines;
  for (std::size_t begin = 0, end = 0; begin < bytes.size(); begin = end + 1) {
    end = std::min(bytes.find('\n', begin), bytes.size());
    checked_id(lines.size(), settings);
    lines.push_back(checked_piece(trim(bytes.substr(begin, end - begin), "\r"), settings));
  }
  ModelTokenizer tokenizer;
  for (std::uint32_t id = 0; id < lines.size(); ++id) {
    if (is_one_of(lines[id], "[PAD] [UNK] [CLS] [SEP] [MASK]")) tokenizer.special.add(lines[id], id);
  }
  const auto id_of = [&](std::string_view token) {
    if (const auto id = tokenizer.special.find(token)) return *id;
    throw_damaged_model(settings.tokenizer, fmt::format("it has no {}", token));
  };
  tokenizer.opening = id_of("[CLS]");
  tokenizer.closing = id_of("[SEP]");
  auto pieces = std::make_unique<WordPiece>(rules, id_of("[UNK]"));
  for (std::uint32_t id = 0; id < lines.size(); ++id) pieces->add(lines[id], id);
  tokenizer.subwords = std::move(pieces);
  return tokenizer;
}

}  // namespace

TokenizerFile read_tokenizer(const EncoderSettings& settings) {
  const std::string bytes = read_model_file(settings.tokenizer);
  if (settings.tokenizer.extension() != ".txt") return {TokenizerJson(settings, bytes).read(), hash_bytes(bytes)};
  const WordPiece::Rules rules = read_word_rules(settings);
  const std::string flags = fmt::format("{} {} {}", rules.split_ideographs, rules.strip_accents, rules.lowercase);
  return {read_piece_list(settings, bytes, rules), hash_bytes(bytes, hash_bytes(flags))};
}

}  // namespace topicsmith
