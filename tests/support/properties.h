#pragma once

// RapidCheck's header needs GoogleTest's before it. ctest seeds the properties through RC_PARAMS.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <string>
#include <vector>

namespace topicsmith::test {

/// Text made of these pieces, which should be those that a format finds hard.
inline rc::Gen<std::string> text_of(std::vector<std::string> pieces) {
  const auto concatenate = [](const std::vector<std::string>& chosen) {
    std::string text;
    for (const std::string& piece : chosen) text += piece;
    return text;
  };
  return rc::gen::scale(
      0.1,
      rc::gen::map(rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(std::move(pieces))), concatenate));
}

}  // namespace topicsmith::test
