#include "topicsmith/base/strings.h"

#include <gtest/gtest.h>

namespace topicsmith::test {
namespace {

TEST(Strings, ANumberHasOneSignAtMostAndFillsItsText) {
  EXPECT_EQ(parse_number("+2.5"), 2.5);
  EXPECT_EQ(parse_number("-1e3"), -1000);
  for (const char* text : {"+-5", "-+5", "++5", "+", "", "5 ", "1e999", "nan"})
    EXPECT_FALSE(parse_number(text)) << text;
}

}  // namespace
}  // namespace topicsmith::test
