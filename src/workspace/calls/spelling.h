#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

// A message of the library names an option as ‹min_df›, or with a value as ‹format=csv› or ‹header=false›. Each front
// spells that its own way.
namespace topicsmith {

/// The value is empty where the message gives none.
using Speller = std::function<std::string(std::string_view name, std::string_view value)>;

enum class Front : std::uint8_t {
  kPython,  // format="csv"
  kServer,  // "format": "csv"
  kPage,    // ‹format=csv›, so that the workbench can offer the control that sets it
  kToml,    // format = "csv"
};

Speller speller_of(Front front);

/// What is in such marks and is no option's name stays, as it is then a user's text.
std::string spell_options(std::string_view message, const Speller& spell);

}  // namespace topicsmith
