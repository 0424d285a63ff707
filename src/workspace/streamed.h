#pragma once

#include <functional>
#include <string>
#include <vector>

#include "topicsmith/base/function_ref.h"

namespace topicsmith {

/// A list whose items are made while it is read, so that any number of them fits in memory.
template <class Item>
struct Streamed {
  using value_type = Item;

  /// Returns notes.
  std::function<std::vector<std::string>(FunctionRef<void(const Item&)>)> for_each;
};

}  // namespace topicsmith
