#include "topicsmith/formats/bigartm/protobuf.h"

#include <fmt/core.h>

#include <protozero/pbf_reader.hpp>

#include "topicsmith/formats/tokens/token_text.h"
#include "topicsmith/text/characters.h"
#include "topicsmith/text/decoder.h"

namespace topicsmith {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

void for_each_field(const Message& message, std::string_view bytes, std::uint32_t field,
                    FunctionRef<void(pbf_reader&)> read) {
  try {
    for (pbf_reader reader(bytes.data(), bytes.size()); reader.next(field);) read(reader);
  } catch (const protozero::exception&) {
    message.require(false, "a message is malformed");
  }
}

}  // namespace

std::vector<std::string_view> Message::strings(std::uint32_t field) const {
  std::vector<std::string_view> values;
  for_each_field(*this, bytes_, field, [&](pbf_reader& reader) {
    require(reader.wire_type() == pbf_wire_type::length_delimited, "a field has the wrong type");
    const protozero::data_view view = reader.get_view();
    values.emplace_back(view.data(), view.size());
  });
  return values;
}

std::vector<std::int64_t> Message::integers(std::uint32_t field) const {
  std::vector<std::int64_t> values;
  for_each_field(*this, bytes_, field, [&](pbf_reader& reader) {
    if (reader.wire_type() == pbf_wire_type::varint) {
      values.push_back(reader.get_int64());
      return;
    }
    require(reader.wire_type() == pbf_wire_type::length_delimited, "a field has the wrong type");
    for (const std::int64_t value : reader.get_packed_int64()) values.push_back(value);
  });
  return values;
}

std::vector<float> Message::floats(std::uint32_t field) const {
  std::vector<float> values;
  for_each_field(*this, bytes_, field, [&](pbf_reader& reader) {
    if (reader.wire_type() == pbf_wire_type::fixed32) {
      values.push_back(reader.get_float());
      return;
    }
    require(reader.wire_type() == pbf_wire_type::length_delimited, "a field has the wrong type");
    for (const float value : reader.get_packed_float()) values.push_back(value);
  });
  return values;
}

std::vector<std::string> Message::names(std::uint32_t field, const InputOptions& options) const {
  std::vector<std::string> texts;
  for (std::string_view bytes : strings(field)) {
    std::string decoded;
    const bool is_other = options.encoding || (options.usual.encoding && !is_valid_utf8(bytes));
    if (is_other && Decoder(options.other_encoding().value()).decode(bytes, true, decoded)) bytes = decoded;
    if (!bytes.empty()) check_token(bytes, place_);
    texts.push_back(unescape_token(bytes));
  }
  return texts;
}

void Message::require(bool condition, std::string_view what) const {
  if (!condition) throw InputError(place_, fmt::format("it is cut short, damaged or not BigARTM's: {}", what));
}

}  // namespace topicsmith
