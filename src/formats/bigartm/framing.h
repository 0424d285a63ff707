#pragma once

#include <cstdint>
#include <string_view>

#include "topicsmith/base/function_ref.h"
#include "topicsmith/formats/bigartm/protobuf.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

/// Both start with a zero byte, and then give each message after its length.
enum class Framing : std::uint8_t {
  kDictionary,  // as four little-endian bytes
  kModel,       // in decimal digits
};

/// Which of them a file that starts so has, if any.
std::optional<Framing> framing_of(std::string_view start);

void for_each_message(const Source& source, Framing framing, Reading& reading, FunctionRef<void(const Message&)> read);

}  // namespace topicsmith
