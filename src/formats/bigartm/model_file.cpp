#include "topicsmith/formats/bigartm/model_file.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <protozero/pbf_writer.hpp>

#include "topicsmith/base/strings.h"
#include "topicsmith/formats/bigartm/framing.h"
#include "topicsmith/formats/streams/line_reader.h"
#include "topicsmith/formats/tokens/token_text.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {
namespace {

namespace model_field {
constexpr std::uint32_t kName = 1, kTopicCount = 2, kTopic = 3, kToken = 4, kWeights = 5, kModality = 6,
                        kTopicIndices = 8;
}

void add_rows(const Message& message, const SourceLine& place, const InputOptions& options, OutsideLevel& level) {
  namespace field = model_field;
  const std::vector<std::string> topics = message.names(field::kTopic, options);
  if (level.topics.empty()) level.topics = topics;
  message.require(!topics.empty() && topics == level.topics, "its parts have no topics, or different ones");
  if (topics.size() > kMaxTopics) throw InputError(place, "the model has over 10,000 topics");

  const std::vector<std::string> tokens = message.names(field::kToken, options);
  const std::vector<std::string> modalities = message.names(field::kModality, options);
  const std::vector<std::string_view> weights = message.strings(field::kWeights);
  const std::vector<std::string_view> indices = message.strings(field::kTopicIndices);
  const auto fits = [&](const auto& list) { return list.empty() || list.size() == tokens.size(); };
  message.require(weights.size() == tokens.size() && fits(modalities) && fits(indices), "its rows are not whole");
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const TokenId row = level.phi.add(modalities.empty() ? "" : modalities[i], tokens[i], place);
    const std::vector<float> values = Message(weights[i], place).floats(1);
    const auto columns = indices.empty() ? std::vector<std::int64_t>() : Message(indices[i], place).integers(1);
    message.require(values.size() == (indices.empty() ? topics.size() : columns.size()), "a row is not whole");
    for (std::size_t j = 0; j < values.size(); ++j) {
      const auto topic = indices.empty() ? j : static_cast<std::size_t>(columns[j]);
      message.require(topic < topics.size() && std::isfinite(values[j]), "a weight has no topic or is no number");
      if (values[j] > 0) level.phi.cells.push_back({row, static_cast<std::uint32_t>(topic), values[j]});
    }
  }
}

void read_parameters(const Source& source, Reading& reading, OutsideModel& model) {
  simdjson::dom::parser parser;
  simdjson::dom::object root;
  if (parser.parse(read_text(source, reading)).get(root) != simdjson::SUCCESS)
    throw InputError({source.name}, "it is not a JSON object");
  const auto members = [&](const char* name) {
    std::map<std::string, double> weights;
    simdjson::dom::object object;
    if (root[name].get(object) != simdjson::SUCCESS) return weights;
    for (const auto [key, value] : object) {
      double& weight = weights[unescape_token(key)];
      if (value.get(weight) == simdjson::SUCCESS) check_weight(weight, key, {source.name});
    }
    return weights;
  };
  model.modality_weights = members("class_ids");
  model.transaction_weights = members("transaction_typenames");
  if (std::int64_t passes = 0; root["num_document_passes"].get(passes) == simdjson::SUCCESS) {
    if (passes < 0 || passes > 10'000) throw InputError({source.name}, "num_document_passes is not from 0 to 10,000");
    model.doc_passes = static_cast<int>(passes);
  }
  std::vector<std::string> regularizers;
  for (const auto& [name, ignored] : members("regularizers")) regularizers.push_back(name);
  if (regularizers.empty()) return;
  reading.note(
      fmt::format("the model's regularisers are left out, since only its pickle gives their types: {}. Those of Φ "
                  "have done their work. Repeat one of Θ with build ‹regularizers=TAU SmoothTheta absolute›",
                  join(regularizers)));
}

}  // namespace

OutsideLevel read_model_file(const Source& source, Reading& reading) {
  OutsideLevel level;
  for_each_message(source, Framing::kModel, reading,
                   [&](const Message& message) { add_rows(message, {source.name}, reading.options, level); });
  if (level.phi.cells.empty()) throw InputError({source.name}, "the model has no weights");
  return level;
}

bool is_model_file(const FileStart& start) { return framing_of(start.bytes) == Framing::kModel; }

bool is_saved_phi(const Source& file) { return is_one_of(file.file_name(), "p_wt.bin level0_pwt.model"); }

OutsideModel read_model_folder(std::span<const Source> files, Reading& reading) {
  const Source& first = *std::ranges::find_if(files, is_saved_phi);
  if (std::ranges::count_if(files, is_saved_phi) > 1) {
    throw InputError({first.name}, "this is one of several models in the folder. Name the folder of one");
  }
  const auto beside = [&](const std::string& name) {
    const auto found = std::ranges::find(files, first.path.substr(0, first.path.rfind('/') + 1) + name, &Source::path);
    return found == files.end() ? nullptr : &*found;
  };
  OutsideModel model;
  const auto add_level = [&](const Source* phi, const Source* counts) {
    if (phi == nullptr) return false;
    OutsideLevel& level = model.levels.emplace_back(read_model_file(*phi, reading));
    if (counts == nullptr) return true;
    const OutsideLevel n_wt = read_model_file(*counts, reading);
    if (n_wt.topics != level.topics) throw InputError({counts->name}, "its topics are not those of " + phi->name);
    level.masses.resize(level.topics.size());
    for (const TokenTable::Cell& cell : n_wt.phi.cells) level.masses[cell.column] += cell.value;
    return true;
  };
  if (!add_level(beside("p_wt.bin"), beside("n_wt.bin"))) {
    for (int k = 0;
         add_level(beside(fmt::format("level{}_pwt.model", k)), beside(fmt::format("level{}_nwt.model", k)));)
      ++k;
  }
  if (model.levels.empty()) add_level(&first, nullptr);
  if (const Source* parameters = beside("parameters.json")) read_parameters(*parameters, reading, model);
  return model;
}

std::string model_file_message(const Vocabulary& tokens, const Level& level, Range rows) {
  namespace field = model_field;
  std::string bytes;
  protozero::pbf_writer message(bytes);
  message.add_string(field::kName, "pwt");
  message.add_int32(field::kTopicCount, static_cast<std::int32_t>(level.topics.size()));
  for (const Topic& topic : level.topics) message.add_string(field::kTopic, topic.id);
  PhiReader phi(level.phi);
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    message.add_string(field::kToken, escape_token(tokens[row].form));
    message.add_string(field::kModality, escape_token(tokens.modalities()[tokens[row].modality]));
    protozero::pbf_writer(message, field::kWeights).add_packed_float(1, phi[row].begin(), phi[row].end());
  }
  return std::to_string(bytes.size()) + bytes;
}

}  // namespace topicsmith
