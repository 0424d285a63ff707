#include "topicsmith/formats/word_files.h"

#include <gmock/gmock.h>

namespace topicsmith::test {
namespace {

TEST(Lemmas, AreReadHoweverTheTableWasSaved) {
  for (const char* table :
       {"mice mouse\ngeese  goose", "mice\t\tmouse\ngeese\tgoose", ",form,lemma\n0,mice,mouse\n1,geese,goose",
        "form\tlemma\nmice\t\tmouse\ngeese\tgoose", "form,pos,lemma,uses\nmice,,mouse,12\noxen,N,,7\ngeese,N,goose,"}) {
    Reading reading;
    EXPECT_THAT(read_lemmas(memory_source("lemmas", table), reading),
                testing::ElementsAre(testing::Pair("mice", "mouse"), testing::Pair("geese", "goose")))
        << table;
  }
}

}  // namespace
}  // namespace topicsmith::test
