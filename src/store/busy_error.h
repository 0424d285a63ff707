#pragma once

#include "topicsmith/base/error.h"

namespace topicsmith {

/// Another writer holds the workspace. Nothing was done, so the call may be made again.
class BusyError : public Error {
 public:
  using Error::Error;
};

}  // namespace topicsmith
