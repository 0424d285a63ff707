#include "topicsmith/encoder/encoder_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/encoder/model_file.h"

namespace topicsmith {
namespace {

constexpr std::size_t kLeastMaxTokens = 8;

/// `fallback` is BertConfig's own default, and `most` is far above any real model's.
std::size_t read_size(const ModelJson& json, std::string_view key, std::size_t fallback, std::size_t most) {
  const std::size_t size = json.find<std::uint64_t>(json.root(), key).value_or(fallback);
  if (size == 0 || size > most) json.refuse(key);
  return size;
}

void require_bert(const ModelJson& config) {
  const auto require = [&](std::string_view key, std::string_view what, std::string_view allowed) {
    const auto value = config.find<std::string_view>(config.root(), key);
    if (value && !is_one_of(*value, allowed))
      throw_unsupported_model(config.name(), fmt::format("{} {}", what, quote(*value)));
  };
  if (!config.find<std::string_view>(config.root(), "model_type")) config.refuse("model_type");
  require("model_type", "the architecture", "bert");
  // The forms with tanh differ from it by less than the rounding to 8 bits.
  require("hidden_act", "the activation", "gelu gelu_new gelu_fast gelu_pytorch_tanh");
  require("position_embedding_type", "the kind of positions", "absolute");
  if (config.find<bool>(config.root(), "is_decoder") == true) throw_unsupported_model(config.name(), "a decoder");
  // A classifier or a cross-encoder would run, but its vectors mean nothing.
  std::string_view purpose;
  if (config.root()["architectures"].at(0).get(purpose) == simdjson::SUCCESS &&
      !is_one_of(purpose, "BertModel BertForMaskedLM BertForPreTraining")) {
    throw_unsupported_model(config.name(), "the architecture " + quote(purpose));
  }
}

BertShape read_shape(const ModelJson& config) {
  require_bert(config);
  const BertShape shape{
      .vocabulary = read_size(config, "vocab_size", 30522, 1 << 24),
      .positions = read_size(config, "max_position_embeddings", 512, 1 << 16),
      .layers = read_size(config, "num_hidden_layers", 12, 256),
      .width = read_size(config, "hidden_size", 768, 1 << 13),
      .inner_width = read_size(config, "intermediate_size", 3072, 1 << 15),  // so that sums fit in 32 bits
      .heads = read_size(config, "num_attention_heads", 12, 256),
      .epsilon = static_cast<float>(
          std::clamp(config.find<double>(config.root(), "layer_norm_eps").value_or(1e-12), 1e-30, 1e30)),
  };
  if (shape.width % shape.heads != 0) config.refuse("num_attention_heads");
  if (shape.positions < kLeastMaxTokens) config.refuse("max_position_embeddings");
  return shape;
}

/// The file that says how to pool, if there is one. Vectors are always brought to unit length.
std::optional<std::string> read_modules(const ModelJson& modules) {
  std::optional<std::string> pooling;
  for (const ModelJson::Value module : modules.as<simdjson::dom::array>(modules.root(), "modules")) {
    const auto type = modules.get<std::string_view>(module, "type");
    const std::string folder(modules.find<std::string_view>(module, "path").value_or(""));
    if (type.ends_with(".Pooling")) {
      // It becomes part of a path and of an address.
      const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
      if (folder.empty() || !std::ranges::all_of(folder, plain)) modules.refuse("path");
      pooling = folder + "/config.json";
    } else if (!type.ends_with(".Normalize") && !type.ends_with(".Transformer")) {
      throw_unsupported_model(modules.name(), "the module " + quote(type.substr(type.rfind('.') + 1)));
    }
  }
  return pooling;
}

Pooling read_pooling(const ModelJson& json, bool has_prompts) {
  if (has_prompts && json.find<bool>(json.root(), "include_prompt") == false)
    throw_unsupported_model(json.name(), "pooling without the prompt");
  // Newer files name the mode, and older ones have a flag for each.
  constexpr std::string_view kFlag = "pooling_mode_";
  std::vector<std::string> modes;
  for (const auto [key, value] : json.as<simdjson::dom::object>(json.root(), "pooling_mode")) {
    if (key.starts_with(kFlag) && json.get<bool>(json.root(), key)) modes.emplace_back(key.substr(kFlag.size()));
  }
  if (const auto mode = json.find<std::string_view>(json.root(), "pooling_mode")) modes = {std::string(*mode)};
  if (modes.empty()) json.refuse("pooling_mode");
  const std::string mode = join(modes);
  if (is_one_of(mode, "cls cls_token")) return Pooling::kFirstToken;
  if (is_one_of(mode, "mean mean_tokens mean_sqrt_len_tokens")) return Pooling::kMean;
  throw_unsupported_model(json.name(), "the pooling " + quote(mode));
}

void read_prompts(const ModelJson& json, EncoderSettings& settings) {
  const auto prompt = [&](std::string_view key) {
    return json.find<std::string_view>(json.root()["prompts"], key).value_or("");
  };
  const auto first_of = [&](std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (!prompt(key).empty()) return prompt(key);
    }
    return prompt(json.find<std::string_view>(json.root(), "default_prompt_name").value_or(""));
  };
  settings.query_prompt = first_of({"query"});
  settings.document_prompt = first_of({"document", "passage", "corpus"});
}

/// E5 models were trained with prompts that their files do not give.
bool is_e5(std::string_view name) {
  const std::string lower = ascii_lower(name);
  const std::vector<std::string_view> folders = split(lower, "/");
  if (folders.empty()) return false;
  const bool cached = folders.size() >= 3 && folders[folders.size() - 2] == "snapshots";
  return std::ranges::count(split(folders[folders.size() - (cached ? 3 : 1)], "-_. "), "e5") > 0;
}

void read_max_tokens(ModelFiles files, EncoderSettings& settings) {
  std::optional<double> stated;  // a tokenizer with no limit has 1e30
  const auto read = [&](const ModelJson& json, std::string_view key) {
    stated = json.find<double>(json.root(), key);
    if (stated && *stated < kLeastMaxTokens) json.refuse(key);
  };
  if (const auto path = files("sentence_bert_config.json")) {
    const ModelJson json(*path);
    read(json, "max_seq_length");
    settings.lowercase = json.find<bool>(json.root(), "do_lower_case").value_or(false);
  }
  settings.tokenizer_config = files("tokenizer_config.json");
  if (!stated && settings.tokenizer_config) read(ModelJson(*settings.tokenizer_config), "model_max_length");
  const auto positions = static_cast<double>(settings.shape.positions);
  settings.max_tokens = static_cast<std::size_t>(std::min(stated.value_or(positions), positions));
}

}  // namespace

