#pragma once

#include "topicsmith/formats/prose/markup.h"
#include "topicsmith/formats/streams/source.h"

// SubRip, WebVTT and YouTube's SubViewer, as meetings and videos give their transcripts.
namespace topicsmith {

bool looks_like_subtitles(std::string_view start);

/// What is said, without numbers, times, styles and notes.
Page read_subtitles_file(const Source& file, std::string_view start, Reading& reading);

}  // namespace topicsmith
