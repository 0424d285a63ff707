#pragma once

#include "topicsmith/workspace/calls/result_members.h"
#include "topicsmith/workspace/calls/service.h"
#include "topicsmith/workspace/streamed.h"

namespace topicsmith {

/// For showing: fractions have seven digits, whole numbers no decimal point, and messages the front's spelling.
std::string display_json(Json json, const Speller& spell);

/// JSON allows C1 controls and direction overrides as they are, but a terminal would act on them.
std::string escape_controls(std::string_view json);

/// The list, if there is a streamed one, comes last but for its notes.
template <class Value>
void write_result(Result& result, const Speller& spell, TextSink write) {
  Json head = Json::object();
  bool is_streamed = false;
  for_each_member(std::any_cast<const Value&>(result.value), [&](const char* name, const auto& member) {
    if constexpr (requires { member.for_each; }) {
      is_streamed = true;
      head[name] = Json::array();
      std::string lead = display_json(head, spell);  // held back, so that an early failure prints nothing
      lead.resize(lead.size() - std::string_view("]}").size());
      const char* comma = "\n";
      result.notes = member.for_each([&](const auto& item) {
        write(std::exchange(lead, "") + std::exchange(comma, ",\n") + display_json(item, spell));
      });
      write(lead + "\n]," + display_json({{"notes", result.notes}}, spell).substr(1));
    } else {
      head[name] = member;
    }
  });
  if (!is_streamed) write(display_json(std::move(head), spell));
}

}  // namespace topicsmith
