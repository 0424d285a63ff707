#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "topicsmith/formats/tables/row.h"

namespace topicsmith {

/// The items of ['a', 'b'] as Python, NumPy or JSON write it, in any brackets; nothing for other text.
std::optional<std::vector<std::string>> parse_list_literal(std::string_view text);

/// The sign that divides the tags in a column of text; empty if there is none. It is the options', or the usual one, or
/// else judged by some rows. Throws where commas may as well belong to names.
std::string choose_list_separator(std::span<const Row> rows, const std::string& field, Reading& reading);

/// The non-empty items, without brackets around them all.
std::vector<std::string> split_list(std::string_view text, std::string_view separator);

}  // namespace topicsmith
