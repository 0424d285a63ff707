#include "topicsmith/search/theta_file.h"

#include <gmock/gmock.h>

#include "support/files.h"

namespace topicsmith::test {
namespace {

TEST(ThetaFileTest, KeepsTheValuesExactlyInTheSmallerLayout) {
  SparseMatrix theta;
  theta.add(0, 1e-15F);
  theta.add(2, 1 / 3.0F);
  theta.end_row();
  theta.end_row();
  for (const std::size_t topics : {3, 1000}) {
    const TemporaryFolder folder;
    ThetaFileWriter writer(folder / "theta", topics);
    writer.add(theta);
    writer.add(theta);
    writer.finish();
    EXPECT_EQ(std::filesystem::exists(folder / "theta"), topics == 3);

    const ThetaFile file(folder / "theta", topics);
    ThetaEntries entries;
    file.read(2, entries);
    EXPECT_THAT(entries, testing::ElementsAre(testing::FieldsAre(0, 1e-15F), testing::FieldsAre(2, 1 / 3.0F)));
    file.read(3, entries);
    EXPECT_THAT(entries, testing::IsEmpty());
  }
}

}  // namespace
}  // namespace topicsmith::test
