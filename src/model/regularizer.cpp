#include "topicsmith/model/regularizer.h"

namespace topicsmith {

double added_share(double g) {
  if (g >= 1) throw UsageError("a relative smoothing strength is a share, so it must be below 1; or add `absolute`");
  return g / (1 - g);
}

}  // namespace topicsmith
