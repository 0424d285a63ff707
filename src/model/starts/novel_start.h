#pragma once

#include "topicsmith/model/recipe.h"
#include "topicsmith/model/starts/spectral_start.h"

namespace topicsmith {

/// Fills the empty columns of `word_counts`, which is words × subject topics, with what the others and the avoided
/// topics lack. The documents are clustered more finely than there are topics, in a way that depends on the plan's
/// seed, and the large clusters that resemble none of those are taken. The plan must have an inheritance.
void fill_with_novel_topics(Matrix<float>& word_counts, const LevelPlan& plan, const Sample& sample,
                            const SpectralStart& spectral, const Dictionary& dictionary, const Context& context);

/// The columns that hold only zeros.
std::vector<std::size_t> empty_columns(MatrixView<const float> matrix);

}  // namespace topicsmith
