#pragma once

#include <unicode/utypes.h>

#include <string>

#include "topicsmith/base/error.h"

namespace topicsmith {

/// For ICU calls that fail only when memory or ICU's own data is missing.
inline void check_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw Error(std::string("ICU failed: ") + u_errorName(status));
}

}  // namespace topicsmith
