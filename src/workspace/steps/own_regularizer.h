#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "topicsmith/store/descriptions.h"

namespace topicsmith {

// A workspace cannot store the user's own regulariser, so whatever trains a stored model further calls one of these.

/// Puts it back in the model's settings. Throws if the model had one and `given` is empty.
void restore_own_regularizer(ModelInfo& info, const PhiTermMaker& given);

/// If the model had one, says that `what`, a plural, did without.
void note_lost_regularizer(const ModelInfo& info, std::string_view what, std::vector<std::string>& notes);

}  // namespace topicsmith
