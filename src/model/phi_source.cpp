#include "topicsmith/model/phi_source.h"

namespace topicsmith {

const Phi& PhiSource::whole() const {
  if (has_whole_) return whole_;
  const std::scoped_lock lock(mutex_);
  const Range all{0, rows};
  if (!has_whole_) whole_ = read({&all, 1});
  has_whole_ = true;
  return whole_;
}

bool PhiSource::is_worth_whole(std::size_t wanted) const {
  constexpr std::size_t kCallCost = 64;
  constexpr std::size_t kRowCost = 8;
  return has_whole_ || (spent_ += kCallCost + kRowCost * wanted) > rows;
}

}  // namespace topicsmith
