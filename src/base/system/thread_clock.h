#pragma once

namespace topicsmith {

/// The processor time that this thread has used, which a busy machine does not stretch.
double thread_seconds();

}  // namespace topicsmith
