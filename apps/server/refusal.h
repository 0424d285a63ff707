#pragma once

#include "http.h"
#include "topicsmith/base/function_ref.h"
#include "topicsmith/workspace/calls/spelling.h"

namespace topicsmith::server {

/// How the client wants the options that a message names.
Front front_of(const Request& request);

/// What `answer` gives, or the status and message of what it throws.
Response answer_or_refuse(Front front, FunctionRef<Response()> answer);

}  // namespace topicsmith::server
