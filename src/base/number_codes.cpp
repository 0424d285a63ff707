#include "topicsmith/base/number_codes.h"

#include "topicsmith/base/error.h"

namespace topicsmith {

void CodeReader::refuse() { throw DamageError("a stored row", "it is cut short"); }

}  // namespace topicsmith
