#pragma once

#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/source.h"

namespace topicsmith {

bool looks_like_pdf(std::string_view start);

/// Through pdftotext, which is a program of its own since Poppler is under the GPL. See page_numbers.h for the pages.
Page read_pdf_file(const Source& file, std::string_view start, Reading& reading);

}  // namespace topicsmith
