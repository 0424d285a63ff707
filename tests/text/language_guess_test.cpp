#include "topicsmith/text/language_guess.h"

#include <gtest/gtest.h>

#include <vector>

namespace topicsmith::test {
namespace {

TEST(ForeignShare, TellsOneShortTextAtATime) {
  for (const std::string_view text : {"Where is my card?", "mac os x net framework", "The café in Los Angeles is open",
                                      "Let α be 2", "Hash Sum (Algorithm 12)", "Fast Sort (Algorithm 9)"})
    EXPECT_EQ(foreign_share({&text, 1}), 0) << text;
  for (const std::string_view text : {"Где моя карта?", "カードはどこですか", "¿Dónde está mi tarjeta de crédito?",
                                      "Ich habe meine Karte nicht bekommen", "Thẻ của tôi ở đâu"})
    EXPECT_EQ(foreign_share({&text, 1}), 1) << text;
}

TEST(ForeignShare, LeavesOutTextsWithNoLetters) {
  EXPECT_EQ(foreign_share(std::vector<std::string_view>{"a card", "карта", "", "42 🙂"}), 0.5);
  EXPECT_EQ(foreign_share({}), 0);
}

}  // namespace
}  // namespace topicsmith::test
