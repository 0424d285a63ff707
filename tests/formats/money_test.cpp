#include "topicsmith/formats/tables/money.h"

#include <gmock/gmock.h>

namespace topicsmith::test {
namespace {

TEST(Money, IsReadAsBanksWriteIt) {
  const std::vector<std::tuple<std::string, double, char, char>> cases{{"12", 12, 0, 0},
                                                                       {"-12,5", -12.5, ',', 0},
                                                                       {"0.125", 0.125, '.', 0},
                                                                       {"1,234", 1234, 0, ','},
                                                                       {"1234.567", 1234.567, '.', 0},
                                                                       {"1.234.567", 1234567, ',', 0},
                                                                       {"1.234,50 €", 1234.5, ',', 0},
                                                                       {"−1\u00A0234,50 руб.", -1234.5, ',', 0},
                                                                       {"1 234", 1234, 0, 0},
                                                                       {"($1,234.50)", -1234.5, '.', 0},
                                                                       {"$-.50", -0.5, '.', 0},
                                                                       {"12.50-", -12.5, '.', 0},
                                                                       {"CHF 1'234.5", 1234.5, '.', 0},
                                                                       {"1,23,456.00", 123456, '.', 0},
                                                                       {"+5 EUR", 5, 0, 0},
                                                                       {"1,5E+03", 1500, 0, 0},
                                                                       {"руб.5", 5, 0, 0},
                                                                       {"1 234,567", 1234.567, ',', 0}};
  for (const auto& [text, value, decimal, doubtful] : cases) {
    const std::optional<Money> money = parse_money(text);
    ASSERT_TRUE(money) << text;
    EXPECT_EQ(std::tuple(money->value, money->decimal, money->doubtful), std::tuple(value, decimal, doubtful)) << text;
  }
  for (const char* text : {"", "-", "n/a", "1,2,3", "1.234.5", "12 34", "2024-03-01", "--5", "5%", "1.5k", "$5 each"})
    EXPECT_FALSE(parse_money(text)) << text;
}

}  // namespace
}  // namespace topicsmith::test
