#pragma once

#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/source.h"

// The documents that are zips of XML. Each reader has a file of its own.
namespace topicsmith {

/// The body, and then the footnotes and endnotes. Headers, footers and comments stay out.
Page read_word_file(const Source& file, std::string_view start, Reading& reading);

/// The slides in the order of the show, each followed by the speaker's notes.
Page read_powerpoint_file(const Source& file, std::string_view start, Reading& reading);

/// OpenDocument text or slides, read as the two above are.
Page read_open_document_file(const Source& file, std::string_view start, Reading& reading);

/// The chapters in the order of the book.
Page read_epub_file(const Source& file, std::string_view start, Reading& reading);

}  // namespace topicsmith
