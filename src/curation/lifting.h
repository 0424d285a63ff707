#pragma once

#include "topicsmith/curation/draft.h"

namespace topicsmith {

/// A token as it is shown, or its key if the dictionary no longer has it.
std::string form_of_key(const std::string& key, const Dictionary& dictionary);

/// Takes a key off the topic's bans. Its token and phrases get back the weights that they have in `unbanned`, in
/// proportion to the tokens that were never out. Without that topic they get their frequencies in the corpus.
void lift_ban(Draft& topic, const std::string& key, const std::optional<Draft>& unbanned, const Dictionary& dictionary);

}  // namespace topicsmith
