#pragma once

#include "topicsmith/model/recipe.h"
#include "topicsmith/model/starts/spectral_start.h"

namespace topicsmith {

/// The sample's documents × subject topics, which start the plan's empty inherited topics with what the others and the
/// avoided ones lack. The documents are clustered more finely than there are topics, in a way that depends on the
/// plan's seed. Each empty topic then takes the cluster with the most √size · (1.01 − likeness)², where the likeness is
/// its largest cosine with any topic so far: size alone would find the old topics again, and novelty alone outliers.
SparseMatrix novel_memberships(const LevelPlan& plan, const Sample& sample, const SpectralStart& spectral,
                               const Dictionary& dictionary, const Context& context);

}  // namespace topicsmith