EncoderSettings read_encoder_settings(std::string_view name, ModelFiles files) {
  const auto needed = [&](std::string_view file) {
    if (const auto path = files(file)) return *path;
    throw InputError({std::string(name)}, fmt::format("there is no {}. A sentence model needs config.json, "
                                                      "model.safetensors, and tokenizer.json or vocab.txt",
                                                      file));
  };
  EncoderSettings settings{.shape = read_shape(ModelJson(needed("config.json")))};
  if (const auto path = files("config_sentence_transformers.json")) read_prompts(ModelJson(*path), settings);
  const auto has_prompts = [&] { return !settings.query_prompt.empty() || !settings.document_prompt.empty(); };
  if (!has_prompts() && is_e5(name)) {
    settings.query_prompt = "query: ";
    settings.document_prompt = "passage: ";
  }
  if (const auto path = files("modules.json")) {
    if (const auto file = read_modules(ModelJson(*path)))
      settings.shape.pooling = read_pooling(ModelJson(needed(*file)), has_prompts());
  }
  read_max_tokens(files, settings);
  auto tokenizer = files("tokenizer.json");
  if (!tokenizer) tokenizer = files("vocab.txt");
  settings.tokenizer = tokenizer ? *tokenizer : needed("tokenizer.json");
  settings.weights = needed("model.safetensors");
  return settings;
}

}  // namespace topicsmith
