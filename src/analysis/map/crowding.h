#pragma once

#include <span>
#include <vector>

#include "topicsmith/analysis/layout.h"

namespace topicsmith {

/// U(y) = Σ_j 1 / (1 + |y − y_j|²), on a grid, in time that is linear in the places.
///
/// That kernel is ∫ e^(−t) e^(−t r²) dt, a sum of Gaussians with equal steps in the logarithm of their width. Halving a
/// blurred grid doubles the width, so U is a weighted sum over a pyramid of grids, and needs no Fourier transform. A
/// bell depends a little on where it lies in its cell, so a push is out by a tenth or two, which a layout can bear.
class Crowding {
 public:
  /// With `pressure`, each place also has a bell of that height and about a cell's width, which opens tight clumps.
  void measure(std::span<const Place> places, float pressure = 0);

  /// −∇U / 2 = Σ_j q_j² (y − y_j), at one of those places.
  [[nodiscard]] Place push(Place place) const {
    const Spot spot = spot_of(place);
    const auto width = static_cast<std::ptrdiff_t>(grids_[0].width);
    const float* corner = grids_[0].cells.data() + spot.row * width + spot.column;
    const auto fall = [&](std::ptrdiff_t step) {
      const auto at = [&](std::ptrdiff_t cell) { return corner[cell - step] - corner[cell + step]; };
      return (1 - spot.down) * (at(0) + spot.right * (at(1) - at(0))) +
             spot.down * (at(width) + spot.right * (at(width + 1) - at(width)));
    };
    return {fall(1) * cells_per_unit_ / 4, fall(width) * cells_per_unit_ / 4};
  }

  /// Cell i of one lies where cell 2 (i − kMargin) + kMargin of the one before does.
  struct Grid {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<float> cells;

    void clear(std::size_t columns, std::size_t rows);
    [[nodiscard]] float* row(std::size_t index) { return cells.data() + index * width; }
  };

 private:
  /// A cell of the finest grid, and how far into it a place lies, from 0 to 1.
  struct Spot {
    int column;
    int row;
    float right;
    float down;
  };

  [[nodiscard]] Spot spot_of(Place place) const {
    const float x = (place[0] - origin_[0]) * cells_per_unit_;
    const float y = (place[1] - origin_[1]) * cells_per_unit_;
    const auto column = static_cast<int>(x);
    const auto row = static_cast<int>(y);
    return {column, row, x - static_cast<float>(column), y - static_cast<float>(row)};
  }

  void deposit(std::span<const Place> places);

  Place origin_{};
  float cells_per_unit_ = 1;
  std::vector<Grid> grids_;  // the finest first
};

}  // namespace topicsmith
