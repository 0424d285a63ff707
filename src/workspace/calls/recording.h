#pragma once

#include <span>

#include "topicsmith/store/stored_corrections.h"

// What a revision keeps of a call. Options are kept in one form, whichever front gave them: a settings file is spread
// among them, numbers and flags have their types, and a list has texts where the command takes them.
namespace topicsmith {

struct Attachments;
struct PreparedCall;

Invocation invocation_of(const PreparedCall& call, const Attachments& attachments);

// These take the place of the files that held them, which may change or go.
void record_stop_words(Invocation& call, std::span<const std::string> words);
void record_corrections(Invocation& call, std::span<const DocumentCorrection> corrections);

/// Among the options of a training that chose the number of topics itself, since the model stores that as if given.
inline constexpr const char* kDefaultTopicsKey = "default_topics";
void record_default_topics(Invocation& call);

}  // namespace topicsmith
