#pragma once

#include <string>
#include <string_view>

// Defined for the reports and the stored descriptions, in one file, because the JSON library is slow to compile.
namespace topicsmith {

/// For storing: it reads back as the same value.
template <class T>
std::string exact_json(const T& value);

/// For showing: fractions have seven digits, and whole numbers no decimal point.
template <class T>
std::string display_json(const T& value);

template <class T>
T parse_json(std::string_view text);

}  // namespace topicsmith
