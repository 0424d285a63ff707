#pragma once

#include <span>

#include "topicsmith/corpus/landmarks.h"

namespace topicsmith {

/// A landmark is the mean of a few passages' points, or in a small corpus that of one. Each that is the nearest to an
/// erased passage moves to the mean of the closest passages of `kept`, and so keeps its meaning as far as they share
/// it. If not all of the erased are `known`, so does each that is the nearest to none that stays. With no vectors in
/// `kept`, all become zero. Null if none moves.
std::shared_ptr<const Landmarks> scrub_landmarks(const Landmarks& landmarks, std::span<const Corpus> erased, bool known,
                                                 const Corpus& kept, const Context& context);

}  // namespace topicsmith
