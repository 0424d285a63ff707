#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "topicsmith/base/matrix.h"
#include "topicsmith/corpus/corpus.h"

namespace topicsmith {

/// Sentence vectors as tokens. Landmarks are a few thousand points where a corpus's vectors lie, and a passage counts
/// as the eight that are nearest to it. They are then a modality like any other, so EM, levels, edits and inference
/// need nothing new, and a topic may take any shape among the vectors, as one mean direction would not let it.
///
/// A model keeps them, and reads stored and new texts by them alike.
class Landmarks {
 public:
  static constexpr std::size_t kNearest = 8;

  /// Of a vector v at unit length, the point is (v − centre) · axes, at unit length again.
  struct Space {
    Matrix<float> centre;  // 1 × dimensions
    Matrix<float> axes;    // dimensions × rank, orthonormal

    /// A row for each row of `vectors`, which it overwrites. Its length is the cosine of v − centre with its point.
    [[nodiscard]] Matrix<float> project(MatrixView<float> vectors) const;
  };

  /// `points` is rank × landmarks, of which there are two or more.
  Landmarks(Space space, Matrix<float> points, float near_from = 0);

  [[nodiscard]] std::size_t size() const { return points_.columns(); }
  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const Matrix<float>& points() const { return points_; }
  [[nodiscard]] float near_from() const { return near_from_; }
  /// Whether they can read such vectors.
  [[nodiscard]] bool suits(VectorsView vectors) const { return vectors.dimensions() == space_.axes.rows(); }

  /// Appends a text's cells, each landmark once, numbered from `first`. A passage shares a count of 1 among its
  /// nearest, by how far their cosines pass that of the next, so that the counts change smoothly with the vector.
  void count(VectorsView vectors, TokenId first, std::vector<TokenCount>& cells) const;
  /// The passages' mean cosine with their second nearest landmark, as the nearest may be made of the text itself.
  [[nodiscard]] float nearness(VectorsView vectors) const;
  /// Whether a text lies among the corpus's, and not merely nearer to some of them than to others.
  [[nodiscard]] bool is_near(VectorsView vectors) const { return suits(vectors) && nearness(vectors) >= near_from_; }
  /// From now on, texts are near from this nearness.
  void set_near_from(float nearness) { near_from_ = nearness; }

  /// Their frequencies in a corpus, as estimated from a sample. None is 0.
  [[nodiscard]] Vocabulary tokens(const Corpus& corpus, const Context& context) const;

  void save(const std::filesystem::path& folder) const;
  /// Null if none were saved there.
  static std::shared_ptr<const Landmarks> load(const std::filesystem::path& folder);

 private:
  /// Passages × landmarks.
  [[nodiscard]] Matrix<float> cosines(VectorsView vectors) const;

  Space space_;
  Matrix<float> points_;
  float near_from_;
};

}  // namespace topicsmith
