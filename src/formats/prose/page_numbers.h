#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// The text of a PDF keeps a form feed between its pages, and the field kPageCountField says that it does.
namespace topicsmith {

inline constexpr std::string_view kPageCountField = "pdf_pages";
/// Of a passage: the page on which it starts.
inline constexpr std::string_view kFirstPageField = "page";

/// The page, from 1, on which the text `before` ends, in a document with these stored fields. Nothing if it has none.
std::optional<std::uint64_t> page_after(std::string_view before, std::string_view fields);

}  // namespace topicsmith
